"""What a site's users call each setting."""

from collections.abc import Mapping

import msgspec


class SettingNames(msgspec.Struct, frozen=True):
    prefix: str
    generators_own: Mapping[str, str] = {}

    def ours(self, name: str) -> str:
        return f"{self.prefix}{name.upper()}" if self.prefix else name

    def to_set(self, name: str) -> str:
        """Our setting, or the command's flag for it."""
        flag = self.generators_own.get(name, "")
        return flag if flag.startswith("--") else self.ours(name)

    def in_force(self, name: str, our_value: object) -> str:
        """Our setting if it was given, else the generator's that stands in for it."""
        return self.ours(name) if our_value else self.generators_own.get(name, self.ours(name))

"""hreflang links."""

from collections import defaultdict

from msgspec.structs import replace

from newssitemap.building.verdicts import Verdict


def with_translations(verdicts: list[Verdict]) -> list[Verdict]:
    """Link each listed article with its listed translations, itself included."""
    groups: dict[str, dict[str, str]] = defaultdict(dict)
    for entry in (verdict.entry for verdict in verdicts):
        if entry and entry.translation_key is not None:
            groups[entry.translation_key].setdefault(entry.hreflang, entry.loc)

    def linked(verdict: Verdict) -> Verdict:
        entry = verdict.entry
        if not entry or entry.translation_key is None:
            return verdict
        group = groups[entry.translation_key]
        if len(group) < 2 or group[entry.hreflang] != entry.loc:
            return verdict
        return replace(verdict, entry=replace(entry, alternates=tuple(sorted(group.items()))))

    return [linked(verdict) for verdict in verdicts] if groups else verdicts

"""Libraries that are slow to import and that most builds never need: `late.yaml` imports one."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING


def importer(namespace: dict[str, object], **targets: str) -> Callable[[str], object]:
    """A module's `__getattr__` that imports each `module` or `module:name` on first use."""

    def load(name: str) -> object:
        if name not in targets:
            raise AttributeError(f"module {namespace['__name__']!r} has no attribute {name!r}")
        path, _, attribute = targets[name].partition(":")
        module = import_module(path)
        namespace[name] = getattr(module, attribute) if attribute else module
        return namespace[name]

    return load


if TYPE_CHECKING:
    import difflib as difflib

    import dateutil.parser
    import idna as idna
    import langcodes as langcodes
    import pathspec as pathspec
    import yaml as yaml

    date_parser = dateutil.parser
else:
    __getattr__ = importer(
        globals(),
        date_parser="dateutil.parser",
        difflib="difflib",
        idna="idna",
        langcodes="langcodes",
        pathspec="pathspec",
        yaml="yaml",
    )

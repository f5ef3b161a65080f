"""Finding a field's value among an article's own keys and the site's defaults."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from newssitemap.reading import values
from newssitemap.reading.header import KeyPath, TypedHeader
from newssitemap.reading.values import MAX_FIELD_LENGTH, Oversized, normal_key
from newssitemap.settings import FIELD_KEYS, Settings, as_list

MAX_TERMS_LENGTH = 20_000  # far past any keywords, so that a long list still excludes
_TERM_KEYS = (("tags",), ("category",), ("categories",))

Layer = Mapping[str, object]


def layer(meta: Mapping[str, object]) -> dict[str, object]:
    return {normal_key(key): value for key, value in meta.items()}


def field_paths(settings: Settings) -> dict[str, list[KeyPath]]:
    """Where each field is read from. A field that is turned off is read from nowhere."""
    paths = {}
    for field, usual in FIELD_KEYS.items():
        keys = as_list(settings.fields[field]) if field in settings.fields else usual
        turned_off = field in settings.fields and not keys
        keys = [] if turned_off else [f"news_{field}", *keys]
        paths[field] = [tuple(normal_key(key).split(".")) for key in keys]
    return paths


class Found(NamedTuple):
    """A value as the host has it, which may be of any size."""

    path: KeyPath
    raw: object
    header: TypedHeader | None

    @property
    def key(self) -> str:
        return ".".join(self.path)

    def value(self, limit: int = MAX_FIELD_LENGTH) -> object:
        """The value as typed. Raises `Oversized`."""
        values.require_small(self.raw, limit)
        return self.header.respelled(self.path, self.raw) if self.header else self.raw

    def with_repeats(self) -> "Found":
        if not self.header:
            return self
        return self._replace(raw=self.header.with_repeats(self.path, self.raw))

    def inner(self, key: str) -> "Found":
        return Found((*self.path, key), _at(self.raw, key), self.header)


class FrontMatter(NamedTuple):
    own: Layer
    defaults: Sequence[Layer]
    """Those that apply, strongest first."""
    paths: Mapping[str, list[KeyPath]]
    header: TypedHeader | None = None

    def all(self, field: str) -> Iterator[Found]:
        """Every value given for a field, strongest first."""
        paths = self.paths[field]
        yield from _found(self.own, paths, self.header)
        for defaults in self.defaults if paths else ():
            # `defaults: {"*": {tickers: …}}` holds even where `fields` names other keys.
            yield from _found(defaults, list(dict.fromkeys([*paths, (field,)])), None)

    def first(self, field: str) -> Found | None:
        return next(self.all(field), None)

    def flags(self, keys: Iterable[str]) -> Iterator[tuple[str, bool]]:
        """Those of the keys that say yes or no, each with its strongest answer."""
        sources = (self.own, *self.defaults)
        for key in keys:
            for source in sources:
                if key in source and (answer := values.flag(source[key])) is not None:
                    yield key, answer
                    break

    def terms(self) -> set[str]:
        """Tags and categories in lower case, each whole and also split as a list is."""
        terms: set[str] = set()
        for path in _TERM_KEYS:
            sources = [(self.own, self.header), *((source, None) for source in self.defaults)]
            given = (
                found for source, header in sources for found in _found(source, [path], header)
            )
            with suppress(Oversized):
                if found := next(given, None):
                    value = found.with_repeats().value(MAX_TERMS_LENGTH)
                    terms.update(values.lines(value), values.items(value))
        return {term.casefold() for term in terms}


def _found(source: Layer, paths: list[KeyPath], header: TypedHeader | None) -> Iterator[Found]:
    for path in paths:
        value = source.get(path[0])
        if len(path) > 1:
            for key in path[1:]:
                value = _at(value, key)
            if value is None:
                value = source.get(".".join(path))  # a flat key may have a dot in it
        if value is not None and not values.is_blank(value):
            yield Found(path, value, header)


def _at(value: object, key: str) -> object:
    return layer(value).get(key) if isinstance(value, Mapping) else None

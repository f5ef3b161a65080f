"""Finding a field's value among an article's own keys and the site's defaults."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from difflib import get_close_matches
from functools import reduce
from itertools import pairwise

import msgspec
from msgspec.structs import replace

from newssitemap.errors import TooLarge
from newssitemap.findings import Finding, Note, new_finding
from newssitemap.frontmatter import values
from newssitemap.frontmatter.header import KeyPath, TypedHeader
from newssitemap.frontmatter.keys import normal_key
from newssitemap.frontmatter.values import MAX_FIELD_LENGTH
from newssitemap.phrasing import quoted
from newssitemap.rules.format import FIELDS
from newssitemap.settings.model import Settings, as_list, patterns

MAX_TERMS_LENGTH = 20_000  # far past any keywords, so that a long list still excludes
_OUR_NAMES = (*FIELDS, "sitemap")  # each follows `news_`
_TERM_KEYS = (("tags",), ("category",), ("categories",))

Layer = Mapping[str, object]


def layer(meta: Mapping[str, object]) -> dict[str, object]:
    return dict(zip(map(normal_key, meta), meta.values(), strict=True))


class Given(msgspec.Struct, frozen=True):
    """A value as the generator has it, which may be of any size."""

    path: KeyPath
    raw: object
    header: TypedHeader | None

    @property
    def key(self) -> str:
        return ".".join(self.path)

    def value(self, limit: int = MAX_FIELD_LENGTH) -> object:
        """The value as typed. Raises `TooLarge`."""
        raw = self.raw
        if not ((isinstance(raw, str) and len(raw) <= limit) or isinstance(raw, date)):
            values.require_small(raw, limit)
        return self.header.respelled(self.path, raw) if self.header else raw

    def if_small(self, note: Note) -> object:
        """The value as typed. One that is too large is noted, and is None."""
        try:
            return self.value()
        except TooLarge as error:
            note(self.too_large(error))
            return None

    def too_large(self, error: TooLarge) -> Finding:
        return new_finding("field-too-large", f"{self.key} {error} and was left out", error.fix)

    @property
    def has_whole_items(self) -> bool:
        """Whether it is a list whose items were parted already, and not the lines of a header."""
        if not isinstance(self.raw, list):
            return isinstance(self.raw, tuple)
        is_yaml = bool(self.header and self.header.is_yaml)
        return is_yaml or not all(isinstance(item, str) for item in self.raw)

    def with_repeats(self) -> "Given":
        if not self.header:
            return self
        return Given(self.path, self.header.with_repeats(self.path, self.raw), self.header)

    def inner(self, key: str) -> "Given":
        return Given((*self.path, key), _at(self.raw, key), self.header)


class FrontMatter(msgspec.Struct, frozen=True):
    own: Layer
    fallbacks: Layer
    """By field, and not by key."""
    defaults: Sequence[Layer]
    """Those that apply, strongest first."""
    paths: Mapping[str, list[KeyPath]]
    header: TypedHeader | None = None

    def all(self, field: str) -> list[Given]:
        """Every value given for a field, strongest first."""
        if not (paths := self.paths[field]):
            return []  # the field is turned off
        found = _found(self.own, paths, self.header)
        if fallback := self.fallbacks.get(field):
            found.append(Given((field,), fallback, None))
        for defaults in self.defaults:
            # `defaults: {"*": {tickers: …}}` holds even where `fields` names other keys.
            found += _found(defaults, list(dict.fromkeys([*paths, (field,)])), None)
        return found

    def first(self, field: str) -> Given | None:
        found = self.all(field)
        return found[0] if found else None

    def value(self, field: str, note: Note) -> object:
        given = self.first(field)
        return given and given.if_small(note)

    def updated_with(self, keys: Layer) -> "FrontMatter":
        return replace(self, own={**self.own, **keys}) if keys else self

    def may_have(self, keys: frozenset[str]) -> bool:
        """A quick first look, which spares most of an archive the closer one."""
        return bool(self.defaults) or not keys.isdisjoint(self.own)

    def plain(self, key: str) -> str:
        """The strongest value of a key that is no field's, as text."""
        for source in (self.own, *self.defaults):
            if key in source and not values.is_blank(source[key]):
                with suppress(TooLarge):
                    return ", ".join(values.leaves(Given((key,), source[key], None).value()))
        return ""

    def reads(self, key: str) -> bool:
        """Whether some field is read from this key, or from inside it."""
        first = key.partition(".")[0]
        spellings = first, key.replace(".", "_")
        paths = (path for paths in self.paths.values() for path in paths)
        return any(path[0] in spellings or "_".join(path) in spellings for path in paths)

    def unknown_keys(self) -> Iterator[Finding]:
        """Keys that are nearly one of ours. Any other may be a theme's."""
        for above, key in pairwise(["", *self.own]):
            if " " in key and self.reads(meant := key.replace(" ", "_")):
                message = f"the key {quoted(key)} has a space, and so no effect"
                yield new_finding("unknown-key", message, f"Did you mean {meant}?")
            elif " " in key and above == "title":  # YAML makes a key of a second line with a colon
                message = f"{quoted(key)} below its title was read as a key, and has no effect"
                fix = "If it is the rest of the title, put the whole title on one line, in quotes."
                yield new_finding("unknown-key", message, fix)
            name = key.removeprefix("news_")
            if name == key or name in _OUR_NAMES or self.reads(key):
                continue
            is_also_given_bare = name in self.own and self.reads(name)  # as a folder's tags are
            if not is_also_given_bare and (near := get_close_matches(name, _OUR_NAMES, 1, 0.75)):
                message = f"the key {quoted(key)} is none of ours, and has no effect"
                yield new_finding("unknown-key", message, f"Did you mean news_{near[0]}?")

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
        stated = {
            "tags": self.fallbacks.get("keywords"),
            "categories": self.fallbacks.get("section"),
        }
        sources = [(self.own, self.header), *((each, None) for each in (stated, *self.defaults))]
        for path in _TERM_KEYS:
            given = (
                found for source, header in sources for found in _found(source, [path], header)
            )
            with suppress(TooLarge):
                if found := next(given, None):
                    value = found.with_repeats().value(MAX_TERMS_LENGTH)
                    terms.update(values.lines(value), values.items(value))
        return {term.casefold() for term in terms}


class Lookup:
    """Where a site's fields are read from: the settings `fields` and `defaults`."""

    def __init__(self, settings: Settings) -> None:
        keys = {name: field.keys for name, field in FIELDS.items()}
        keys |= {name: tuple(as_list(own)) for name, own in settings.fields.items()}
        self.turned_off = frozenset(field for field in settings.fields if not keys[field])
        self.paths: dict[str, list[KeyPath]] = {
            field: [tuple(normal_key(key).split(".")) for key in (f"news_{field}", *keys[field])]
            for field in keys
        } | {field: [] for field in self.turned_off}
        chosen = (path[0] for field in settings.fields for path in self.paths[field])
        self._chosen_keys = {key.replace("_", ""): key for key in chosen}
        defaults = reversed(settings.defaults.items())
        self._defaults = [(pattern, patterns([pattern]), layer(meta)) for pattern, meta in defaults]

    def field_of(self, key: str) -> str | None:
        """The field that is read from this key, or that has this name."""
        fields = (field for field, paths in self.paths.items() if key == field or (key,) in paths)
        return next(fields, None)

    def pattern_that_gives(self, key: str, source: str) -> str | None:
        """The strongest in the setting `defaults`."""
        found = (
            each for each, spec, meta in self._defaults if key in meta and spec.match_file(source)
        )
        return next(found, None)

    def front_matter(self, source: str, meta: Layer, dates: Layer, fallbacks: Layer) -> FrontMatter:
        own = layer(meta)
        if spelled := self._chosen_keys:
            own = {spelled.get(key.replace("_", ""), key): value for key, value in own.items()}
        own.update(dates)
        defaults = [each for _, spec, each in self._defaults if spec.match_file(source)]
        return FrontMatter(own, fallbacks, defaults, self.paths)


def _found(source: Layer, paths: list[KeyPath], header: TypedHeader | None) -> list[Given]:
    found = []
    for path in paths:
        value = source.get(path[0])
        if len(path) > 1:  # a flat key may have a dot too
            inner = reduce(_at, path[1:], value)
            value = source.get(".".join(path)) if inner is None else inner
        if value is not None and not values.is_blank(value):
            found.append(Given(path, value, header))
    return found


def _at(value: object, key: str) -> object:
    return layer(value).get(key) if value and isinstance(value, Mapping) else None

"""A header that is valid, read again to recover what the generator's YAML parser changed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, date, datetime, time
from functools import cached_property
from typing import TYPE_CHECKING, Any

from newssitemap.frontmatter.keys import normal_key
from newssitemap.frontmatter.loose import find_header
from newssitemap.frontmatter.values import members

if TYPE_CHECKING:
    from yaml import Node

KeyPath = tuple[str, ...]

_FENCED = re.compile(r"[\s\ufeff]*-{3,}[ \t]*\r?\n(.*?)^(?:-{3,}|\.{3})[ \t\r]*$", re.M | re.S)
# pelican-yaml-metadata makes text again of what YAML made of `no` or `3.10`.
_AS_PYTHON_PRINTS = re.compile(r"True|False|None|nan|-?(inf|[\d.]+(e[+-]\d+)?)")
_LONGEST_NUMBER = 100


class TypedHeader:
    """Gives back the author's spelling of values, and leaves alone those that a plugin set."""

    def __init__(self, text: str, inherited: Iterable[str]) -> None:
        fenced = _FENCED.match(text)
        self._lines = {} if fenced else find_header(text).values()
        self._yaml = fenced[1] if fenced else ""
        self._inherited_yaml = inherited
        self.is_yaml, self.may_have_comments = bool(fenced), "#" in self._yaml

    @classmethod
    def of(cls, texts: Iterable[str]) -> "TypedHeader | None":
        """From a source, and then the documents that it inherits, which are read only if needed."""
        try:
            own = next(rest := iter(texts), "")
        except (OSError, UnicodeError):  # a plugin may have deleted it, which must cost no story
            return None
        return cls(own, rest) if own else None

    # Parsing is costly, and most headers have nothing to repair.
    @cached_property
    def _own(self) -> "list[Node]":
        return _compose(self._yaml)

    @cached_property
    def _inherited(self) -> "list[Node]":
        try:
            return [root for document in self._inherited_yaml for root in _compose(document)]
        except (OSError, UnicodeError):  # a plugin may have deleted one
            return []

    def only_inherits(self, key: str) -> bool:
        """Whether a key comes from a document that was merged in, and not from this header."""
        path = (key,)
        is_inherited = bool(_nodes_at(self._inherited, path))
        return is_inherited and key not in self._lines and not _nodes_at(self._own, path)

    def with_repeats(self, path: KeyPath, value: object) -> object:
        """A list with the items of a key that is there more than once."""
        lines = self._lines.get(".".join(path), [])
        if len(lines) > 1 and value == " ".join(lines):
            return lines
        letters = self._yaml.lower().replace("-", "").replace("_", "")
        if letters.count(path[-1].replace("_", "")) < 2:
            return value
        earlier = [_construct(node) for node in _nodes_at(self._own, path)[:-1]]
        return [item for part in (*earlier, value) for item in members(part)] if earlier else value

    def respelled(self, path: KeyPath, value: object) -> object:
        """A small value with `ON`, `0700` and `3.10` as text, and dates in the zone as typed."""
        if all(map(_is_as_typed, members(value))):
            return value
        spellings: dict[str, list[object]] = defaultdict(list)
        for node in _scalars(_nodes_at([*self._inherited, *self._own], path), set()):
            if node.value not in ("", "~") and len(node.value) <= _LONGEST_NUMBER:
                parsed = _construct(node)
                typed = parsed if isinstance(parsed, date) else node.value
                spellings[_identity(parsed)].append(typed)

        def restored(item: object) -> object:
            if isinstance(item, Mapping):
                return {restored(key): restored(inner) for key, inner in item.items()}
            if isinstance(item, list):
                return [restored(inner) for inner in item]
            typed = spellings.get(_identity(item))
            # Lists are joined in the order of their documents; of lone values the last wins.
            return typed.pop(-1 if item is value else 0) if typed else item

        return restored(value)


def _is_as_typed(item: object) -> bool:
    if isinstance(item, date):
        return not getattr(item, "tzinfo", None)
    return not isinstance(item, Mapping) and not _AS_PYTHON_PRINTS.fullmatch(str(item))


def _identity(parsed: object) -> str:
    """Equal for a value as YAML gives it and as the generator hands it on, even marked as UTC."""
    if not isinstance(parsed, date):
        return str(parsed)
    at = parsed if isinstance(parsed, datetime) else datetime.combine(parsed, time())
    return (at if at.tzinfo else at.replace(tzinfo=UTC)).isoformat()


def _compose(document: str) -> "list[Node]":
    import yaml

    try:
        root = yaml.compose(document, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except yaml.YAMLError:
        return []  # then the generator did not read it as YAML either
    return [root] if root else []


def _construct(node: "Node") -> Any:
    import yaml

    try:
        return yaml.constructor.SafeConstructor().construct_document(node)
    except (yaml.YAMLError, ValueError):
        return None


def _nodes_at(nodes: "list[Node]", path: KeyPath) -> "list[Node]":
    for name in path:
        pairs = (pair for node in nodes if _is_mapping(node) for pair in node.value)
        nodes = [node for key, node in pairs if _is_scalar(key) and normal_key(key.value) == name]
    return nodes


def _scalars(nodes: "Iterable[Node]", seen: set[int]) -> "Iterator[Node]":
    for node in nodes:
        if _is_scalar(node):
            yield node
        elif id(node) not in seen:
            seen.add(id(node))
            for child in node.value:
                yield from _scalars(child if _is_mapping(node) else [child], seen)


def _is_scalar(node: "Node") -> bool:
    return isinstance(node.value, str)


def _is_mapping(node: "Node") -> bool:
    return node.tag.endswith(":map")

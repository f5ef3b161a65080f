"""The shapes of a front matter value: text, flags and lists, in every spelling."""

import re
import sys
from collections.abc import Iterable, Mapping
from functools import lru_cache

from newssitemap.errors import TooLarge
from newssitemap.rules.text import plain_text

MAX_FIELD_LENGTH = 4096
_MAX_DIGITS = 1000
_REMEMBERED = 1024  # stories repeat their authors, keywords and tickers, so each is read once

COMMAS = ",，、،﹐､"
SEMICOLONS = ";；؛﹔"
_SEPARATOR = f"{COMMAS}{SEMICOLONS}\n"
_BETWEEN_ITEMS = re.compile(f"[{_SEPARATOR}]")
_BETWEEN_WHOLE_ITEMS = re.compile(f"(?!,)[{_SEPARATOR}]")
_QUOTES = ('""', "''", "“”", "‘’", "„“", "«»", "「」", "『』")
_QUOTED = re.compile("|".join(f"{pair[0]}[^{pair[1]}]*{pair[1]}" for pair in _QUOTES))
# Quotes count only round a whole item, so that an apostrophe stays.
_QUOTED_ITEM = re.compile(rf"(?<![^{_SEPARATOR}]) *+({_QUOTED.pattern}) *+(?![^{_SEPARATOR}])")
_ITEM_IN_BRACKETS = re.compile(rf"\s*((?:{_QUOTED.pattern})\s*(?![^{COMMAS}])|[^{COMMAS}]+)")
_BRACKETED = re.compile(r"^\[([^\[\]]*+)\](?: #.*)?$", re.M)
_BULLET = re.compile(r"^[-*+•–](?: |$)|^[|>][+-]?$")  # or YAML's block mark, in a Markdown header

_BLANKS = ("", "[]", '""', "''")
_FLAGS = {"true": True, "yes": True, "on": True, "1": True}
_FLAGS |= {"false": False, "no": False, "off": False, "0": False}


def members(value: object) -> list[object]:
    """A list's items, or a lone value as the one item."""
    if isinstance(value, (list, tuple)):
        return list(value)
    return sorted(value, key=str) if isinstance(value, (set, frozenset)) else [value]


def is_blank(value: object) -> bool:
    if isinstance(value, str):
        return value.strip() in _BLANKS
    if isinstance(value, (list, tuple)):
        return all(item is None or (isinstance(item, str) and is_blank(item)) for item in value)
    return value is None or (isinstance(value, (dict, set)) and not value)


def is_huge_number(value: object) -> bool:
    """`str` refuses a very long one."""
    return isinstance(value, int) and value.bit_length() > 3.33 * _MAX_DIGITS


def require_small(value: object, limit: int) -> None:
    """Refuse more than a list of flat mappings, before YAML aliases can multiply the work."""
    size = 0
    for member in members(value):
        for leaf in (*member, *member.values()) if isinstance(member, Mapping) else (member,):
            size += len(leaf if isinstance(leaf, str) else _as_text(leaf))
            if size > limit:
                raise TooLarge(limit)


def _as_text(leaf: object) -> str:
    if isinstance(leaf, (list, tuple, set, Mapping)):
        raise TooLarge
    if is_huge_number(leaf):
        raise TooLarge(_MAX_DIGITS)
    return str(leaf)


def leaves(value: object) -> list[str]:
    """A small value's pieces of text. YAML makes a mapping of the item `NASDAQ: AMAT`."""
    if isinstance(value, str):
        return [value]
    found: list[str] = []
    for member in members(value):
        if isinstance(member, Mapping):
            found += (f"{key}: {'' if item is None else item}" for key, item in member.items())
        elif member is not None:
            found.append(str(member))
    return found


def lines(value: object) -> list[str]:
    """A small value as lines of plain text, without bullets or blank ones."""
    plain = map(plain_text, "\n".join(leaves(value)).splitlines())
    return [line for text in plain if (line := _BULLET.sub("", text))]


def unquoted(text: str) -> str:
    """Markdown headers keep the quotes that YAML would take off."""
    text = text.strip()
    return text[1:-1].strip() if _QUOTED.fullmatch(text) else text


def one_text(value: object) -> str:
    """A small value that should be one piece of text, though it may be wrapped or repeated."""
    return "" if value is None else _one_text_of("\n".join(leaves(value)))


@lru_cache(maxsize=_REMEMBERED)
def _one_text_of(text: str) -> str:
    return unquoted(_BRACKETED.sub(lambda found: found[1], " ".join(distinct(lines(text)))))


def items(value: object, *, keep_commas: bool = False) -> tuple[str, ...]:
    """A small value as a list with no blanks or repeats. `keep_commas` is for whole items."""
    return () if value is None else _items_of("\n".join(leaves(value)), keep_commas)


@lru_cache(maxsize=_REMEMBERED)
def _items_of(text: str, keep_commas: bool) -> tuple[str, ...]:
    """Stories share one copy of each item, which saves a tenth of a large site's memory."""
    text = _BRACKETED.sub(lambda found: found[1].replace(",", "\n"), "\n".join(lines(text)))
    text = _QUOTED_ITEM.sub(lambda found: found[1][1:-1], text)
    pieces = (_BETWEEN_WHOLE_ITEMS if keep_commas else _BETWEEN_ITEMS).split(text)
    return tuple(distinct([sys.intern(item) for piece in pieces if (item := piece.strip(" ,"))]))


def bracketed_items(text: str) -> list[str] | None:
    """The items of `[a, "b, c"]` or `{a: b}` typed as text, or None for any other text."""
    if text[:1] + text[-1:] not in ("[]", "{}"):
        return None
    return [item for piece in _ITEM_IN_BRACKETS.findall(text[1:-1]) if (item := unquoted(piece))]


def distinct(texts: Iterable[str]) -> list[str]:
    first_spellings: dict[str, str] = {}
    for text in texts:
        first_spellings.setdefault(text.casefold(), text)
    return list(first_spellings.values())


def flag(value: object) -> bool | None:
    """Yes, no or neither. Only the first word counts, since a comment may follow it."""
    first = next((member for member in members(value) if not is_blank(member)), None)
    is_word = isinstance(first, str | int) and not is_huge_number(first)
    word = re.search(r"\w+", str(first)) if is_word else None
    return _FLAGS.get(word[0].lower()) if word else None

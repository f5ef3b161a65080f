"""Titles and names as plain text."""

import html
import re
from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache
from html.entities import html5
from itertools import islice

QUOTE_MARKS = "'\"`‘’‚‛“”„‟«»‹›ʼ′″"

_INLINE_TAGS = (
    "a|abbr|acronym|b|bdi|bdo|big|cite|code|data|del|dfn|em|font|i|ins|kbd|mark|nobr|q|s|samp"
    "|small|span|strike|strong|sub|sup|time|tt|u|var|wbr"
)
# An attribute needs a value, so that "a <b and c> d" is left as the arithmetic it is.
_ATTRIBUTE = r"""\s+[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+)"""
_TAG = re.compile(rf"<(/?)(br|p|{_INLINE_TAGS})(?:{_ATTRIBUTE})*\s*/?>")
_UNPAIRED = ("br", "wbr")
_BREAKS = ("br", "p")
_ENTITY = re.compile(r"&(?:#[0-9]{1,8}|#[xX][0-9a-fA-F]{1,8}|([A-Za-z][A-Za-z0-9]{1,31}));")
# What XML forbids, less the controls that are white space.
_FORBIDDEN = re.compile(r"[\x00-\x08\x0e-\x1b\ud800-\udfff\ufffe\uffff]")
_BAR = re.compile(r" (?:\| |｜ ?)|｜ ?")
_MOST_SEPARATORS = 20  # each costs a copy of the title
_TITLE_SEPARATOR = re.compile(r" (?:[|–—·•»-] |:: |｜ ?)|｜ ?")


def plain_text(markup: str) -> str:
    text = _without_tags(markup) if "<" in markup else markup
    text = decode_entities(text)
    return " ".join((text if text.isprintable() else _FORBIDDEN.sub("", text)).split())


def _without_tags(markup: str) -> str:
    """A tag without its partner is a word of the text: `The <a> element`."""
    opened: dict[str, list[int]] = defaultdict(list)
    formatting = set()
    for tag in _TAG.finditer(markup):
        closes, name = tag.groups()
        if name in _UNPAIRED:
            formatting.add(tag.start())
        elif not closes:
            opened[name].append(tag.start())
        elif opened[name]:
            formatting |= {opened[name].pop(), tag.start()}
    if not formatting:
        return markup

    def replacement(tag: re.Match[str]) -> str:
        if tag.start() not in formatting:
            return tag[0]
        return " " if tag[2] in _BREAKS else ""

    return _TAG.sub(replacement, markup)


def decode_entities(text: str) -> str:
    """Decode complete entities only: `html.unescape` alone would turn `x&copy=1` into `x©=1`."""
    return _ENTITY.sub(_decoded, text) if "&" in text else text


def _decoded(entity: re.Match[str]) -> str:
    return html5.get(f"{entity[1]};", entity[0]) if entity[1] else html.unescape(entity[0])


@lru_cache(maxsize=64)
def without_trailing_brackets(name: str) -> str:
    """A publication's name as Google News wants it: `The Times (subscription)` is `The Times`."""
    depth, end = 0, len(name)
    for position in reversed(range(len(name))):
        if name[position] in ")）":
            depth += 1
        elif depth and name[position] in "(（":
            depth -= 1
            if depth == 0 and position > 0:
                end = position
        elif depth == 0 and not name[position].isspace():
            break
    return name[:end].rstrip()


def split_title(title: str) -> list[tuple[str, str]]:
    """What comes before and after each separator in a title such as `Headline | Publication`."""
    separators = islice(_TITLE_SEPARATOR.finditer(title), _MOST_SEPARATORS)
    return [(title[: at.start()], title[at.end() :]) for at in separators]


def without_publication(title: str, names: Collection[str]) -> str:
    """A headline without a trailing ` | Publication`, or a leading `Publication | `."""
    if not _TITLE_SEPARATOR.search(title):
        return title
    known = set(map(_loosely, names))
    ends = (first for first, rest in split_title(title) if first and _loosely(rest) in known)
    title = next(ends, title)
    # Only before a bar. Before a dash, the name may be the subject: `The Times - a history`.
    first, *rest = _BAR.split(title, maxsplit=1)
    return rest[0] if any(rest) and _loosely(first) in known else title


def last_part(title: str) -> tuple[str, str]:
    """A title before its last bar, and what follows that. The second is empty if it has no bar."""
    bars = list(_BAR.finditer(title))
    return (title[: bars[-1].start()], title[bars[-1].end() :]) if bars else (title, "")


def _loosely(name: str) -> str:
    return name.lower().replace("’", "'")  # Typogrify curls a title's quotes, but not the site's


def ascii_digits(text: str) -> str:
    return text if text.isascii() else re.sub(r"\d", lambda digit: str(int(digit[0])), text)


def as_headline(markup: str, publications: Collection[str]) -> str:
    return without_publication(plain_text(markup), publications)

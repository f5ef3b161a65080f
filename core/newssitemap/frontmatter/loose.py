"""A header as a person reads it, wherever it stands and however it was damaged."""

import re
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

import msgspec

from newssitemap.frontmatter.keys import KNOWN_KEYS, normal_key
from newssitemap.frontmatter.values import unquoted
from newssitemap.pages.facts import Page

_MOST_LINES = 200
_LONGEST_START = 20_000

_FENCE = re.compile(r"\s*(?:[-–—+=_.…*] ?){2,}\s*|\s*[–—…]\s*")
_ABOVE_A_HEADER = re.compile(r"(?:[\s\ufeff]*(?:#.*\n|<!--(?s:.*?)-->))*(?:[\s\ufeff]*\n)?")
_PLAIN_ENTRY = re.compile(r"([^\W\d][\w-]{0,30}):(.*)")
_KEY = re.compile(r"(?P<indent>[\s\ufeff]*)(?P<key>[^\W\d][\w .-]{0,30}?)\s*[:：](?P<value>.*)")
_KEY_WITH_NO_COLON = re.compile(
    r"(?i)(?P<indent>\s*)(?P<key>title|date)[\s;=]++(?P<value>[^:：].*)"
)
_TOML_KEY = re.compile(r"[\w-]+ *=")
_BYLINE = re.compile(
    r"\s*(?:By|BY|Von|Par|Por):? ((?:[^\W\da-z][\w.'’-]*(?:,? and |,? |$)){2,6})\s*"
)
# What Python-Markdown reads as one key. A title on several lines would become a list.
_MARKDOWN_ENTRY = re.compile(
    r" {0,3}(?:[A-Za-z0-9_-]+:.*|(?!(?i:title))[A-Za-z0-9_-]+:.*(?:\n(?: {4}| *\t)[^\S\n]*\S.*)+)"
)
_OTHER_WORDS = {"title": "headline"}
_HEADING = re.compile(r"(?m)^\ufeff?(?:# +(.+)|(?!\w+:)(.*\w.*)\n[=#]+[ \r]*$)")
_RST_FIELD = re.compile(r"(?m)^:([\w-]+):(.*)")
_RST_TITLE = re.compile(r"(?m)^(.*\w.*)\n[=#*~-]{3,}\s*$")


class HeaderEntry(msgspec.Struct, frozen=True):
    key: str
    """As typed, but with `_` for a space or a dot."""
    value: str
    """What follows the key on its first line."""
    start: int
    lines: list[str]

    @property
    def name(self) -> str:
        return normal_key(self.key)

    @property
    def further_lines(self) -> list[str]:
        """Without comments and blank ones."""
        return [
            line.strip() for line in self.lines[1:] if line.strip() and line not in self.comments
        ]

    @property
    def comments(self) -> list[str]:
        return [line for line in self.lines if re.match(r"\s*#(\s|$)", line)]


class LooseHeader(NamedTuple):
    lines: list[str]
    """The source's, from its first. `start` and `end` count them from 0, and take in the fences."""
    start: int
    end: int
    entries: list[HeaderEntry]
    is_opened: bool
    is_closed: bool

    def values(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for each in self.entries:
            found.setdefault(each.name, []).extend([each.value, *each.further_lines])
        return found


@lru_cache(maxsize=1)  # the core asks several things of one source in a row
def typed_values(text: str, suffix: str) -> dict[str, str]:
    """The first line of each key's value, in Markdown, reStructuredText or HTML."""
    if suffix in ("html", "htm"):
        page = Page(text.encode("ascii", "xmlcharrefreplace"), "")
        pairs = [("title", page.title), *((key, each[0]) for key, each in page.meta.items())]
    elif suffix == "rst":
        pairs = [*_RST_FIELD.findall(text), *(("title", each) for each in _RST_TITLE.findall(text))]
    else:
        pairs = [(each.key, each.value) for each in find_header(text).entries]
    return {normal_key(key): unquoted(value) for key, value in reversed(pairs)}


def is_meant_as(key: str, wanted: str) -> bool:
    """Whether a key that is none of ours seems to stand for this one, as `titel` does."""
    is_near = key == _OTHER_WORDS.get(wanted) or get_close_matches(key, [wanted], 1, 0.75)
    return key not in KNOWN_KEYS and bool(is_near)


def headline_in(text: str) -> str:
    """What a source's author would call its headline, however its header is damaged."""
    entries = find_header(text).entries
    titles = [each for each in entries if each.name == "title"]
    for each in titles or (each for each in entries if is_meant_as(each.name, "title")):
        return unquoted(" ".join([each.value, *each.further_lines]))
    heading = _HEADING.search(text, 0, _LONGEST_START)
    return (heading[1] or heading[2]).strip() if heading else ""


def keyed_lines(text: str) -> dict[str, str]:
    """Each line that has a key and a value, whatever stands round it."""
    entries = (_entry(line, 0, []) for line in text.splitlines())
    return {each.name: each.value for each in entries if each}


def is_markdown_entry(lines: list[str]) -> bool:
    """Whether Python-Markdown reads these lines as one key and its value."""
    return bool(_MARKDOWN_ENTRY.fullmatch("\n".join(lines)))


def cut_lines(text: str) -> str:
    """A Markdown header from the first key that Python-Markdown can't read whole."""
    header = find_header(text)
    for entry in header.entries:
        is_last = entry is header.entries[-1] and not header.is_closed
        below = header.lines[entry.start + len(entry.lines) :][:1] if is_last else []
        lines = list(filter(str.strip, entry.lines))
        if ("".join(below).strip() and entry.name == "title") or not is_markdown_entry(lines):
            return "\n".join(header.lines[entry.start : header.end])
        if lines != entry.lines:  # a blank line ends the header
            return "\n".join(header.lines[entry.start + len(lines) : header.end])
    return ""


@lru_cache(maxsize=1)
def find_header(text: str) -> LooseHeader:
    """Below any blank lines, headings and comments. It may have no entries."""
    text = text[:_LONGEST_START].removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    above = _ABOVE_A_HEADER.match(text)
    lines, start = text.split("\n")[:_MOST_LINES], above[0].count("\n") if above else 0
    is_opened = start < len(lines) and bool(_FENCE.fullmatch(lines[start]))
    entries: list[HeaderEntry] = []
    unclaimed: list[str] = []  # they are the header's only if it goes on below them
    end = start + is_opened
    for number, line in enumerate(lines[end:], end):
        entry = _entry(line, number, entries)
        is_fence = not entry and bool(_FENCE.fullmatch(line))
        if is_opened and not (entries or entry or is_fence) and _is_a_bare_title(line, text):
            entry = HeaderEntry("title", line.strip(), number, [line])
        if "" in unclaimed and line.strip() and not _goes_on(line, entry, entries, is_opened):
            break
        if unclaimed and entries and (entry or is_fence or _is_nested(line)):
            entries[-1].lines.extend(unclaimed)
            unclaimed = []
        if is_fence:
            return LooseHeader(lines, start, number + 1, entries, is_opened, is_closed=True)
        if entry:
            entries.append(entry)
            end, unclaimed = number + 1, []
        elif entries and _is_nested(line):
            entries[-1].lines.append(line)
            end = number + 1
        elif entries or is_opened or not line.strip() or line.lstrip().startswith("#"):
            unclaimed.append(line.rstrip())
        else:
            break
    return LooseHeader(lines, start, end, entries, is_opened, is_closed=False)


def _is_a_bare_title(first_line: str, text: str) -> bool:
    """Whether a header begins with its headline, and lacks the key."""
    return bool(re.match(r"\s*[^#\s]", first_line)) and not re.search(r"(?im)^\W*title\b", text)


def _is_nested(line: str) -> bool:
    return bool(re.match(r"\s+\S|- ", line))


def _goes_on(
    line: str, entry: HeaderEntry | None, above: list[HeaderEntry], is_opened: bool
) -> bool:
    """Whether a line below a blank one is still the header's, and not the text's."""
    if entry and entry.name in ("title", "date"):
        return all(each.name != entry.name for each in above)
    is_key = entry and (entry.name in KNOWN_KEYS or entry.key.islower())
    return is_opened and bool(is_key or _FENCE.fullmatch(line) or line[0].isspace())


def _entry(line: str, number: int, above: list[HeaderEntry]) -> HeaderEntry | None:
    """None for a line that goes on with the value above it."""
    if above and above[-1].name == "title" and (byline := _BYLINE.fullmatch(line)):
        key = "Author" if above[-1].key.istitle() else "author"
        return HeaderEntry(key, byline[1], number, [line])
    if plain := _PLAIN_ENTRY.match(line):
        return HeaderEntry(plain[1], plain[2].strip(), number, [line])
    if toml := _toml_entry(line, number):
        return toml
    found = _KEY_WITH_NO_COLON.fullmatch(line)
    if not found or any(each.name == found["key"].lower() for each in above):
        found = _KEY.fullmatch(line)
    if not found:
        return None
    words = found["key"].replace(".", " ").split()
    entry = HeaderEntry("_".join(words), found["value"].strip(), number, [line])
    if not above or (len(words) == 1 and not found["indent"]):
        return entry
    last, is_known = above[-1], entry.name in KNOWN_KEYS or entry.name.startswith("news_")
    if found["indent"]:
        is_block = last.value[:1] in ("", "|", ">") and last.name not in ("title", "summary")
        is_below_a_list = re.fullmatch(r"\s*- [^:]*", last.lines[-1])
        return entry if is_known and (is_below_a_list or not is_block) else None
    is_prose = len(words) > 2 or (len(words) == 2 and words[0].islower() and last.key.istitle())
    return None if is_prose and last.name == "title" and not is_known else entry


def _toml_entry(line: str, number: int) -> HeaderEntry | None:
    """Hugo's and Zola's headers have lines such as `title = "Pier reopens"`."""
    if not _TOML_KEY.match(line):
        return None

    import tomllib

    try:
        ((key, value),) = tomllib.loads(line).items()
    except (ValueError, RecursionError):
        return None
    text = value if isinstance(value, str) else line.partition("=")[2].strip()
    return HeaderEntry(key, text, number, [line])

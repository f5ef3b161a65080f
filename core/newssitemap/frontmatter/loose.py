"""A header as a person reads it, wherever it stands and however it was damaged."""

import re
from typing import NamedTuple

from newssitemap.frontmatter.opt_outs import OPT_OUT_KEYS
from newssitemap.frontmatter.values import normal_key
from newssitemap.rules.format import FIELDS

_MOST_LINES = 200
_LONGEST_START = 20_000

_FENCE = re.compile(r"\s*(?:[-–—+=_.…*] ?){2,}\s*|\s*[–—…]\s*")
_ABOVE_A_HEADER = re.compile(r"(?:[\s\ufeff]*(?:#.*\n|<!--(?s:.*?)-->))*(?:[\s\ufeff]*\n)?")
_KEY = re.compile(r"(?P<indent>[\s\ufeff]*)(?P<key>[^\W\d][\w .-]{0,30}?)\s*[:：](?P<value>.*)")
_KEY_WITH_NO_COLON = re.compile(
    r"(?i)(?P<indent>\s*)(?P<key>title|date)[\s;=]++(?P<value>[^:：].*)"
)
_KNOWN_KEYS = OPT_OUT_KEYS | {key for field in FIELDS.values() for key in field.keys}


class HeaderEntry(NamedTuple):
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


def find_header(text: str) -> LooseHeader:
    """Below any blank lines, headings and comments. It may have no entries."""
    text = re.sub(r"\r\n?", "\n", text[:_LONGEST_START].removeprefix("\ufeff"))
    above = _ABOVE_A_HEADER.match(text)
    lines, start = text.split("\n")[:_MOST_LINES], above[0].count("\n") if above else 0
    is_opened = start < len(lines) and bool(_FENCE.fullmatch(lines[start]))
    entries: list[HeaderEntry] = []
    unclaimed: list[str] = []  # they are the header's only if it goes on below them
    end = start + is_opened
    for number, line in enumerate(lines[end:], end):
        is_fence = bool(_FENCE.fullmatch(line))
        entry = None if is_fence else _entry(line, number, entries)
        if "" in unclaimed and line.strip() and not _goes_on(line, entry, entries, is_opened):
            break
        if entries and (entry or is_fence or _is_nested(line)):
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
        elif entries or not line.strip() or line.lstrip().startswith("#"):
            unclaimed.append(line.rstrip())
        else:
            break
    return LooseHeader(lines, start, end, entries, is_opened, is_closed=False)


def _is_nested(line: str) -> bool:
    return bool(re.match(r"\s+\S|- ", line))


def _goes_on(
    line: str, entry: HeaderEntry | None, above: list[HeaderEntry], is_opened: bool
) -> bool:
    """Whether a line below a blank one is still the header's, and not the text's."""
    if entry and entry.name in ("title", "date"):
        return all(each.name != entry.name for each in above)
    is_key = entry and (entry.name in _KNOWN_KEYS or entry.key.islower())
    return is_opened and bool(is_key or _FENCE.fullmatch(line) or line[0].isspace())


def _entry(line: str, number: int, above: list[HeaderEntry]) -> HeaderEntry | None:
    """None for a line that goes on with the value above it."""
    found = _KEY_WITH_NO_COLON.fullmatch(line)
    if not found or any(each.name == found["key"].lower() for each in above):
        found = _KEY.fullmatch(line)
    if not found:
        return None
    entry = HeaderEntry(re.sub("[ .]+", "_", found["key"]), found["value"].strip(), number, [line])
    is_known = entry.name in _KNOWN_KEYS or entry.name.startswith("news_")
    if not above:
        return entry
    last = above[-1]
    if found["indent"]:
        is_block = last.value[:1] in ("", "|", ">") and last.name not in ("title", "summary")
        is_below_a_list = re.fullmatch(r"\s*- [^:]*", last.lines[-1])
        return entry if is_known and (is_below_a_list or not is_block) else None
    words = found["key"].split()
    is_prose = len(words) > 2 or (len(words) == 2 and words[0].islower() and last.key.istitle())
    return None if is_prose and last.name == "title" and not is_known else entry

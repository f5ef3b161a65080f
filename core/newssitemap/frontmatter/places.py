"""Places. Google takes one, with its smallest part first."""

import re
from collections.abc import Mapping

from newssitemap.findings import Note, new_finding
from newssitemap.frontmatter import values
from newssitemap.frontmatter.values import COMMAS, SEMICOLONS
from newssitemap.phrasing import quoted

_PARTS = ("city", "state", "province", "region", "country")
_NAMED_PART = re.compile(r"""["']?(\w+)["']? ?: ?(.*)""")


def read_place(value: object, note: Note) -> tuple[str, ...]:
    if value is None:
        return ()
    given = values.members(value)
    if all(isinstance(member, Mapping) for member in given) and len(values.leaves(given[0])) > 1:
        places = [_from_parts(values.lines(member)) for member in given]
    else:
        places = _from_lines(values.lines(value))
    places = values.distinct(filter(None, map(_tidy, places)))
    if not places and (text := ", ".join(values.items(value))):
        message = f"place {quoted(text)} has none of the keys {', '.join(_PARTS)} and was left out"
        note(new_finding("bad-place", message, "Write it as text: Paris, France."))
    if len(places) > 1:
        message = f"there are {len(places)} places, so only {quoted(places[0])} was written"
        fix = "Write one place as text, without brackets: Paris, France."
        note(new_finding("too-many-places", message, fix))
    return tuple(places[0].split(", ")) if places else ()


def _from_lines(lines: list[str]) -> list[str]:
    text = re.sub(f"(?<=[{COMMAS}])\n", " ", "\n".join(lines))  # a wrapped line
    places: list[str] = []
    for line in text.splitlines():
        # Beside commas a semicolon can only part places; alone it parts one place's parts.
        several = re.split(f"[{SEMICOLONS}]", line) if re.search(f"[{COMMAS}]", line) else [line]
        places += values.bracketed_items(line) or several
    # Markdown headers hand over a mapping as lines of text.
    if places and all(map(_NAMED_PART.fullmatch, places)):
        keys = [place.partition(":")[0].lower() for place in places]
        repeated = len(set(keys)) < len(keys)
        return [_from_parts([place]) for place in places] if repeated else [_from_parts(places)]
    return [_from_parts([place]) or place for place in places]


def _from_parts(lines: list[str]) -> str:
    named = {part[1].lower(): part[2] for part in map(_NAMED_PART.fullmatch, lines) if part}
    return ", ".join(values.unquoted(named[key]) for key in _PARTS if key in named)


def _tidy(place: str) -> str:
    # Repeats stay: New York, New York.
    parts = re.split(f"[{COMMAS}{SEMICOLONS}]", values.unquoted(place))
    return ", ".join(filter(None, map(values.unquoted, parts)))

"""What to type so that the generator takes a header that it refused, or did not see.

There is no rule for each slip. The header is read loosely, each entry that the generator can't take
is written again as it would take it, and the fix is the difference.
"""

import json
import re
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Literal

from msgspec.structs import replace

from newssitemap.frontmatter.loose import (
    HeaderEntry,
    LooseHeader,
    find_header,
    is_markdown_entry,
    is_meant_as,
)
from newssitemap.frontmatter.values import bracketed_items, unquoted
from newssitemap.phrasing import quoted
from newssitemap.rules.dates import own_time

Syntax = Literal["yaml", "lines"]
Repair = Callable[[str, str], str | None]

_UNSEEN = re.compile("[\u00a0\u2000-\u200b\u202f\u3000\ufeff]")
_PLACEHOLDERS = {"title": "The headline", "date": "{now}"}
# As in 'The mayor's day', and not as in "No deal," says mayor after "talks".
_QUOTED_WHOLE = re.compile(r"""(["'])((?:(?!\1).)*(?:(?<= )\1|(?<=\w)\1(?=\w)).*|(?:(?!\1).)*)\1""")


def mend_header(
    text: str,
    syntax: Syntax,
    *,
    required: Sequence[str] = (),
    repair: Repair = lambda _key, value: value,
) -> tuple[str, str] | None:
    """The cause and the fix, or None where we see no fault. `lines` is Markdown's own syntax.

    `repair` takes a key in lower case and its value, and gives a value that the generator accepts,
    or None if the key must go.
    """
    header = find_header(text)
    above = header.lines[: header.start]
    entries = _with_keys_respelled(header.entries, required, syntax)
    mended = [_mended(each, syntax, repair) for each in entries]
    causes = [
        _cannot_read(*_line_at_fault(entry, syntax))
        for entry, lines in zip(header.entries, mended, strict=True)
        if lines != entry.lines
    ]
    start = header.start
    for key in (key for key in required if all(each.name != key.lower() for each in entries)):
        value, shown = _PLACEHOLDERS.get(key.lower(), "…"), [line for line in above if line.strip()]
        if key.lower() == "title" and len(shown) == 1 and shown[0].startswith("#"):
            value, start, above = shown[0].strip("# "), 0, []
        mended.insert(0 if key.lower() == "title" else len(mended), [_line(key, value, syntax)])
        causes.append(f"its header has no {key}")

    wanted = [line for lines in mended for line in lines]
    if syntax == "yaml" or header.is_opened:
        first = entries[0].start if entries and syntax == "yaml" else header.start
        comments = header.lines[header.start + header.is_opened : first]
        wanted = ["---", *comments, *wanted, "---"]
    elif header.is_closed:
        wanted.append(header.lines[header.end - 1])
    typed = [line.rstrip(" \t") for line in header.lines[start : header.end]]
    wanted = [line.rstrip(" \t") for line in wanted]
    if header.is_closed and typed[-1] == "..." and wanted[-1:] == ["---"]:
        wanted[-1] = "..."
    fixes = [_edit(typed, wanted, start)] if typed != wanted else []
    if any(line.endswith("{now}") for line in wanted):
        fixes.append("Put in the story's own date.")
    if not header.entries and fixes:
        fixes.append("Leave a blank line below it.")
    if fixes and not causes:
        causes.append(_fault_of_the_fences(header))
    if above:
        causes.insert(0, _stands_above(above))
        fixes.append(_clear(above, is_first=not fixes))
    return (causes[0], " ".join(fixes)) if fixes else None


def _with_keys_respelled(
    entries: list[HeaderEntry], required: Sequence[str], syntax: Syntax
) -> list[HeaderEntry]:
    """A key that stands for a missing one, such as `Titel` or YAML's `Date`, is taken for it."""
    entries = list(entries)
    for key in required:
        own = [each for each in entries if each.name == key.lower()]
        slips = own or [each for each in entries if is_meant_as(each.name, key.lower())]
        if slips and (not own or (syntax == "yaml" and key.islower())):
            lines = [slips[0].lines[0].replace(slips[0].key, key, 1), *slips[0].lines[1:]]
            entries[entries.index(slips[0])] = replace(slips[0], key=key, lines=lines)
    return entries


def _mended(entry: HeaderEntry, syntax: Syntax, repair: Repair) -> list[str]:
    """Its own lines, where the generator takes those."""
    further = entry.further_lines
    is_list = bool(further) and all(line.startswith("- ") for line in further)
    if is_list or (further and not entry.value and entry.name != "title"):
        items = [line.removeprefix("- ").strip() for line in (entry.value, *further) if line]
        brackets = "" if syntax == "lines" else "[]" if is_list or ": " not in items[0] else "{}"
        value = f"{brackets[:1]}{', '.join(items)}{brackets[1:]}"
    else:
        value = " ".join(filter(None, [entry.value, *further]))
    if syntax == "lines" and value[:1] == "[" and not _is_taken(entry, syntax):
        value = value if entry.name == "title" else ", ".join(bracketed_items(value) or [value])
    if (repaired := repair(entry.name, value)) is None:
        return []
    if repaired == "{now}":
        repaired = own_time(unquoted(value)) or repaired
    repaired = repaired or _PLACEHOLDERS.get(entry.name, "")
    if repaired == value and _is_taken(entry, syntax):
        return entry.lines
    lines = [_line(entry.key, repaired, syntax)] if repaired else []
    return lines + entry.comments if syntax == "yaml" else lines


def _is_taken(entry: HeaderEntry, syntax: Syntax) -> bool:
    """Whether the generator reads these lines, and under the key that was meant."""
    if syntax == "lines":
        return is_markdown_entry(entry.lines)
    keys = [str(key) for key in _loaded("\n".join(entry.lines))]
    return not entry.lines[0][:1].isspace() and keys == [unquoted(entry.key)]


def _loaded(text: str) -> dict[object, object]:
    import yaml

    with suppress(yaml.YAMLError, ValueError, RecursionError):
        if isinstance(loaded := yaml.safe_load(text), dict):
            return loaded
    return {}


def _line(key: str, value: str, syntax: Syntax) -> str:
    if syntax == "lines" or value == "{now}":
        return f"{key}: {value}"
    is_text = key.lower().endswith("title")
    for spelling in (value, *([] if is_text else [f"{value}]"])):
        loaded = _loaded(f"{key}: {spelling}").get(key)
        if loaded is not None and not (is_text and loaded not in (value, unquoted(value))):
            return f"{key}: {spelling}"
    if whole := _QUOTED_WHOLE.fullmatch(value):
        value = whole[2]
    elif value[0] in "\"'" and value.count(value[0]) == 1:  # it is never closed
        value = value[1:]
    return f"{key}: {json.dumps(value, ensure_ascii=False)}"


def _line_at_fault(entry: HeaderEntry, syntax: Syntax) -> tuple[int, str]:
    """The first with which the entry can't be read; else its first, whose value is wrong."""
    beginnings = (replace(entry, lines=entry.lines[: n + 1]) for n in range(len(entry.lines)))
    at = next((n for n, each in enumerate(beginnings) if not _is_taken(each, syntax)), 0)
    return entry.start + at, entry.lines[at]


def _cannot_read(index: int, line: str) -> str:
    if not line.strip():
        return f"line {index + 1} is blank, which ends its header"
    shown = f"line {index + 1}, {quoted(line.rstrip().expandtabs(4))},"
    if unseen := _UNSEEN.search(line, 0, line.find(":") + 2):  # its mended line looks the same
        return f"{shown} has a hidden {unicodedata.name(unseen[0]).lower()}, which can't be read"
    return f"{shown} can't be read"


def _fault_of_the_fences(header: LooseHeader) -> str:
    if header.lines[header.start].rstrip() != "---":
        return f"line {header.start + 1}, {quoted(header.lines[header.start])}, is not ---"
    if header.is_closed and header.lines[header.end - 1].rstrip() not in ("---", "..."):
        return f"line {header.end}, {quoted(header.lines[header.end - 1])}, is not ---"
    return "its header has a stray line" if header.is_closed else "no line --- ends its header"


def _stands_above(above: list[str]) -> str:
    index, line = next((pair for pair in enumerate(above) if pair[1].strip()), (0, ""))
    if not line:
        return "its first line is blank, and a header must begin there"
    return f"line {index + 1}, {quoted(line.strip())}, stands above its header"


def _clear(above: list[str], *, is_first: bool) -> str:
    span = _span(0, len(above))
    step = f"move {span} into the text, below the header" if "".join(above).strip() else ""
    step = step or f"delete {span}"
    return f"{step.capitalize()}." if is_first else f"Then {step}."


def _edit(typed: list[str], wanted: list[str], start: int) -> str:
    """The one change that covers all that differs. `start` is the index of the first typed line."""
    same = _lines_in_common(typed, wanted)
    typed, wanted, start = typed[same:], wanted[same:], start + same
    same = _lines_in_common(typed[::-1], wanted[::-1])
    typed, wanted = typed[: len(typed) - same], wanted[: len(wanted) - same]
    shown = " ".join(f"`{line}`" for line in wanted if line)
    lines = "the line" if len(wanted) == 1 else "these lines"
    if not typed:
        return f"{f'Below line {start}' if start else 'At the very top'}, add {lines} {shown}."
    if not wanted:
        return f"Delete {_span(start, len(typed))}."
    return f"Replace {_span(start, len(typed))} with {lines} {shown}."


def _lines_in_common(one: list[str], other: list[str]) -> int:
    """How many lines the two begin with that are the same."""
    return [*map(str.__eq__, one, other), False].index(False)


def _span(start: int, count: int) -> str:
    return f"line {start + 1}" if count == 1 else f"lines {start + 1} to {start + count}"


def whole_header(header: LooseHeader) -> str:
    """The fix for a YAML header whose fault we can't tell."""
    own = [each for each in header.entries if each.name in ("title", "date")]
    lines = " ".join(f"`{line}`" for each in own for line in each.lines)
    begin = f"Begin the file with these lines, and then a blank one: `---` {lines} `---`."
    return f"{begin} Add the other keys again one by one."

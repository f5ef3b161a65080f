"""From options as typed to `Settings`, with every fault named at once."""

import os
import posixpath
import re
import reprlib
from collections.abc import Collection, Iterable, Mapping
from datetime import UTC, datetime
from difflib import get_close_matches
from typing import Any
from zoneinfo import ZoneInfo

import msgspec

from newssitemap.errors import BadValue
from newssitemap.findings import BUILD_LEVELS, Finding, new_finding, with_build_level
from newssitemap.pages.tree import is_selector
from newssitemap.phrasing import quoted
from newssitemap.rules.format import FIELDS
from newssitemap.rules.languages import read_language
from newssitemap.rules.text import plain_text
from newssitemap.settings.model import SettingNames, Settings, as_list, patterns

MAX_NAME_LENGTH = 1000
INDEXNOW_KEY = re.compile("[A-Za-z0-9-]{8,128}")

# How a value is refused: by us, or by the library that reads a zone, a pattern or a type.
_REFUSALS = (BadValue, ValueError, KeyError, OSError, re.error, msgspec.MsgspecError)
_CODES_TO_SET = [code for code in BUILD_LEVELS if code not in ("bad-setting", "embargo-leak")]
_A_DAY = datetime(2026, 11, 23, tzinfo=UTC)
_TEXT_THAT_YAML_MAY_CHANGE = (
    "language",
    "language_map",
    "publication_name",
    "include_terms",
    "exclude_terms",
    "indexnow_key",
)


def check_settings(options: Mapping[str, object], prefix: str = "") -> list[Finding]:
    """The faults that `build` would find in these options, for an adapter that can stop early."""
    return read_settings(options, prefix)[1]


def read_settings(options: Mapping[str, object], prefix: str) -> tuple[Settings, list[Finding]]:
    """A setting with a fault keeps its default."""
    names = {SettingNames(prefix).ours(name): name for name in Settings.__struct_fields__}
    values: dict[str, Any] = {}
    findings = []
    for typed, value in options.items():
        if typed not in names:
            fix = f"Did you mean {_nearest(str(typed), names)}?"
            findings.append(new_finding("unknown-setting", "no such setting", fix, str(typed)))
        elif value is not None:
            try:
                values[names[typed]] = _read(names[typed], value)
            except _REFUSALS as error:
                problem = str(error) if isinstance(error, BadValue) else f"{_shown(value)} is wrong"
                wanted = Settings.__annotations__[names[typed]].__metadata__[-1].description
                findings.append(new_finding("bad-setting", problem, f"Give {wanted}.", typed))
    settings = Settings(**values)
    levels = settings.finding_levels
    return settings, [with_build_level(each, levels) for each in findings if settings.enabled]


def _shown(value: object) -> str:
    try:
        return quoted(value) if isinstance(value, str) else reprlib.repr(value)
    except ValueError:  # a number too long for `str`
        return "its value"


def _nearest(word: str, known: Iterable[str]) -> str:
    by_lower = {name.lower(): name for name in known}
    return by_lower[get_close_matches(word.lower(), by_lower, n=1, cutoff=0)[0]]


def _read(name: str, value: object) -> object:
    if name in _TEXT_THAT_YAML_MAY_CHANGE:
        value = _as_typed(value, norwegian=name.startswith("language"))
    elif isinstance(value, os.PathLike):
        value = os.fspath(value)
    elif name == "robots_meta" and value != "asked":
        value = msgspec.convert(value, bool, strict=False)
    # Lax, since a value from the environment or the command line is text.
    return _checked(name, msgspec.convert(value, Settings.__annotations__[name], strict=False))


def _as_typed(value: object, *, norwegian: bool) -> object:
    """Text where YAML made a number of a name, or False of the language code `no`."""

    def text(item: object, norwegian: bool) -> object:
        if item is False and norwegian:
            return "no"
        return str(item) if type(item) is int else item

    if isinstance(value, Mapping):
        return {text(key, True): text(item, norwegian) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [text(item, norwegian) for item in value]
    return text(value, norwegian)


def _checked(name: str, value: Any) -> object:
    """What a setting's type can't say. Raises one of `_REFUSALS`."""
    match name:
        case "publication_name":
            names = [value] if isinstance(value, str) else value.values()
            _require(all(len(each) <= MAX_NAME_LENGTH and plain_text(each) for each in names))
        case "language_map":
            for code in value.values():
                _require(read_language(code), f"{quoted(code)} is not a language code")
        case "timezone":
            ZoneInfo(value)
        case "date_format":
            _require("%Z" not in value)  # which is read by the machine's zone, then thrown away
            _require(datetime.strptime(_A_DAY.strftime(value), value).date() == _A_DAY.date())
        case "include" | "exclude":
            patterns(as_list(value))
        case "defaults":
            patterns(value)
            for key, items in (pair for meta in value.values() for pair in meta.items()):
                has_a_flag = isinstance(items, list) and bool in map(type, items)
                problem = f"{key} holds a word such as ON or NO that needs quotes in YAML"
                _require(not has_a_flag, problem)
        case "fields":
            for field, keys in value.items():
                _require_one_of(FIELDS, field, "a field")
                is_optional = field not in ("date", "title")
                _require(is_optional or as_list(keys), f"{field} can't be turned off")
        case "selectors":
            for selector in value.values():
                _require(is_selector(selector), f"{quoted(selector)} is not a CSS selector")
        case "finding_levels":
            for code in value:
                _require_one_of(_CODES_TO_SET, code, "a code to set")
        case "filename":
            return _filename(value)
        case "indexnow_key":  # an empty one is none, as a CI secret that is not set gives it
            _require(not value.strip() or INDEXNOW_KEY.fullmatch(value.strip()))
            return value.strip() or None
        case "robots_txt" | "report_dir":
            _require(value not in (True, ""))
            return False if str(value).lower() == "false" else value
    return value


def _filename(value: str) -> str:
    path = posixpath.normpath(value)
    _require(path.lower() != "robots.txt", "robots.txt is the crawlers' own file")
    _require(not f"{path}/".startswith(("/", "../")))
    _require(value.strip() and path != "." and not value.endswith(("/", ".gz")))
    _require(path.isprintable() and not re.search(r"[\\:]", path))
    return path


def _require(condition: object, problem: str = "") -> None:
    if not condition:
        raise BadValue(problem) if problem else ValueError


def _require_one_of(known: Collection[str], word: str, kind: str) -> None:
    if word not in known:
        raise BadValue(f"{quoted(word)} is not {kind}, but {_nearest(word, known)} is")

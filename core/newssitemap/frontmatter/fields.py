"""Each field's value, from what was typed: the dates, title, names, place and Google's words."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from datetime import date
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from newssitemap.errors import BadValue, Fault, TooLarge
from newssitemap.findings import Finding, Note, new_finding
from newssitemap.frontmatter import values
from newssitemap.frontmatter.lookup import FrontMatter, Given, layer
from newssitemap.frontmatter.values import COMMAS, SEMICOLONS, leaves, one_text
from newssitemap.phrasing import quoted
from newssitemap.rules import format
from newssitemap.rules.dates import DAY, EASTMOST, GRACE, DateStyle, Moment, read_date
from newssitemap.rules.text import as_headline

MAX_TITLE_LENGTH = 1000
MAX_MARKUP_LENGTH = 20 * MAX_TITLE_LENGTH  # Typogrify wraps single words in spans

_COMMA, _SEMICOLON = re.compile(f"[{COMMAS}]"), re.compile(f"[{SEMICOLONS}]")

_ONE_NAME_A_LINE = ("author", "category", "section")
_ORGANIZATION = ("organization", "organisation")
_AUTHORS_PART = re.compile(
    r"""(?:^|[-{,]) *+["']?(name|type|url)["']?: *("[^"]*"|[^,{}\n]*)""", re.M
)
_ROUND_A_NAME = re.compile(r"^[Bb]y |\s*<[^<>\s]+@[^<>\s]+>$")

_PLACES_PARTS = ("city", "state", "province", "region", "country")
_NAMED_PART = re.compile(r"""["']?(\w+)["']? ?: ?(.*)""")
_WRAPPED_LINE = re.compile(f"(?<=[{COMMAS}])\n")
_BETWEEN_PARTS = re.compile(f"[{COMMAS}{SEMICOLONS}]")

_OPEN_ACCESS = ("open", "free", "public")

Place = tuple[str, ...]
"""Smallest part first."""


class UnreadableDate(msgspec.Struct, frozen=True):
    finding: Finding
    typed: str


def read_published(front: FrontMatter, style: DateStyle) -> Moment | UnreadableDate | None:
    """A date that the generator made up is the answer only where there is no other."""
    guess = None
    for given in front.all("date"):
        if isinstance(given.raw, Moment):
            if not given.raw.guessed:
                return given.raw
            guess = given.raw
            continue
        if not isinstance(given.raw, (str, date)) and given.inner("created").raw is not None:
            given = given.inner("created")
        try:
            return _moment(given, style)
        except TooLarge as error:
            message = f"{given.key} {error}, so it is not listed"
            return UnreadableDate(new_finding("bad-date", message, "Give one date."), "")
        except BadValue as error:
            typed = " ".join(leaves(given.value()))
            message = f"{given.key} {quoted(typed)} {error}, so it is not listed"
            return UnreadableDate(new_finding("bad-date", message, error.fix), typed)
    return guess


def read_updated(
    front: FrontMatter, published: Moment, style: DateStyle, now: float, note: Note
) -> Moment | None:
    for given in front.all("updated"):
        try:
            if not (moment := _moment(given, style)).guessed:
                return _plausible_update(moment, published, style, now)
        except TooLarge as error:
            note(given.too_large(error))
            break
        except BadValue as error:
            message = f"{given.key} {quoted(one_text(given.value()))} {error}, and was left out"
            note(new_finding("bad-updated", message, error.fix))
            break
    return None


def read_time_of_change(front: FrontMatter, style: DateStyle) -> Moment | None:
    """As it is given, plausible or not."""
    with suppress(BadValue):
        moments = (_moment(given, style) for given in front.all("updated"))
        return next((each for each in moments if not each.guessed), None)
    return None


def first_instant(moment: Moment, style: DateStyle) -> float:
    """With no zone set, a date alone has come once that day has begun anywhere."""
    return moment.instant - (EASTMOST if moment.alone and not style.zone else 0)


def _plausible_update(updated: Moment, published: Moment, style: DateStyle, now: float) -> Moment:
    fix = "Give the time of the last correction, or remove it."
    # A date alone stands for its whole day.
    last_instant = updated.instant + (DAY - 1 if updated.alone else 0)
    same_day = (updated.alone or published.alone) and updated.at.date() >= published.at.date()
    if last_instant < published.instant and not same_day:
        raise BadValue(f"is before the article's date, {published}", fix)
    if first_instant(updated, style) > max(now + GRACE, published.instant):
        raise BadValue("is still ahead", fix)
    return updated


def _moment(given: Given, style: DateStyle) -> Moment:
    if isinstance(given.raw, Moment):
        return given.raw
    value = given.value()
    return read_date(value if isinstance(value, date) else one_text(value), style)


def typed_title(given: Given) -> str:
    try:
        return " ".join(leaves(given.value(MAX_MARKUP_LENGTH)))
    except TooLarge as error:
        raise _overlong(error.problem) from None


def read_title(markup: str, publications: Collection[str]) -> str:
    title = as_headline(markup, publications)
    if not title:
        problem = f"title {quoted(markup)} has no text" if markup else "no title and no heading"
        raise Fault("bad-title", f"{problem}, so it is not listed", "Give it a title.")
    if len(title) > MAX_TITLE_LENGTH:
        raise _overlong(f"{quoted(title)} is over {MAX_TITLE_LENGTH:,} characters")
    return title


def _overlong(problem: str) -> Fault:
    fix = "Shorten it, or give a news_title."
    return Fault("bad-title", f"title {problem}, so it is not listed", fix)


def read_names(key: str, value: object) -> list[str]:
    """Text under a plural key is a list, as in Pelican: by semicolons if any, else by commas."""
    names = []
    for line in values.lines(value):
        if (items := values.bracketed_items(line)) is not None:
            names += items
        elif isinstance(value, str) and not key.endswith(_ONE_NAME_A_LINE):
            separator = _SEMICOLON if _SEMICOLON.search(line) else _COMMA
            names += separator.split(values.unquoted(line))
        else:
            names.append(line)
    return values.distinct(filter(None, map(values.unquoted, names)))


class Author(msgspec.Struct, frozen=True):
    name: str
    url: str | None
    is_organization: bool


def read_authors(key: str, value: object) -> list[Author]:
    """Each `url` is as it was typed."""
    authors: dict[str, Author] = {}
    for member in _with_mappings(values.members(value)):
        if isinstance(member, Mapping):
            parts = layer(member)
            names, link = [one_text(parts.get("name"))], str(parts.get("url") or "").strip()
            kind = one_text(parts.get("type")).lower()
        else:
            names, link, kind = read_names(key, member if member is value else [member]), "", ""
        for name in filter(None, (_ROUND_A_NAME.sub("", name) for name in names)):
            authors.setdefault(name.casefold(), Author(name, link, kind in _ORGANIZATION))
    return list(authors.values())


def _with_mappings(members: list[object]) -> list[object]:
    """A Markdown header hands over a mapping as text: on one line, or with a line for each key."""
    found: list[object] = []
    mapping: dict[str, str] = {}
    for member in members:
        parts = _AUTHORS_PART.findall(member) if isinstance(member, str) else []
        found += [] if parts else [member]
        for key, text in parts:
            if not mapping or key in mapping:
                found.append(mapping := {})
            mapping[key] = values.unquoted(text)
    return found


def read_place(value: object, note: Note) -> Place:
    if value is None:
        return ()
    given = values.members(value)
    if all(isinstance(member, Mapping) for member in given) and len(values.leaves(given[0])) > 1:
        places = _tidied(_from_parts(values.lines(member)) for member in given)
    else:
        places = _from_text("\n".join(leaves(value)))
    if not places and (text := ", ".join(values.items(value))):
        message = (
            f"place {quoted(text)} has none of the keys {', '.join(_PLACES_PARTS)} and was left out"
        )
        note(new_finding("bad-place", message, "Write it as text: Paris, France."))
    if len(places) > 1:
        first = ", ".join(places[0])
        message = f"there are {len(places)} places, so only {quoted(first)} was written"
        fix = "Write one place as text, without brackets: Paris, France."
        note(new_finding("too-many-places", message, fix))
    return places[0] if places else ()


@lru_cache(maxsize=1024)  # an archive has many stories of each place
def _from_text(text: str) -> tuple[Place, ...]:
    places: list[str] = []
    for line in _WRAPPED_LINE.sub(" ", "\n".join(values.lines(text))).splitlines():
        places += values.bracketed_items(line) or map(str.strip, _SEMICOLON.split(line))
    # Markdown headers hand over a mapping as lines of text. A repeated key means two places.
    if all(map(_NAMED_PART.fullmatch, places)):
        keys = {place.partition(":")[0].lower() for place in places}
        is_one = len(keys) == len(places)
        return _tidied(map(_from_parts, [places] if is_one else ([place] for place in places)))
    return _tidied(_from_parts([place]) or place for place in places)


def _from_parts(lines: list[str]) -> str:
    named = {part[1].lower(): part[2] for part in map(_NAMED_PART.fullmatch, lines) if part}
    return ", ".join(values.unquoted(named[key]) for key in _PLACES_PARTS if key in named)


def _tidied(places: Iterable[str]) -> tuple[Place, ...]:
    """Each place once. A part of one may repeat, as in New York, New York."""
    parts = (_BETWEEN_PARTS.split(values.unquoted(place)) for place in places)
    texts = (",".join(filter(None, map(values.unquoted, each))) for each in parts)
    return tuple(tuple(text.split(",")) for text in values.distinct(texts) if text)


def read_tickers(value: object, note: Note, *, strict: bool) -> tuple[str, ...]:
    tickers = []
    for ticker in values.distinct(map(_spelled_ticker, values.items(value))):
        if fault := format.ticker_fault(ticker, strict=strict):
            note(_left_out(fault))
        else:
            tickers.append(ticker)
    if fault := format.ticker_count_fault(tickers, strict=strict):
        note(replace(fault, message=f"{fault.message}, so the first were kept"))
        return tuple(tickers[: format.MAX_TICKERS])
    return tuple(tickers)


def read_genres(value: object, note: Note) -> tuple[str, ...]:
    genres = []
    for word in values.items(value):
        if genre := format.spelled_as_in(format.GENRES, word):
            genres.append(genre)
        else:
            note(_left_out(format.genre_fault(word)))
    return tuple(values.distinct(genres))


def read_access(value: object, note: Note) -> str:
    if not (word := values.one_text(value)):
        return ""
    access = format.spelled_as_in(format.ACCESS, word)
    if not access and not format.spelled_as_in(_OPEN_ACCESS, word):
        note(_left_out(format.access_fault(word)))
    return access or ""


@lru_cache(maxsize=1024)
def _spelled_ticker(item: str) -> str:
    return ":".join(map(str.strip, unicodedata.normalize("NFKC", item).split(":"))).upper()


def _left_out(fault: Finding) -> Finding:
    return replace(fault, message=f"{fault.message} and was left out")

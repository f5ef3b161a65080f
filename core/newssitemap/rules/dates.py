"""Dates: how they are read, written and compared, and the window in which a story is news.

Instants are POSIX seconds, so that no change of the clocks can skew them.
"""

import math
import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cached_property, partial
from zoneinfo import ZoneInfo

import msgspec

from newssitemap.errors import BadValue
from newssitemap.rules.text import ascii_digits

HOUR = 3600
DAY = 24 * HOUR
USUAL_LEAD = 5 * 60
"""A story dated 10:00 is often pushed at 09:58."""
GRACE = HOUR
"""How far ahead a date may lie before it is surely no clock's error."""
EASTMOST = 14 * HOUR
WESTMOST = 12 * HOUR
"""How long before and after UTC a day begins somewhere on earth."""

SAME_WITHIN_SECONDS = 60

FIRST_YEAR = 1900
"""An earlier one is a slip, or in another calendar."""

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_FIRST_INSTANT = datetime(1, 1, 1, tzinfo=UTC).timestamp()
_LAST_INSTANT = datetime(9999, 12, 31, tzinfo=UTC).timestamp()
_W3C = re.compile(
    r"(?a)\d{4}-\d\d-\d\d(T([01]\d|2[0-3]):\d\d(:\d\d(\.\d+)?)?"
    r"(Z|[+-]((0\d|1[0-3]):[0-5]\d|14:00)))?"
)

# Not `calendar.month_name`, which is in the language of the site's locale.
MONTHS = re.findall(
    r"\w+", "January February March April May June July August September October November December"
)

MAX_DATE_LENGTH = 200
_USUAL_FIX = "Write it like {today} or {now}."

# What these most often mean. They serve for the example in a fix, and never to read a date.
_USUAL_OFFSETS = {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8}
_USUAL_OFFSETS |= {"PDT": -7, "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "JST": 9}

_ISO = re.compile(
    r"(\d{4}-?\d\d-?\d\d|\d{4}-?W\d\d-?\d)(?:[T ](\d.*)| ?(Z|[+-]\d\d:\d\d))?", re.ASCII
)
_WHOLE_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_DOTTED = re.compile(r"(?<![\d.])\d\d?\. ?\d\d?\. ?\d{4}")
_DAY_AND_CLOCK = re.compile(r"(.*?\d)[ ,]+(\d\d?:\d\d.*)")
# A Hijri year counts only before a month, since 1430 may be a time.
_YEAR = re.compile(r"(?<![\d+])(?<!:\d\d-)(1[5-9]\d\d|2\d{3}|1[34]\d\d(?=[-/.]\d))(?:\d{4})?(?!\d)")
# dateutil fills gaps from a default, so two that differ everywhere show what was not given.
_DEFAULTS = datetime(2000, 1, 1, 0), datetime(2004, 3, 20, 1)

_BUDDHIST_LEAD = 543
_HIJRI_YEARS = range(1300, 1500)
_HIJRA = datetime(622, 7, 19, tzinfo=UTC).timestamp()
_HIJRI_YEAR = 354.3667 * DAY
_NOWRUZ = 79 * DAY  # into the Gregorian year
_SLACK = 3 * DAY  # a year's first day depends on a sighting, or on the equinox


# A site has thousands, and none is part of a cycle, so the garbage collector may ignore them.
class Moment(msgspec.Struct, frozen=True, gc=False):
    """A date as understood. An adapter puts one in `Article.dates` for a date of the host's."""

    at: datetime
    """With a zone; for a date alone, the start of that day."""
    alone: bool = False
    """The author gave no time."""
    local: bool = False
    """The author gave no offset, so the zone is the site's."""
    guessed: bool = False
    """The author gave nothing: it comes from a file time, git or a default."""

    @property
    def instant(self) -> float:
        return self.at.timestamp() // 1

    def __str__(self) -> str:
        """The W3C form."""
        if self.alone:
            return self.at.date().isoformat()
        text = self.at.isoformat("T", "seconds")
        if text.endswith("+00:00"):
            return f"{text[:-6]}Z"
        # W3C has no place for an offset with seconds, or for one past 14 hours.
        offset = text[20:]
        return text if len(offset) == 5 and offset <= "14:00" else w3c(self.instant)


def read_w3c(text: str) -> Moment | None:
    """A date in one of the four forms that Google takes. A date alone starts at midnight UTC."""
    if not (form := _W3C.fullmatch(text)):
        return None
    try:
        at = datetime.fromisoformat(text)
    except ValueError:
        return None
    if at.year < FIRST_YEAR:
        return None
    return Moment(at) if form[1] else Moment(at.replace(tzinfo=UTC), alone=True)


def utc(instant: float) -> datetime:
    return _EPOCH + timedelta(seconds=min(max(instant, _FIRST_INSTANT), _LAST_INSTANT))


def zone_or_utc(name: str) -> tzinfo:
    """The report of a build that stopped may have a wrong name."""
    with suppress(KeyError, ValueError, OSError):
        return ZoneInfo(name)
    return UTC


def w3c(instant: float) -> str:
    return str(Moment(utc(instant)))


def with_examples(fix: str, now: float, zone: tzinfo) -> str:
    """Fill in `{now}` and `{today}`. An example gets pasted, so it is of the build's own time."""
    if "{" not in fix:
        return fix
    at = utc(now // 60 * 60).astimezone(zone)
    return fix.replace("{now}", str(Moment(at))).replace("{today}", at.date().isoformat())


def with_blanks(fix: str) -> str:
    """For a story that may lie ahead. An example of the present would release it, once pasted."""
    return fix.replace("{now}", "YYYY-MM-DD HH:MM:SS").replace("{today}", "YYYY-MM-DD")


class Window(msgspec.Struct, frozen=True, dict=True):
    now: float
    hours: float
    early: float = USUAL_LEAD
    """How many seconds before its date an article may be listed."""

    @cached_property
    def start(self) -> float:
        return self.now - self.hours * HOUR

    @cached_property
    def months(self) -> set[tuple[int, int]]:
        """The year and month at each of its ends, in any zone."""
        return {(at.year, at.month) for at in map(utc, (self.start - DAY, self.now + 2 * DAY))}

    def expiry(self, instant: float) -> float:
        return instant + self.hours * HOUR

    def holds(self, instant: float) -> bool:
        return self.start <= instant <= self.now + GRACE

    def expired_everywhere(self, moment: Moment) -> bool:
        """For readers of a sitemap, who can't know the zone of a date alone."""
        return moment.instant + (WESTMOST if moment.alone else 0) < self.start

    def fresh_everywhere(self, moment: Moment) -> bool:
        return moment.instant - (EASTMOST if moment.alone else 0) >= self.start

    def future_everywhere(self, moment: Moment) -> bool:
        return moment.instant - (EASTMOST if moment.alone else 0) > self.now + GRACE


def read_instant(text: str) -> datetime:
    """An ISO 8601 instant, in UTC unless it has an offset."""
    at = datetime.fromisoformat(text.strip())
    if at.year < _EPOCH.year:
        raise ValueError(text)
    return at if at.tzinfo else at.replace(tzinfo=UTC)


class DateStyle(msgspec.Struct, frozen=True):
    """How a site's authors write dates."""

    zone: tzinfo | None
    """For those without an offset; UTC stands in where the site has none."""
    pattern: str | None = None
    pattern_setting: str = "date_format"
    """What the site's users call the setting for `pattern`."""
    language: str = "en"
    """The article's. In any other than English, the day comes first in `10.03.2026`."""


def read_date(value: str | date, style: DateStyle) -> Moment:
    """A date as people write it. Nothing is guessed: what is unclear raises `BadValue`."""
    zone, pattern = style.zone or UTC, style.pattern
    if isinstance(value, datetime):
        return _moment(value, zone, alone=False)
    if isinstance(value, date):
        return _moment(datetime.combine(value, time()), zone, alone=True)
    if len(value) > MAX_DATE_LENGTH:
        raise BadValue("is too long for a date", _USUAL_FIX)
    text = ascii_digits(value)
    if pattern:
        with suppress(ValueError):
            alone = not re.search("%[HIcXTR]", pattern)
            return _moment(datetime.strptime(text, pattern), zone, alone=alone)
        if parts := _DAY_AND_CLOCK.fullmatch(text):  # some of a site's dates have a time too
            with suppress(ValueError):
                text = f"{datetime.strptime(parts[1], pattern).date()} {parts[2]}"
    text = re.sub("[−‐–]", "-", unicodedata.normalize("NFKC", text)).upper()
    at, alone = _iso(text) or _in_words(text, style)
    return _moment(at, zone, alone=alone)


def is_iso(text: str) -> bool:
    return bool(_iso(text.strip().upper()))


def latest_year(text: str) -> int | None:
    """The last year that an unreadable date shows."""
    return max(map(int, _YEAR.findall(ascii_digits(text))), default=None)


def has_day_and_month_first(text: str) -> bool:
    """As `10/03/2026` has, in one order or the other."""
    return bool(re.match(r"\s*\d\d?[-/. ]+\d\d?[-/. ]+\d\d", text))


def latest_meaning(text: str, now: float) -> float:
    """The last instant that a refused date may stand for, in any order and zone.

    Where not even that can be told, it may stand for any.
    """
    from dateutil import parser

    end_of_today = utc(now).replace(hour=23, minute=59, second=59, tzinfo=None)
    text, readings = ascii_digits(text[:MAX_DATE_LENGTH]), []
    for dayfirst in (False,) if re.match(r"\W*\d{4}", text) else (False, True):
        with suppress(ValueError, ArithmeticError):
            at = parser.parse(
                text.strip("\"' "), default=end_of_today, dayfirst=dayfirst, tzinfos=or_westmost
            )
            readings.append(at.timestamp())
    return max(readings, default=math.inf)


def or_westmost(_name: str | None, offset: int | None) -> int:
    """For dateutil's `tzinfos`: with no clear zone, the one in which a time comes last."""
    return -WESTMOST if offset is None else offset


def _moment(at: datetime, zone: tzinfo, *, alone: bool) -> Moment:
    local = not at.tzinfo
    return Moment(datetime.combine(at, at.time(), zone) if local else at, alone, local)


def _iso(text: str) -> tuple[datetime, bool] | None:
    if parts := _ISO.fullmatch(text):
        day, clock, offset = parts.groups("")
        with suppress(ValueError):
            return datetime.fromisoformat(f"{day}T{clock or '00:00'}{offset}"), not clock
    return None


def _in_words(text: str, style: DateStyle) -> tuple[datetime, bool]:
    from dateutil import parser

    text = re.sub(r"(?<=[+-]\d{4}) \(.*\)$", "", text)  # RFC 2822 allows "+0100 (CET)"
    text = re.sub(r"(?<![A-Z])(GMT|UTC) ?(?=[+-]\d)", " ", text)  # dateutil reverses GMT+2
    year_first = bool(re.match(r"\d{4}", text))
    zone = partial(_zone, text)
    try:
        one, other = (parser.parse(text, default=day, tzinfos=zone) for day in _DEFAULTS)
        swapped = parser.parse(text, default=_DEFAULTS[0], tzinfos=zone, dayfirst=not year_first)
    except (ValueError, ArithmeticError):
        raise BadValue("is not a date that can be read", _USUAL_FIX) from None
    if one.date() != other.date():
        raise BadValue(f"lacks {missing_parts(text)}", f"Add {missing_parts(text)}.")
    if f"{one.year:04}" not in text:
        raise BadValue("lacks a four-digit year", "Write its year in full.")
    is_day_first = style.language != "en" and _DOTTED.search(text)
    if swapped.date() != one.date() and not is_day_first:
        fix = f"Write it as {one.date()} or {swapped.date()}, or set {style.pattern_setting}"
        raise BadValue("could have its day or its month first", f"{fix}{_pattern_for(text)}.")
    return swapped, one.hour != other.hour


def _pattern_for(text: str) -> str:
    """The end of a sentence that shows a `strptime` pattern for its day, if one reads it."""
    if parts := _DAY_AND_CLOCK.fullmatch(text):
        text = parts[1]
    pattern = re.sub(r"\d\d?(\D+)\d\d?(\D+)\d{4}", r"%d\1%m\2%Y", text, count=1)
    try:
        datetime.strptime(text, pattern)
    except (ValueError, re.error):
        return " to a strptime pattern"
    other = pattern.replace("%d", "%_").replace("%m", "%d").replace("%_", "%m")
    return f' to "{pattern}" where the day comes first, or to "{other}"'


def date_if_readable(text: str, style: DateStyle) -> Moment | None:
    try:
        return read_date(text, style) if text else None
    except BadValue:
        return None


def instant_of(text: str, style: DateStyle) -> float:
    """For putting dates in order. One that can't be read comes after all others."""
    return moment.instant if (moment := date_if_readable(text, style)) else math.inf


def _zone(text: str, name: str | None, offset: int | None) -> tzinfo | None:
    if name not in (None, "UTC", "GMT", "Z"):
        example = own_time(text) if name in _USUAL_OFFSETS else ""
        fix = f"Write the offset from UTC in place of {name}, as in {example or '+05:30'}."
        raise BadValue(f"has the zone abbreviation {name}, which differs by country", fix)
    if offset is None:
        return UTC if name else None
    return timezone(timedelta(seconds=offset))


def own_time(text: str) -> str:
    """A refused date in the form that every generator takes. Empty where its meaning is unclear."""

    def as_offset(word: re.Match[str]) -> str:
        hours = _USUAL_OFFSETS.get(word[0].upper())
        return word[0] if hours is None else f"{hours:+03}00"

    if not (moment := date_if_readable(re.sub("[A-Za-z]+", as_offset, text), DateStyle(None))):
        return ""
    return str(moment).replace("T", " ").removesuffix("Z") if moment.local else str(moment)


def missing_parts(text: str) -> str:
    """Such as "its year". Empty for a whole date, and for text that is no date."""
    if not text or _WHOLE_DAY.match(text):
        return ""

    from dateutil import parser

    try:
        one, other = (parser.parse(text, default=day, ignoretz=True) for day in _DEFAULTS)
    except (ValueError, ArithmeticError):
        return ""
    parts = (
        part for part in ("day", "month", "year") if getattr(one, part) != getattr(other, part)
    )
    return " and ".join(f"its {part}" for part in parts)


def is_foreign_year(year: int, now: float) -> bool:
    """Whether no news can have this Gregorian year, though it may in another calendar."""
    if year < FIRST_YEAR + _BUDDHIST_LEAD:
        return year < FIRST_YEAR
    return year <= utc(now).year + _BUDDHIST_LEAD + 1


def may_be_of_another_calendar(year: int) -> bool:
    """Of a year that no news can have. Any other, such as 206, is a slip."""
    return year in _HIJRI_YEARS or year >= FIRST_YEAR + _BUDDHIST_LEAD


def calendar_with_year(year: int, now: float) -> str | None:
    """The other calendar in which this is the present year."""
    for instant in (now - _SLACK, now + _SLACK):
        calendars = {
            utc(instant - _NOWRUZ).year - 621: "Solar Hijri",
            int((instant - _HIJRA) / _HIJRI_YEAR) + 1: "Hijri",
            utc(instant).year + _BUDDHIST_LEAD: "Buddhist",
        }
        if year in calendars:
            return calendars[year]
    return None


def is_earlier(one: Moment, other: Moment) -> bool:
    return one.instant < other.instant and not may_agree(one, other)


def may_agree(one: Moment, other: Moment) -> bool:
    if one.alone and other.alone:
        return one.at.date() == other.at.date()
    (first, last), (others_first, others_last) = _span(one), _span(other)
    return max(first, others_first) - min(last, others_last) <= SAME_WITHIN_SECONDS


def _span(moment: Moment) -> tuple[float, float]:
    """The instants that it may mean."""
    if not (moment.alone or moment.local):
        return moment.instant, moment.instant
    return moment.instant - EASTMOST, moment.instant + WESTMOST + (DAY if moment.alone else 0)

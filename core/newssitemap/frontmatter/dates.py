"""Dates as people write them. Nothing is guessed: what is unclear is refused, with the reason."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

import msgspec

from newssitemap.errors import BadValue
from newssitemap.frontmatter.values import one_text
from newssitemap.rules.text import ascii_digits
from newssitemap.rules.time import Moment

MAX_DATE_LENGTH = 200
_USUAL_FIX = "Write it like 2026-03-10 or 2026-03-10T09:30:00+01:00."

_ISO = re.compile(
    r"(\d{4}-?\d\d-?\d\d|\d{4}-?W\d\d-?\d)(?:[T ](\d.*)| ?(Z|[+-]\d\d:\d\d))?", re.ASCII
)
# A Hijri year counts only before a month, since 1430 may be a time.
_YEAR = re.compile(r"(?<![\d+])(?<!:\d\d-)(1[5-9]\d\d|2\d{3}|1[34]\d\d(?=[-/.]\d))(?:\d{4})?(?!\d)")
# dateutil fills gaps from a default, so two that differ everywhere show what was not given.
_DEFAULTS = datetime(2000, 1, 1, 0), datetime(2004, 3, 20, 1)


class DateStyle(msgspec.Struct, frozen=True):
    """How a site's authors write dates."""

    zone: tzinfo | None
    """For those without an offset; UTC stands in where the site has none."""
    pattern: str | None = None


def read_date(value: object, style: DateStyle) -> Moment:
    """Raises `BadValue`."""
    zone, pattern = style.zone or UTC, style.pattern
    if isinstance(value, datetime):
        return _moment(value, zone, alone=False)
    if isinstance(value, date):
        return _moment(datetime.combine(value, time()), zone, alone=True)
    text = one_text(value)
    if len(text) > MAX_DATE_LENGTH:
        raise BadValue("is too long for a date", _USUAL_FIX)
    text = ascii_digits(text)
    if pattern:
        with suppress(ValueError):
            alone = not re.search("%[HIcXTR]", pattern)
            return _moment(datetime.strptime(text, pattern), zone, alone=alone)
    text = re.sub("[−‐–]", "-", unicodedata.normalize("NFKC", text)).upper()
    at, alone = _iso(text) or _english(text)
    return _moment(at, zone, alone=alone)


def latest_year(text: str) -> int | None:
    """The last year that an unreadable date shows."""
    return max(map(int, _YEAR.findall(ascii_digits(text))), default=None)


def _moment(at: datetime, zone: tzinfo, *, alone: bool) -> Moment:
    return Moment(at, alone) if at.tzinfo else Moment(at.replace(tzinfo=zone), alone, local=True)


def _iso(text: str) -> tuple[datetime, bool] | None:
    if parts := _ISO.fullmatch(text):
        day, clock, offset = parts.groups("")
        with suppress(ValueError):
            return datetime.fromisoformat(f"{day}T{clock or '00:00'}{offset}"), not clock
    return None


def _english(text: str) -> tuple[datetime, bool]:
    from dateutil import parser

    text = re.sub(r"(?<=[+-]\d{4}) \(.*\)$", "", text)  # RFC 2822 allows "+0100 (CET)"
    text = re.sub(r"(?<![A-Z])(GMT|UTC) ?(?=[+-]\d)", " ", text)  # dateutil reverses GMT+2
    year_first = bool(re.match(r"\d{4}", text))
    try:
        one, other = (parser.parse(text, default=day, tzinfos=_zone) for day in _DEFAULTS)
        swapped = parser.parse(text, default=_DEFAULTS[0], tzinfos=_zone, dayfirst=not year_first)
    except (ValueError, ArithmeticError):
        raise BadValue("is not a date that can be read", _USUAL_FIX) from None
    if one.date() != other.date() or f"{one.year:04}" not in text:
        raise BadValue("lacks its day, its month or a four-digit year", _USUAL_FIX)
    if swapped.date() != one.date():
        fix = f"Write it as {one.date()} or {swapped.date()}, or set a date format."
        raise BadValue("could have its day or its month first", fix)
    return one, one.hour != other.hour


def _zone(name: str | None, offset: int | None) -> tzinfo | None:
    if name not in (None, "UTC", "GMT", "Z"):
        fix = "Write the offset instead, as in 2026-03-10T09:30:00-05:00."
        raise BadValue(f"has the zone abbreviation {name}, which differs by country", fix)
    if offset is None:
        return UTC if name else None
    return timezone(timedelta(seconds=offset))

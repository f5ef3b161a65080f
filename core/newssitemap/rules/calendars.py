"""Years of other calendars, which every generator takes for Gregorian ones."""

from datetime import UTC, datetime

from newssitemap.rules.time import DAY, FIRST_YEAR, utc

_BUDDHIST_LEAD = 543
_HIJRA = datetime(622, 7, 19, tzinfo=UTC).timestamp()
_HIJRI_YEAR = 354.3667 * DAY
_NOWRUZ = 79 * DAY  # into the Gregorian year
_SLACK = 3 * DAY  # a year's first day depends on a sighting, or on the equinox


def is_foreign_year(year: int, now: float) -> bool:
    """Whether no news can have this Gregorian year, though it may in another calendar."""
    if year < FIRST_YEAR + _BUDDHIST_LEAD:
        return year < FIRST_YEAR
    return year <= utc(now).year + _BUDDHIST_LEAD + 1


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

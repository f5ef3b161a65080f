"""Times as an editor reads them: in words, and in the site's zone."""

import math
from datetime import date, datetime
from zoneinfo import ZoneInfo

from newssitemap.phrasing import counted
from newssitemap.report.model import Row
from newssitemap.rules.time import HOUR, utc


def _local(instant: float, zone: str) -> datetime:
    try:
        return utc(instant).astimezone(ZoneInfo(zone))
    except (KeyError, ValueError, OSError, OverflowError):  # a wrong zone, or the calendar's end
        return utc(instant)


def in_words(instant: float, zone: str) -> str:
    at = _local(instant, zone)
    return f"{at:%H:%M %Z} on {at.day} {at:%B %Y}"


def rebuild_time(instant: float, zone: str) -> str:
    """Rounded up to the minute, so that a build at that time sees the change."""
    return in_words(math.ceil(instant / 60) * 60, zone)


def short_date(row: Row, zone: str) -> str:
    if not row.date or row.instant is None:
        return ""
    if "T" not in row.date:
        day = date.fromisoformat(row.date)
        return f"{day.day} {day:%b %Y}"
    at = _local(row.instant, zone)
    return f"{at.day} {at:%b %Y, %H:%M %Z}"


def from_now(instant: float, now: float) -> str:
    seconds = abs(instant - now)
    if seconds < 2 * HOUR:
        span = counted(round(seconds / 60), "minute")
    else:
        hours = round(seconds / HOUR)
        span = counted(hours, "hour") if hours <= 72 else counted(hours // 24, "day")
    return f"in {span}" if instant >= now else f"{span} ago"

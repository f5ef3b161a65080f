"""The one place where the time is read."""

import os
from datetime import UTC, datetime

import msgspec

from newssitemap.errors import Fault
from newssitemap.phrasing import quoted
from newssitemap.rules.dates import read_instant

CLOCK_VARIABLE = "NEWS_SITEMAP_NOW"


class Clock(msgspec.Struct, frozen=True):
    now: float
    preview: bool


def real_clock() -> Clock:
    return Clock(datetime.now(UTC).timestamp() // 1, preview=False)


def read_clock(given: datetime | None) -> Clock:
    """The time given, in UTC if it has no zone; else the environment's; else the real one."""
    if not given and (text := os.environ.get(CLOCK_VARIABLE)):
        try:
            given = read_instant(text)
        except ValueError:
            message = f"{quoted(text)} is not an ISO 8601 instant"
            fix = "Write it like 2026-03-10T12:00:00Z, or unset it."
            raise Fault("bad-setting", message, fix, CLOCK_VARIABLE) from None
    if not given:
        return real_clock()
    return Clock(given.replace(tzinfo=given.tzinfo or UTC).timestamp() // 1, preview=True)

"""Moments, the clock and the window. Instants are POSIX seconds, so no wall clock can skew them."""

import re
from datetime import UTC, datetime, timedelta

import msgspec

HOUR = 3600
DAY = 24 * HOUR
GRACE = HOUR
"""A story dated 10:00 is pushed at 09:58."""
EASTMOST = 14 * HOUR
WESTMOST = 12 * HOUR
"""How long before and after UTC a day begins somewhere on earth."""

FIRST_YEAR = 1900
"""An earlier one is a slip, or in another calendar."""

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_FIRST_INSTANT = datetime(1, 1, 1, tzinfo=UTC).timestamp()
_LAST_INSTANT = datetime(9999, 12, 31, tzinfo=UTC).timestamp()
_W3C = re.compile(
    r"(?a)\d{4}-\d\d-\d\d(T([01]\d|2[0-3]):\d\d(:\d\d(\.\d+)?)?"
    r"(Z|[+-]((0\d|1[0-3]):[0-5]\d|14:00)))?"
)


class Moment(msgspec.Struct, frozen=True, gc=False):
    """A date as understood. An adapter puts one in `Article.computed` for a date of the host's."""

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
        text = self.at.isoformat(timespec="seconds")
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


def w3c(instant: float) -> str:
    return str(Moment(utc(instant)))


class Window(msgspec.Struct, frozen=True):
    now: float
    hours: float
    early: float = GRACE
    """How many seconds before its date an article may be listed."""

    @property
    def start(self) -> float:
        return self.now - self.hours * HOUR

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

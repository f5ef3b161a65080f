"""When an article was published. Every rule for which date counts, and which is doubted."""

import math
import re
from contextlib import suppress
from datetime import datetime, time
from zoneinfo import ZoneInfo

import msgspec
from msgspec.structs import replace

from newssitemap.errors import Fault
from newssitemap.findings import Finding, ignore, new_finding
from newssitemap.frontmatter.fields import UnreadableDate, read_published
from newssitemap.frontmatter.lookup import FrontMatter
from newssitemap.phrasing import quoted
from newssitemap.records import Article
from newssitemap.rules import dates
from newssitemap.rules.dates import DateStyle, Moment, Window
from newssitemap.sites import SourceRules

GREGORIAN_FIX = "Give the Gregorian date, as date or news_date."

_YEAR = 366 * dates.DAY


class Published(msgspec.Struct, frozen=True):
    moment: Moment | None = None
    """The date that counts. None where the article has none, or none that can be used."""
    latest: float = -math.inf
    """The last instant that its date may mean, usable or not. An embargo lasts until then."""
    fault: Finding | None = None
    """Why a date that may be fresh can't be used."""
    doubt: Finding | None = None
    """Why a date that is not fresh may be a slip, and the story new."""
    year: int | None = None
    """The year that shows an unreadable date to be old, or that is of another calendar."""


_UNDATED = Published()


def settle_date(
    article: Article, front: FrontMatter, rules: SourceRules, typed: str = ""
) -> Published:
    """`front` has the generator's own reading of the key `date`, and `typed` what it read there."""
    window = rules.window
    if isinstance(date := read_published(front, rules.dates), UnreadableDate):
        # The article's language may settle a date such as 10.03.2026. Only then is it looked up.
        with suppress(Fault):
            language = rules.publication.language(front, article.language, ignore)
            date = read_published(front, replace(rules.dates, language=language.code))
    if isinstance(date, UnreadableDate):
        return refused(date, window)
    if not date:
        return _UNDATED
    if typed and date is front.own.get("date"):
        if missing := dates.missing_parts(typed):
            return _partial(date, typed, missing, window)
        if article.embargoed and (unclear := _in_an_unclear_zone(date, typed, front, rules)):
            return unclear
    if date.guessed:
        return _made_up(date, article, front, window)
    if dates.is_foreign_year(year := date.at.year, window.now):
        doubt = _doubtful_year(year, window.now) or _mistyped_year(date, window)
        return Published(date, doubt=doubt, year=year)
    instant = date.instant
    if instant >= window.start and (own := _before_a_renewal(date, article, front, rules)):
        message = f"a plugin dates it {date}, but its source has {own}, so it is not listed"
        fix = "If it is new, correct the date in its source. If not, nothing needs doing."
        return Published(own, own.instant, doubt=new_finding("doubtful-date", message, fix))
    doubt = _likely_slip(date, instant, article, front, window)
    if article.embargoed and instant > window.now + _YEAR and not doubt:
        message = f"its date, {date}, is more than a year ahead, and it is held back until then"
        fix = "Check its year. If the date is right, nothing needs doing."
        doubt = new_finding("doubtful-date", message, fix)
    return Published(date, instant, doubt=doubt)


def refused(date: UnreadableDate, window: Window) -> Published:
    """An unreadable date is a fault only if it may be fresh."""
    year = dates.latest_year(date.typed)
    if year and (doubt := _doubtful_year(year, window.now)):
        return Published(fault=doubt)
    if year and (year < dates.utc(window.start).year or dates.is_foreign_year(year, window.now)):
        return Published(year=year)
    return Published(latest=dates.latest_meaning(date.typed, window.now), fault=date.finding)


def _made_up(date: Moment, article: Article, front: FrontMatter, window: Window) -> Published:
    if not window.holds(date.instant):
        return _UNDATED
    if _is_a_plugins(date, article, front):
        message = f"it has no date of its own, only a plugin's {date}, so it is not listed"
        fix = "If it is a story, give it a date."
        return Published(fault=new_finding("doubtful-date", message, fix))
    message = f"it has no date of its own, only the made-up {date}, so it is not listed"
    return Published(fault=new_finding("guessed-date", message, "Give it a date."))


def _is_a_plugins(date: Moment, article: Article, front: FrontMatter) -> bool:
    """Whether the generator's date for it is not the one that it read in the source."""
    if date is not front.own.get("date") or "date" not in article.meta:
        return False
    read = article.meta["date"]
    if not isinstance(read, datetime):
        return read is None
    return read.replace(tzinfo=read.tzinfo or date.at.tzinfo) != date.at


def _before_a_renewal(
    date: Moment, article: Article, front: FrontMatter, rules: SourceRules
) -> Moment | None:
    """The source's expired date. A plugin that dates by git makes a whole archive look new."""
    read = article.meta.get("date")
    if not (isinstance(read, datetime) and _is_a_plugins(date, article, front)):
        return None
    zone = ZoneInfo(rules.given.timezone) if rules.given.timezone else rules.dates.zone
    own = dates.read_date(read, DateStyle(zone))
    own = replace(own, alone=own.local and read.time() == time())
    return own if own.instant < rules.window.start else None


def _partial(date: Moment, typed: str, missing: str, window: Window) -> Published:
    """The generator took what is missing from the day of the build."""
    if date.instant < window.start:
        return _UNDATED
    message = f"its date, {quoted(typed)}, lacks {missing}, so it is not listed"
    finding = new_finding("guessed-date", message, f"Add {missing}.")
    return Published(latest=date.instant, fault=finding)


def _in_an_unclear_zone(
    date: Moment, typed: str, front: FrontMatter, rules: SourceRules
) -> Published | None:
    """A generator may drop the zone of `8:30 EST`, which would lift an embargo hours early."""
    abbreviation = re.search(r"\b(?!(?:[AP]M|UTC|GMT)$)[A-Z]{2,5}$", typed)
    if not abbreviation or (date.local and abbreviation[0] == date.at.tzname()):
        return None
    read = read_published(front.updated_with({"date": typed}), rules.dates)
    published = refused(read, rules.window) if isinstance(read, UnreadableDate) else None
    return published if published and published.latest > rules.window.now else None


def _mistyped_year(date: Moment, window: Window) -> Finding | None:
    """For a year such as 206, where the day and month are those of a new story."""
    at, days = date.at, (window.start - dates.DAY, window.now + dates.DAY)
    first, last = ((each.month, each.day) for each in map(dates.utc, days))
    day = at.month, at.day
    is_near = first <= day <= last if first <= last else day >= first or day <= last
    if dates.may_be_of_another_calendar(at.year) or not is_near:
        return None
    message = f"its year, {at.year}, can't be a story's, so it is not listed"
    return new_finding("doubtful-date", message, "Correct the year.")


def _doubtful_year(year: int, now: float) -> Finding | None:
    if not (calendar := dates.calendar_with_year(year, now)):
        return None
    message = f"its year, {year}, is this year in the {calendar} calendar, so it is not listed"
    return new_finding("doubtful-date", message, GREGORIAN_FIX)


def _likely_slip(
    date: Moment, instant: float, article: Article, front: FrontMatter, window: Window
) -> Finding | None:
    """For a date that would be fresh with its day and month swapped, or a year earlier."""
    at, is_ahead = date.at, instant > window.now
    if not (is_ahead or (instant < window.start and (at.year, at.day) in window.months)):
        return None

    def if_fresh(**parts: int) -> Moment | None:
        with suppress(ValueError):  # there is no such day
            meant = replace(date, at=at.replace(**parts, tzinfo=at.tzinfo))
            if meant != date and window.start <= meant.instant <= window.now + dates.DAY:
                return meant
        return None

    if meant := if_fresh(day=at.month, month=at.day):
        typed = _typed(article, front)
        # Each month has an old story that would pass for one, so its spelling must allow the slip.
        # So must a held story's, since a message would give that story away.
        if not ((is_ahead and not article.embargoed) or dates.has_day_and_month_first(typed)):
            return None
        problem = f"was read as {at.day} {dates.MONTHS[at.month - 1]}"
    elif is_ahead and (meant := if_fresh(year=at.year - 1)):
        typed, problem = _typed(article, front), "is a year ahead"
    else:
        return None
    message = f"its date, {quoted(typed or str(at.date()))}, {problem}, so it is not listed"
    fix = f"If it is new, write it as {meant}. If the date is right, nothing needs doing."
    return new_finding("doubtful-date", message, fix)


def _typed(article: Article, front: FrontMatter) -> str:
    given = front.first("date")
    if not given:
        return ""
    return given.raw if isinstance(given.raw, str) else article.typed(given.key) or ""

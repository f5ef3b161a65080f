"""Statuses, and those that front matter and the clock decide. This runs on the whole archive."""

from typing import Literal, get_args

import msgspec

from newssitemap.findings import Finding, new_finding
from newssitemap.frontmatter.dates import DateStyle, latest_year
from newssitemap.frontmatter.lookup import FrontMatter
from newssitemap.records import Article
from newssitemap.rules.time import EASTMOST, GRACE, Moment, Window, utc, w3c
from newssitemap.settings.names import SettingNames
from newssitemap.stories.dating import UnreadableDate
from newssitemap.stories.filters import Filters

Status = Literal[
    "draft",
    "opted-out",
    "excluded",
    "undated",
    "expired",
    "future",
    "no-page",
    "noindex",
    "redirect",
    "not-canonical",
    "invalid",
    "listed",
]
STATUSES: tuple[Status, ...] = get_args(Status)
"""In order: a source gets the first that applies."""

_FLAGS_THAT_HOLD_BACK = {"draft": True, "news_sitemap": False, "noindex": True, "private": True}


class LeftOut(msgspec.Struct, frozen=True, gc=False):
    status: Status
    cause: str | None = None
    """What led to the status, where that is more than the status says."""
    findings: tuple[Finding, ...] = ()
    changes: float | None = None
    """When it expired, or falls due."""


def invalid(*findings: Finding) -> LeftOut:
    return LeftOut("invalid", findings=findings)


def left_out_by_rule(
    article: Article, front: FrontMatter, filters: Filters, names: SettingNames
) -> LeftOut | None:
    if article.host_status == "draft":
        return LeftOut("draft", "the site's generator holds it as a draft, or hides it")
    for key, answer in front.flags(_FLAGS_THAT_HOLD_BACK):
        if answer is _FLAGS_THAT_HOLD_BACK[key]:
            cause = f"it has {key}: {answer}".lower()
            return LeftOut("draft" if key == "draft" else "opted-out", cause)
    if setting := filters.excluding_setting(article.source, front):
        return LeftOut("excluded", f"the setting {names.ours(setting)} leaves it out")
    if article.host_status == "invalid":
        cause = "the site's generator could not read it, and said why in its own log"
        return LeftOut("invalid", cause)
    return None


def left_out_for_want_of_a_date(date: Moment | UnreadableDate | None, window: Window) -> LeftOut:
    """For a date that is absent, unreadable or made up. It is a fault only if it may be fresh."""
    if isinstance(date, UnreadableDate):
        year = latest_year(date.typed)
        if year and year < utc(window.start).year:
            return LeftOut("expired", f"its date can't be read, but shows {year}")
        return invalid(date.finding)
    if date and window.holds(date.instant):
        message = f"it has no date of its own, only the made-up {date}, so it is not listed"
        return invalid(new_finding("guessed-date", message, "Give it a date."))
    return LeftOut("undated")


def left_out_by_age(published: Moment, window: Window, style: DateStyle) -> LeftOut | None:
    instant = published.instant
    if instant < window.start:
        return LeftOut("expired", changes=window.expiry(instant))
    in_any_zone = published.alone and published.local and not style.zone
    due = instant - (EASTMOST if in_any_zone else GRACE)
    return LeftOut("future", changes=due) if window.now < due else None


def public_too_early(published: Moment, due: float, now: float, zone_setting: str) -> Finding:
    message = (
        f"its page is public, but its date, {published}, is still ahead, so it is not listed yet"
    )
    fix = f"Rebuild after {w3c(due)}."
    in_utc = published.local and str(published.at.tzinfo).endswith("UTC")
    if in_utc and published.instant - now <= EASTMOST:
        fix = f"If that is local time, set {zone_setting}; if not, rebuild after {w3c(due)}."
    return new_finding("future-date", message, fix)

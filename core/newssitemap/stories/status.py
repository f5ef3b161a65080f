"""Statuses, and those that front matter and the clock decide. This runs on the whole archive."""

from typing import Literal, get_args

import msgspec
from msgspec.structs import replace

from newssitemap.errors import Fault
from newssitemap.findings import Finding, ignore, new_finding
from newssitemap.frontmatter.dates import latest_year
from newssitemap.frontmatter.lookup import FrontMatter
from newssitemap.records import Article
from newssitemap.rules.calendars import calendar_with_year, is_foreign_year
from newssitemap.rules.time import EASTMOST, Moment, Window, utc, w3c
from newssitemap.stories.dating import UnreadableDate
from newssitemap.stories.opting_out import opt_out
from newssitemap.stories.rules import SiteRules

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

IF_MEANT = "If it is meant to stay out, nothing needs doing. If not,"
_GREGORIAN = "Give the Gregorian date, as date or news_date."


class LeftOut(msgspec.Struct, frozen=True, gc=False):
    status: Status
    cause: str | None = None
    """What led to the status; for a coming story, what will still keep it out."""
    fix: str | None = None
    """What to do, where no finding says it."""
    findings: tuple[Finding, ...] = ()
    changes: float | None = None
    """When it expired, or when its own time comes."""

    @property
    def only_for_its_age(self) -> bool:
        return self.status in ("expired", "future") and self.changes is not None


def invalid(*findings: Finding) -> LeftOut:
    return LeftOut("invalid", findings=findings)


def left_out_by_rule(
    article: Article, front: FrontMatter, published: Moment | None, rules: SiteRules
) -> LeftOut | None:
    if article.host_status == "draft":
        usual = "the site's generator holds it as a draft", "When it is ready, publish it there."
        return LeftOut("draft", *(article.reason() or usual))
    if said := opt_out(front):
        return _opted_out(*said, rules)
    if setting := rules.filters.excluding_setting(article.source, front):
        cause = f"the setting {rules.names.ours(setting)} leaves it out"
        return LeftOut("excluded", cause, f"{IF_MEANT} change that setting.")
    if article.host_status == "invalid":
        if remarks := list(article.remarks()):
            return invalid(*remarks)
        usual = "the site's generator could not read it", "Mend what its log says of this file."
        return LeftOut("invalid", *(article.reason() or usual))
    if article.host_status == "undated":
        is_fresh = published and rules.window.holds(published.instant)
        findings = tuple(article.remarks()) if is_fresh else ()
        return replace(_undated(article, front), findings=findings)
    return _held(article, front, published, rules) if article.host_status == "held" else None


def _opted_out(key: str, words: str, rules: SiteRules) -> LeftOut:
    fix = f"{IF_MEANT} take that out of its front matter."
    if key == "noindex" and not rules.robots_meta:
        setting = rules.names.ours("robots_meta")
        fix = f"For Google to drop its page too, turn on {setting}. To list it, remove that line."
    return LeftOut("draft" if key == "draft" else "opted-out", f"it has {words}", fix)


def _undated(article: Article, front: FrontMatter) -> LeftOut:
    key = ".".join(front.paths["date"][1])  # the first is news_date
    fix = f"If it is a story, give its front matter a line like {key}: 2026-03-10T09:30:00+01:00."
    usual = "it has no date of its own, so it is not taken for news", fix
    return LeftOut("undated", *(article.reason() or usual))


def left_out_by_date(
    article: Article, front: FrontMatter, date: Moment | UnreadableDate | None, rules: SiteRules
) -> LeftOut | None:
    if isinstance(date, Moment) and not date.guessed:
        return _left_out_by_age(article, date, rules)
    return _for_a_bad_date(date, rules.window) or _undated(article, front)


def reason_that_counts(
    by_date: LeftOut | None, by_page: LeftOut | None, published: Moment | None, rules: SiteRules
) -> LeftOut | None:
    """A date is not worth a finding on a page that would stay out with any other date."""
    if not (by_date and by_page):
        return by_date or by_page
    if published:
        if by_date.status != "future" or not by_date.only_for_its_age:
            return replace(by_date, findings=())
        # A site that makes `future-date` a warning relies on it to stop every leak.
        leaks = rules.levels.get("future-date") == "warning" and by_page.status != "no-page"
        return _still_kept_out(by_date if leaks else replace(by_date, findings=()), by_page)
    return by_date if by_page.status == "invalid" else by_page


def _still_kept_out(coming: LeftOut, obstacle: LeftOut) -> LeftOut:
    """A story that is not yet due fails no build, but `explain` shows its fault in good time."""
    cause, fix = obstacle.cause, obstacle.fix
    for fault in obstacle.findings[:1]:
        cause, fix = f"{fault.message} ({fault.code})", fault.fix
    return replace(coming, cause=cause, fix=fix)


def _for_a_bad_date(date: Moment | UnreadableDate | None, window: Window) -> LeftOut | None:
    """A date that is unreadable or made up is a fault only if it may be fresh."""
    if isinstance(date, UnreadableDate):
        year = latest_year(date.typed)
        if year and (findings := _doubtful_year(year, window.now)):
            return invalid(*findings)
        if year and (year < utc(window.start).year or is_foreign_year(year, window.now)):
            return LeftOut("expired", f"its date can't be read, but shows {year}")
        return invalid(date.finding)
    if date and window.holds(date.instant):
        message = f"it has no date of its own, only the made-up {date}, so it is not listed"
        return invalid(new_finding("guessed-date", message, "Give it a date."))
    return None


def _left_out_by_age(article: Article, published: Moment, rules: SiteRules) -> LeftOut | None:
    instant, window = published.instant, rules.window
    if is_foreign_year(year := published.at.year, window.now):
        cause = f"its year, {year}, seems to be of another calendar"
        findings = _doubtful_year(year, window.now)
        return LeftOut(
            "expired" if instant < window.start else "future", cause, _GREGORIAN, findings
        )
    if instant < window.start:
        return LeftOut("expired", changes=window.expiry(instant))
    in_any_zone = published.alone and published.local and not rules.dates.zone
    if window.now >= instant - max(window.early, EASTMOST if in_any_zone else 0):
        return None
    finding = _public_too_early(article, published, rules)
    return LeftOut("future", findings=(finding,), changes=instant)


def _held(
    article: Article, front: FrontMatter, published: Moment | None, rules: SiteRules
) -> LeftOut:
    now = rules.window.now
    if not published or is_foreign_year(published.at.year, now) or published.instant <= now:
        cause = "the site's generator holds it as a draft until its date"
        return LeftOut("draft", cause, "Rebuild once that date has come, by the real clock.")
    findings = (_public_too_early(article, published, rules),) if article.page else ()
    held = LeftOut("draft", findings=findings, changes=published.instant)
    try:
        if not rules.publication.asks_pages:
            rules.publication.language(front, article.language, ignore)
    except Fault as fault:
        return _still_kept_out(held, invalid(fault.finding))
    return held


def _doubtful_year(year: int, now: float) -> tuple[Finding, ...]:
    if not (calendar := calendar_with_year(year, now)):
        return ()
    message = f"its year, {year}, is this year in the {calendar} calendar, so it is not listed"
    return (new_finding("doubtful-date", message, _GREGORIAN),)


def _public_too_early(article: Article, published: Moment, rules: SiteRules) -> Finding:
    message = (
        f"its page is public, but its date, {published}, is still ahead, so it is not listed yet"
    )
    fix = f"{article.how_to_hold(published)} Rebuild at {w3c(published.instant)}."
    in_utc = published.local and str(published.at.tzinfo).endswith("UTC")
    if in_utc and published.instant - rules.window.now <= EASTMOST:
        fix = f"If that is local time, set {rules.zone_setting}. {fix}"
    return new_finding("future-date", message, fix)

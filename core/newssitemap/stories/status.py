"""One article's way through the statuses, in their order, to its story."""

import math
import traceback
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from newssitemap.errors import Fault
from newssitemap.findings import Finding, ignore, new_finding
from newssitemap.frontmatter.fields import UnreadableDate, read_lost_header, read_published
from newssitemap.frontmatter.lookup import opt_out, read_cut_header, robots_directives
from newssitemap.pages.facts import Page
from newssitemap.phrasing import printable, quoted
from newssitemap.records import Article, FolderArticle
from newssitemap.rules import urls
from newssitemap.rules.dates import (
    DAY,
    EASTMOST,
    Moment,
    calendar_with_year,
    is_foreign_year,
    latest_year,
    utc,
    w3c,
)
from newssitemap.sites import ReadySite
from newssitemap.stories.built_page import left_out_by_page, read_page
from newssitemap.stories.decision import IF_MEANT, Decision, invalid
from newssitemap.stories.story import Story, read_story, remembered_title

_LONGEST_CORRECTION = DAY  # a date as typed is within a day of the generator's reading of it
_GREGORIAN = "Give the Gregorian date, as date or news_date."
_DEAD_LINKS = ("bad-url", "duplicate-url")


class Examined(msgspec.Struct, frozen=True, gc=False):
    """An article, and what was decided and read of it."""

    article: Article
    site: ReadySite
    decision: Decision
    story: Story | None = None
    """Of an article that is listed, or would be but for its age."""
    page: Page | None = None
    robots: tuple[str, ...] = ()
    """The directives that its front matter asks for."""
    traceback: str | None = None

    def with_finding(self, finding: Finding) -> "Examined":
        findings = self.decision.findings + self.site.leveled([finding], self.article.source)
        return replace(self, decision=replace(self.decision, findings=findings))


def examine(article: Article, site: ReadySite, *, at_any_age: bool) -> Examined:
    """Without `at_any_age`, nothing but its front matter is read of an old article."""
    try:
        return _Source(article, site, at_any_age).examined()
    except Exception as error:  # a bug of ours must cost this article alone
        trace = traceback.format_exc()
        if at_any_age:  # an old article then goes without its story, and fails no build
            return replace(examine(article, site, at_any_age=False), traceback=trace)
        message = f"newssitemap failed on it with {quoted(repr(error))}, so it is not listed"
        fix = "Please report this, with the traceback that the debug flag shows."
        decision = _of(article, site, invalid(new_finding("internal-error", message, fix)))
        return Examined(article, site, decision, traceback=trace)


class _Source:
    """One article while it is examined. Its page is read only if a status depends on that."""

    def __init__(self, article: Article, site: ReadySite, at_any_age: bool) -> None:
        self.article, self.site, self.at_any_age = article, site, at_any_age
        self.notes: list[Finding] = []
        self.page: Page | None = None
        self.story: Story | None = None
        self.front = site.lookup.front_matter(article)
        if (text := article.lost_header()) and (lost := read_lost_header(text, self.front)):
            self.front, unreadable = lost
            self._take_date(unreadable)
            return
        self._take_date(self._read_date())
        may_be_fresh = self.instant >= site.window.start - _LONGEST_CORRECTION
        if isinstance(self.date, Moment) and (may_be_fresh or at_any_age):
            self._read_source_again()

    def _read_date(self) -> Moment | UnreadableDate | None:
        """Its language is looked up only for a date that is unclear without it."""
        front, site = self.front, self.site
        if isinstance(date := read_published(front, site.dates), UnreadableDate):
            with suppress(Fault):
                language = site.publication.language(front, self.article.language, ignore)
                return read_published(front, replace(site.dates, language=language.code))
        return date

    def _take_date(self, date: Moment | UnreadableDate | None) -> None:
        self.date = date
        self.published = date if isinstance(date, Moment) and not date.guessed else None
        self.instant = date.instant if isinstance(date, Moment) else -math.inf

    def _read_source_again(self) -> None:
        """For its values as they were typed. That is costly, so most old articles go without."""
        typed = self.front.as_typed(self.article)
        if text := self.article.cut_header():
            typed, finding = read_cut_header(text, typed)
            self.notes += filter(None, [finding])
        if typed is not self.front:
            self.front = typed
            self._take_date(self._read_date())

    def examined(self) -> Examined:
        article, site, decision = self.article, self.site, self._decide()
        if self.at_any_age and not self.page:
            self.page = read_page(article, urls.join(site.url, article.url), site)
        title = (
            self.story.title
            if self.story
            else remembered_title(article, self.front, site.publication)
        )
        is_dated = self.published and article.host_status != "undated"
        date = (str(self.published), self.instant) if is_dated else (None, None)
        has_story = decision.status == "listed" or decision.only_for_its_age
        return Examined(
            article,
            site,
            _of(article, site, decision, title, *date),
            self.story if has_story else None,
            self.page,
            robots_directives(self.front) if site.settings.robots_meta else (),
        )

    def _decide(self) -> Decision:
        """The first status that applies."""
        if left_out := self._draft() or self._opted_out() or self._excluded():
            return left_out
        if left_out := self._set_aside_by_the_generator():
            return left_out
        if not (published := self.published):
            return self._without_a_date()
        if is_foreign_year(published.at.year, self.site.window.now):
            return self._in_another_calendar(published)
        if left_out := self._expired() or self._future(published):
            return left_out
        if left_out := self._kept_out_at_any_date():  # no-page to invalid
            return left_out
        findings = (*self.notes, *self.article.remarks())
        return Decision("listed", findings=findings, changes=self.site.window.expiry(self.instant))

    def _draft(self) -> Decision | None:
        if self.article.host_status != "draft":
            return None
        usual = "the site's generator holds it as a draft", "When it is ready, publish it there."
        return Decision("draft", *(self.article.reason() or usual))

    def _opted_out(self) -> Decision | None:
        if not (said := opt_out(self.front)):
            return None
        key, words = said
        fix = f"{IF_MEANT} take that out of its front matter."
        if key == "noindex" and not self.site.settings.robots_meta:
            setting = self.site.names.ours("robots_meta")
            fix = (
                f"For Google to drop its page too, turn on {setting}. To list it, remove that line."
            )
        return Decision("draft" if key == "draft" else "opted-out", f"it has {words}", fix)

    def _excluded(self) -> Decision | None:
        if not (setting := self.site.filters.excluding_setting(self.article.source, self.front)):
            return None
        cause = f"the setting {self.site.names.ours(setting)} leaves it out"
        return Decision("excluded", cause, f"{IF_MEANT} change that setting.")

    def _set_aside_by_the_generator(self) -> Decision | None:
        article, published = self.article, self.published
        if article.host_status == "invalid":
            if remarks := list(article.remarks()):
                return invalid(*remarks)
            usual = "the site's generator could not read it", "Mend what its log says of this file."
            return Decision("invalid", *(article.reason() or usual))
        if article.host_status == "undated":
            is_fresh = published and self.site.window.holds(self.instant)
            return replace(self._undated(), findings=tuple(article.remarks()) if is_fresh else ())
        return self._held() if article.host_status == "held" else None

    def _held(self) -> Decision:
        article, published, now = self.article, self.published, self.site.window.now
        if not published or is_foreign_year(published.at.year, now) or self.instant <= now:
            cause = "the site's generator holds it as a draft until its date"
            return Decision("draft", cause, "Rebuild once that date has come, by the real clock.")
        findings = (self._public_too_early(published),) if article.page else ()
        held = Decision("draft", findings=findings, changes=self.instant)
        try:
            if not self.site.publication.asks_pages:
                self.site.publication.language(self.front, article.language, ignore)
        except Fault as fault:
            return _still_kept_out(held, invalid(fault.finding))
        return held

    def _undated(self) -> Decision:
        key = ".".join(self.front.paths["date"][1])  # the first is news_date
        fix = (
            f"If it is a story, give its front matter a line like {key}: 2026-03-10T09:30:00+01:00."
        )
        usual = "it has no date of its own, so it is not taken for news", fix
        return Decision("undated", *(self.article.reason() or usual))

    def _without_a_date(self) -> Decision:
        """A date that is unreadable or made up is a fault only if it may be fresh."""
        date, window = self.date, self.site.window
        if isinstance(date, UnreadableDate):
            year = latest_year(date.typed)
            doubts = _doubtful_year(year, window.now) if year else ()
            is_old = year and (year < utc(window.start).year or is_foreign_year(year, window.now))
            if is_old and not doubts:
                return Decision("expired", f"its date can't be read, but shows {year}")
            fault = doubts[0] if doubts else date.finding
        elif date and window.holds(date.instant):
            message = f"it has no date of its own, only the made-up {date}, so it is not listed"
            fault = new_finding("guessed-date", message, "Give it a date.")
        else:
            return self._undated()
        # A date is not worth a finding on a page that would stay out with any other date.
        left_out = self._kept_out_at_any_date()
        return left_out if left_out and left_out.status != "invalid" else invalid(fault)

    def _in_another_calendar(self, published: Moment) -> Decision:
        year, window = published.at.year, self.site.window
        doubts = _doubtful_year(year, window.now)
        return Decision(
            "expired" if self.instant < window.start else "future",
            f"its year, {year}, seems to be of another calendar",
            _GREGORIAN,
            doubts if doubts and not self._kept_out_at_any_date() else (),
        )

    def _expired(self) -> Decision | None:
        if self.instant >= self.site.window.start:
            return None
        if self.at_any_age:
            self._kept_out_at_any_date()  # which reads its story, for the page's markup
        return Decision("expired", changes=self.site.window.expiry(self.instant))

    def _future(self, published: Moment) -> Decision | None:
        site = self.site
        in_any_zone = published.alone and published.local and not site.dates.zone
        lead = max(site.window.early, EASTMOST if in_any_zone else 0)
        if site.window.now >= self.instant - lead:
            return None
        coming = Decision(
            "future", findings=(self._public_too_early(published),), changes=self.instant
        )
        if not (obstacle := self._kept_out_at_any_date()):
            return coming
        # A site that makes `future-date` a warning relies on it to stop every leak.
        stops_leaks = site.settings.finding_levels.get("future-date") == "warning"
        if not stops_leaks or obstacle.status == "no-page":
            coming = replace(coming, findings=())
        return _still_kept_out(coming, obstacle)

    def _public_too_early(self, published: Moment) -> Finding:
        site = self.site
        ahead = f"its date, {published}, is still ahead"
        message = f"its page is public, but {ahead}, so it is not listed yet"
        fix = f"{self.article.how_to_hold(published)} Rebuild at {w3c(self.instant)}."
        in_utc = published.local and str(published.at.tzinfo).endswith("UTC")
        if in_utc and self.instant - site.window.now <= EASTMOST:
            setting = site.names.in_force("timezone", site.settings.timezone)
            fix = f"If that is local time, set {setting}. {fix}"
        return new_finding("future-date", message, fix)

    def _kept_out_at_any_date(self) -> Decision | None:
        """By its page, its address or a fault in its values. Otherwise this reads its story."""
        article, site = self.article, self.site
        url = urls.join(site.url, article.url)
        self.page = page = read_page(article, url, site)
        if left_out := left_out_by_page(article, self.front, url, page, site):
            return left_out
        try:
            if page and self.published:
                self.story = read_story(
                    article, self.front, self.published, page, site, self.notes.append
                )
        except Fault as fault:
            return invalid(fault.finding)
        return None


def _of(
    article: Article,
    site: ReadySite,
    decision: Decision,
    title: str = "",
    date: str | None = None,
    instant: float | None = None,
) -> Decision:
    """The decision, with what the report needs to tell which source it is about."""
    findings = decision.findings and site.leveled(decision.findings, article.source)
    is_dead_link = findings and any(each.code in _DEAD_LINKS for each in findings)
    link = article.url if article.url.isascii() else article.url.encode(errors="replace").decode()
    return replace(
        decision,
        findings=findings,
        source=printable(article.source),
        headline=title,
        date=date,
        instant=instant,
        dated_by=article.dated_by if isinstance(article, FolderArticle) else "",
        site_url=site.url,
        link=link if link or article.page else None,
        has_page=article.page is not None and decision.status != "no-page" and not is_dead_link,
    )


def _still_kept_out(coming: Decision, obstacle: Decision) -> Decision:
    """A story that is not yet due fails no build, but `explain` shows its fault in good time."""
    cause, fix = obstacle.cause, obstacle.fix
    for fault in obstacle.findings[:1]:
        cause, fix = f"{fault.message} ({fault.code})", fault.fix
    return replace(coming, cause=cause, fix=fix)


def _doubtful_year(year: int, now: float) -> tuple[Finding, ...]:
    if not (calendar := calendar_with_year(year, now)):
        return ()
    message = f"its year, {year}, is this year in the {calendar} calendar, so it is not listed"
    return (new_finding("doubtful-date", message, _GREGORIAN),)

"""One article's way through the statuses, in their order, to its story."""

import traceback

from msgspec.structs import replace

from newssitemap.errors import Fault
from newssitemap.findings import Finding, ignore, new_finding
from newssitemap.frontmatter import values
from newssitemap.frontmatter.fields import UnreadableDate
from newssitemap.frontmatter.lookup import inherits, opt_out, robots_directives
from newssitemap.pages.facts import Page
from newssitemap.phrasing import counted, quoted
from newssitemap.records import Article
from newssitemap.rules import urls
from newssitemap.rules.crawlers import forbids_indexing
from newssitemap.rules.dates import (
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
from newssitemap.stories.decision import IF_MEANT, Decision, Examined, invalid, with_source
from newssitemap.stories.reading import Reading
from newssitemap.stories.story import Story, pages_own_title, read_story, remembered_title

_USUAL_LEAD = 5 * 60  # a story dated 10:00 is often pushed at 09:58
_GREGORIAN = "Give the Gregorian date, as date or news_date."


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
        decision = with_source(article, site, invalid(new_finding("internal-error", message, fix)))
        return Examined(article, site, decision, traceback=trace)


class _Source:
    """One article while it is examined. Its page is read only if a status depends on that."""

    def __init__(self, article: Article, site: ReadySite, at_any_age: bool) -> None:
        self.article, self.site, self.at_any_age = article, site, at_any_age
        self.reading = reading = Reading(article, site, at_any_age=at_any_age)
        self.front, self.published, self.instant = reading.front, reading.published, reading.instant
        self.notes = reading.notes
        self.page: Page | None = None
        self.story: Story | None = None

    def examined(self) -> Examined:
        article, site, decision = self.article, self.site, self._decide()
        if self.at_any_age and not self.page:
            self.page = read_page(article, urls.join(site.url, article.url), site)
        title = (
            self.story.title
            if self.story
            else remembered_title(article, self.front, site.publication)
        )
        if "news_title" in self.front.own:
            decision = replace(decision, own_title=pages_own_title(article, self.front))
        is_dated = self.published and article.host_status != "undated"
        date = (str(self.published), self.instant) if is_dated else (None, None)
        has_story = self.story and (decision.status == "listed" or decision.only_for_its_age)
        return Examined(
            article,
            site,
            with_source(article, site, decision, title, *date),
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
        findings = (*self.notes, *self._listed_early(published), *self.article.remarks())
        return Decision("listed", findings=findings, changes=self.site.window.expiry(self.instant))

    def _draft(self) -> Decision | None:
        if self.article.host_status != "draft":
            return None
        usual = "the site's generator holds it as a draft", "When it is ready, publish it there."
        return Decision("draft", *(self.article.reason() or usual))

    def _opted_out(self) -> Decision | None:
        if not (said := opt_out(self.front, self.site.window.now)):
            return None
        key, words = said
        has, remove = self._where_it_has(key, words)
        fix = f"{IF_MEANT} {remove}."
        if key == "draft":
            if self.article.page:
                way = self.site.given.host_names.get("draft", "the generator's own drafts")
                fix = f"To hold the page back, use {way}. To list it, {remove}."
            return Decision("draft", has, fix)
        if not self._is_still_indexable():
            return Decision("opted-out", has, fix)
        turn_on = f"For Google to drop its page too, turn on {self.site.names.ours('robots_meta')}."
        message = "its front matter forbids indexing, but its built page does not"
        notice = new_finding("still-indexable", message, turn_on)
        findings = (notice,) if self.site.window.holds(self.instant) else ()
        return Decision("opted-out", has, f"{turn_on} To list it, {remove}.", findings)

    def _where_it_has(self, key: str, words: str) -> tuple[str, str]:
        """How it comes by a key that keeps it out, and where to remove that."""
        if key in self.reading.cut_keys:
            cause = f"it has {words}, but below a line at which the generator ended its header"
            return cause, "take that out of its header"
        if values.is_blank(self.front.own.get(key)):
            pattern = self.site.lookup.pattern_that_gives(key, self.article.source) or ""
            setting = self.site.names.ours("defaults")
            cause = f"the pattern {quoted(pattern)} in the setting {setting} gives it {words}"
            return cause, "change that setting"
        if inherits(self.article, key):
            cause = f"it inherits {words} from a folder's front matter, such as .meta.yml"
            return cause, "take that out of the folder's file"
        return f"it has {words}", "take that out of its front matter"

    def _is_still_indexable(self) -> bool:
        """Whether its front matter forbids indexing, and nothing tells Google so."""
        article, site, now = self.article, self.site, self.site.window.now
        asked_for = ", ".join(robots_directives(self.front))
        if site.settings.robots_meta or not forbids_indexing(asked_for, now):
            return False
        page = read_page(article, urls.join(site.url, article.url), site)
        return bool(page and not page.is_noindex(now))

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
        fix = f"If it is a story, give its front matter a line like {key}: {{now}}."
        usual = "it has no date of its own, so it is not taken for news", fix
        return Decision("undated", *(self.article.reason() or usual))

    def _without_a_date(self) -> Decision:
        """A date that is unreadable or made up is a fault only if it may be fresh."""
        date, window = self.reading.date, self.site.window
        if isinstance(date, UnreadableDate):
            year = latest_year(date.typed)
            doubts = _doubtful_year(year, window.now) if year else ()
            is_old = year and (year < utc(window.start).year or is_foreign_year(year, window.now))
            if is_old and not doubts:
                return Decision("expired", f"its date can't be read, but shows {year}")
            fault = doubts[0] if doubts else date.finding
        elif date and window.holds(date.instant) and self.reading.is_dated_by_a_plugin():
            message = f"it has no date of its own, only a plugin's {date}, so it is not listed"
            fault = new_finding("doubtful-date", message, "If it is a story, give it a date.")
        elif date and window.holds(date.instant):
            message = f"it has no date of its own, only the made-up {date}, so it is not listed"
            fault = new_finding("guessed-date", message, "Give it a date.")
        else:
            return self._undated()
        # A date is not worth a finding on a page that would stay out with any other date.
        left_out = self._kept_out_at_any_date()
        if left_out and left_out.status != "invalid":
            return left_out
        return invalid(fault, *self.notes)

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
        return Decision(
            "expired", findings=self.reading.doubts, changes=self.site.window.expiry(self.instant)
        )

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

    def _listed_early(self, published: Moment) -> tuple[Finding, ...]:
        site = self.site
        lead = self.instant - site.window.now
        may_have_begun = published.alone and not site.dates.zone  # its day, in the author's zone
        if lead <= _USUAL_LEAD or may_have_begun:
            return ()
        message = f"it is listed {counted(round(lead / 60), 'minute')} before its date, {published}"
        setting = site.names.ours("early_minutes")
        fix = f"If it must wait, set {setting} to 0 and follow the manual's recipe for an embargo."
        return (new_finding("listed-early", message, fix),)

    def _public_too_early(self, published: Moment) -> Finding:
        site = self.site
        message = f"its page is public before its date, {published}, so this build did not list it"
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

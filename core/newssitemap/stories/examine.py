"""One article's way from its source to its status, and to what its page must be told."""

import traceback
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from newssitemap.errors import TooLarge
from newssitemap.findings import Finding, new_finding
from newssitemap.frontmatter.opt_outs import earlier_addresses, original_elsewhere, robots_tags
from newssitemap.pages.facts import Page
from newssitemap.phrasing import quoted
from newssitemap.records import Article
from newssitemap.rules import urls
from newssitemap.rules.crawlers import CRAWLERS, NEWS_CRAWLER, forbids_indexing
from newssitemap.rules.dates import Moment
from newssitemap.rules.text import plain_text
from newssitemap.sites import ReadySite
from newssitemap.stories import status
from newssitemap.stories.built_page import Built, own_urls, read_built, read_page
from newssitemap.stories.decision import Decision, invalid, still_indexable
from newssitemap.stories.reading import Reading, change_ahead, read_source
from newssitemap.stories.story import Story
from newssitemap.stories.titles import typed_titles


class Asked(msgspec.Struct, frozen=True):
    """What an article's front matter asks of the built site."""

    robots: dict[str, list[str]] = {}
    """The directives for each robots tag, by the tag's name."""
    canonical: str | None = None
    moved_from: tuple[str, ...] = ()
    """The earlier addresses that are to lead to it."""
    is_retracted: bool = False
    """Whether it tells Google not to index its page."""


_NOTHING_ASKED = Asked()


class Examined(msgspec.Struct, frozen=True):
    """An article, and what was decided and read of it."""

    article: Article
    site: ReadySite
    decision: Decision
    date: Moment | None = None
    title: str = ""
    """As it was typed."""
    own_title: str = ""
    """Beside a `news_title`, the one that its page shows."""
    story: Story | None = None
    """Of an article that is listed, or whose page is public and would be but for its age."""
    page: Page | None = None
    asked: Asked = _NOTHING_ASKED
    traceback: str | None = None

    @property
    def is_fresh(self) -> bool:
        return bool(self.date and self.site.window.holds(self.date.instant))

    def with_finding(self, finding: Finding, file: str = "") -> "Examined":
        """`file` is the one that the finding is about, if that is not the source."""
        leveled = self.site.leveled([finding], file or self.article.source)
        findings = self.decision.findings + leveled
        return replace(self, decision=replace(self.decision, findings=findings))

    def left_in_the_index(self, why: Finding) -> "Examined":
        """Google can't learn of its retraction. As with any notice, only a fresh story gets one."""
        reason = self.decision.reason and replace(self.decision.reason, first_step=why.fix)
        told = replace(self, decision=replace(self.decision, reason=reason))
        return told.with_finding(why) if self.is_fresh else told


def examine(article: Article, site: ReadySite, *, is_retry: bool = False) -> Examined:
    """Unless every story is marked, an old one's page is opened only if its front matter asks.

    `is_retry` is for after a bug of ours, and treats it as if no story were marked.
    """
    at_any_age = site.marks_every_story and not is_retry
    try:
        return _examine(read_source(article, site, at_any_age=at_any_age), site, at_any_age)
    except Exception as error:  # a bug of ours must cost this article alone
        trace = traceback.format_exc()
        if at_any_age:  # an old article then goes without its story, and fails no build
            return replace(examine(article, site, is_retry=True), traceback=trace)
        message = f"newssitemap failed on it with {quoted(repr(error))}, so it is not listed"
        fix = "Please report this, with the traceback that the debug flag shows."
        failure = replace(invalid(), is_held=article.embargoed)
        failed = Examined(article, site, failure, traceback=trace)
        return failed.with_finding(new_finding("internal-error", message, fix))


def story_of_expired(article: Article, site: ReadySite) -> Story | None:
    """`examine` leaves an old article's page unread. None where more than age keeps it out."""
    with suppress(Exception):  # an old article fails no build
        reading = read_source(article, site, at_any_age=True)
        decision = status.by_source(reading, site)
        if not (reading.date.year or (decision and decision.status != "expired")):
            return read_built(reading, site).story
    return None


def _examine(reading: Reading, site: ReadySite, at_any_age: bool) -> Examined:
    article, front = reading.article, reading.front
    asked, notes = _asked(reading, site)
    decision, built = status.by_source(reading, site), Built()
    if not decision or (at_any_age and decision.expires is not None):
        built = read_built(reading, site)
    elif at_any_age or asked is not _NOTHING_ASKED:
        built = Built(read_page(article, urls.join(site.url, article.url), site))
    decision = decision or status.by_page(reading, built, site)
    if article.embargoed:
        due = None if decision.status == "draft" else status.release_time(reading, site)
        decision = replace(decision, is_held=True, due=due)
    elif site.settings.embargo and (leak := change_ahead(reading, site)):
        others = (each for each in decision.findings if each.code != "bad-updated")
        decision = replace(decision, findings=(leak, *others))
    if asked.moved_from:
        is_a_draft = decision.status == "draft" and front.plain("status").lower() != "hidden"
        if is_a_draft or not built.page:  # a redirect would give a draft away
            asked = replace(asked, moved_from=())

    story = built.story if built.page and not reading.date.year else None
    titles = typed_titles(article, front)
    examined = Examined(
        article,
        site,
        _leveled(decision, notes, article.source, site),
        date=None if article.host_status == "undated" else reading.date.moment,
        title=next(titles, ""),
        own_title=plain_text(next(titles, "")) if "news_title" in front.own else "",
        story=story,
        page=built.page,
        asked=asked,
    )
    is_untold = asked.is_retracted and site.settings.robots_meta is False
    if is_untold and built.page and not built.page.is_noindex(site.window.now):
        fix = f"For Google to drop its page too, set {site.names.ours('robots_meta')} to asked."
        return examined.left_in_the_index(still_indexable(fix))
    return examined


def _asked(reading: Reading, site: ReadySite) -> tuple[Asked, tuple[Finding, ...]]:
    article, front, now = reading.article, reading.front, site.window.now
    if not (article.page and front.may_have(site.asking_keys)):
        return _NOTHING_ASKED, ()
    original = original_elsewhere(front, own_urls(article, urls.join(site.url, article.url), site))
    robots = robots_tags(front)
    for_google = (each for name in CRAWLERS for each in robots.get(name, ()))
    is_retracted = forbids_indexing(", ".join(for_google), now)
    if original and not is_retracted:  # Google asks this of syndicated copy
        robots[NEWS_CRAWLER] = [*robots.pop(NEWS_CRAWLER.lower(), ()), "noindex"]
    try:
        asked = Asked(robots, original, earlier_addresses(front), is_retracted)
    except TooLarge as error:
        message, fix = f"moved_from {error}, so it got no redirect", "Give a flat list of paths."
        finding = new_finding("bad-moved-from", message, fix)
        return Asked(robots, original, (), is_retracted), (finding,)
    return _NOTHING_ASKED if asked == _NOTHING_ASKED else asked, ()


def _leveled(
    decision: Decision, more: tuple[Finding, ...], source: str, site: ReadySite
) -> Decision:
    """With more findings; and each with its source, and its level on this site."""
    if findings := decision.findings + more:
        decision = replace(decision, findings=site.leveled(findings, source))
    if fault := decision.foreseen_fault:
        decision = replace(decision, foreseen_fault=site.leveled([fault], source)[0])
    if notes := decision.foreseen_notes:
        decision = replace(decision, foreseen_notes=site.leveled(notes, source))
    return decision

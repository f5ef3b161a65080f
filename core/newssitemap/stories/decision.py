"""One article's way through: its front matter, its date, its built page, and then its story."""

import traceback

import msgspec
from msgspec.structs import replace

from newssitemap.errors import Fault
from newssitemap.findings import Finding, Note, new_finding, with_build_level
from newssitemap.frontmatter.lookup import FrontMatter
from newssitemap.phrasing import printable, quoted
from newssitemap.records import Article
from newssitemap.rules import urls
from newssitemap.rules.time import HOUR, Moment
from newssitemap.stories import status
from newssitemap.stories.built_page import listable_page
from newssitemap.stories.dating import UnreadableDate, read_lost_header, read_published
from newssitemap.stories.reading import ignore, read_story
from newssitemap.stories.rules import SiteRules
from newssitemap.stories.status import LeftOut, Status
from newssitemap.stories.story import Story

# A date as typed is within a day of the generator's reading of it.
_LONGEST_CORRECTION = 24 * HOUR

Date = Moment | UnreadableDate | None


class Decision(msgspec.Struct, frozen=True, gc=False):
    article: Article
    rules: SiteRules
    status: Status
    url: str | None = None
    published: Moment | None = None
    changes: float | None = None
    """When it expires, or expired, or falls due."""
    cause: str | None = None
    findings: tuple[Finding, ...] = ()
    story: Story | None = None
    """Only a listed article has one."""
    typed_title: object = None
    traceback: str | None = None


def decide(article: Article, rules: SiteRules) -> Decision:
    try:
        return _decide(article, rules)
    except Exception as error:  # a bug of ours must cost this article alone
        message = f"newssitemap failed on it with {quoted(repr(error))}, so it is not listed"
        fix = "Please report this, with the traceback that the debug flag shows."
        findings = placed([new_finding("internal-error", message, fix)], article, rules)
        trace = traceback.format_exc()
        return Decision(article, rules, "invalid", findings=findings, traceback=trace)


def story_at_any_age(article: Article, rules: SiteRules) -> Story | None:
    """The story of an article that would be listed, but for its age."""
    try:
        front, date = _front_matter_and_date(article, rules, recent_since=float("-inf"))
        if not isinstance(date, Moment) or date.guessed:
            return None
        if status.left_out_by_rule(article, front, rules.filters, rules.names):
            return None
        story = _story(article, front, date, _url(article, rules), rules, ignore)
    except Exception:  # an old article never troubles a build
        return None
    return story if isinstance(story, Story) else None


def placed(findings: list[Finding], article: Article, rules: SiteRules) -> tuple[Finding, ...]:
    """The findings with their source, and the level that they have on this site."""
    source = printable(article.source)  # a file's name need not even be valid Unicode
    return tuple(with_build_level(replace(each, source=source), rules.levels) for each in findings)


def _decide(article: Article, rules: SiteRules) -> Decision:
    window = rules.window
    front, date = _front_matter_and_date(article, rules, window.start - _LONGEST_CORRECTION)
    published = date if isinstance(date, Moment) and not date.guessed else None
    url = _url(article, rules)
    notes: list[Finding] = []

    result: Story | LeftOut
    if left_out := status.left_out_by_rule(article, front, rules.filters, rules.names):
        result = left_out
    elif not published:
        result = _without_date(article, date, url, rules)
    elif not (left_out := status.left_out_by_age(published, window, rules.dates)):
        result = _story(article, front, published, url, rules, notes.append)
    elif left_out.status == "future":
        result = _not_yet(article, front, published, url, rules, left_out)
    else:
        result = left_out

    if isinstance(result, Story):
        findings = placed(notes, article, rules) if notes else ()
        expiry = window.expiry(result.published.instant)
        return Decision(article, rules, "listed", url, published, expiry, None, findings, result)
    return Decision(
        article,
        rules,
        result.status,
        url,
        published,
        result.changes,
        result.cause,
        placed(list(result.findings), article, rules) if result.findings else (),
        typed_title=front.own.get("title"),
    )


def _front_matter_and_date(
    article: Article, rules: SiteRules, recent_since: float
) -> tuple[FrontMatter, Date]:
    """Only a recent article's source is read again, to get its values as they were typed."""
    front = rules.lookup.front_matter(article)
    if (text := article.lost_header()) and (lost := read_lost_header(text, front)):
        return lost
    date = read_published(front, rules.dates)
    if isinstance(date, Moment) and date.instant >= recent_since:
        typed = front.as_typed(article)
        if typed is not front:
            return typed, read_published(typed, rules.dates)
    return front, date


def _url(article: Article, rules: SiteRules) -> str | None:
    return urls.join(rules.output.url, article.url) if article.url or article.page else None


def _story(
    article: Article,
    front: FrontMatter,
    published: Moment,
    url: str | None,
    rules: SiteRules,
    note: Note,
) -> Story | LeftOut:
    page = listable_page(article, url, rules.output, rules.scope)
    if isinstance(page, LeftOut):
        return page
    try:
        return read_story(article, front, published, page, rules, note)
    except Fault as fault:
        return status.invalid(fault.finding)


def _without_date(article: Article, date: Date, url: str | None, rules: SiteRules) -> LeftOut:
    left_out = status.left_out_for_want_of_a_date(date, rules.window)
    if left_out.findings:
        # A wrong date is not worth a warning on a page that would stay out with a right one.
        page = listable_page(article, url, rules.output, rules.scope)
        if isinstance(page, LeftOut) and page.status != "invalid":
            return page
    return left_out


def _not_yet(
    article: Article,
    front: FrontMatter,
    published: Moment,
    url: str | None,
    rules: SiteRules,
    future: LeftOut,
) -> LeftOut:
    """A future article has a finding only if its page is public already."""
    if isinstance(_story(article, front, published, url, rules, ignore), LeftOut):
        return future
    due, now = future.changes or 0, rules.window.now
    finding = status.public_too_early(published, due, now, rules.zone_setting)
    return replace(future, findings=(finding,))

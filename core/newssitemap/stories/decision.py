"""One article's way through: its front matter, its date, its built page, and then its story."""

import traceback

import msgspec
from msgspec.structs import replace

from newssitemap.errors import Fault
from newssitemap.findings import Finding, Note, new_finding, with_build_level
from newssitemap.frontmatter.lookup import FrontMatter
from newssitemap.frontmatter.titles import typed_title
from newssitemap.phrasing import printable, quoted
from newssitemap.records import Article
from newssitemap.rules import urls
from newssitemap.rules.calendars import is_foreign_year
from newssitemap.rules.time import DAY, Moment
from newssitemap.stories import status
from newssitemap.stories.built_page import listable_page
from newssitemap.stories.dating import UnreadableDate, read_lost_header, read_published
from newssitemap.stories.opting_out import read_cut_header
from newssitemap.stories.reading import ignore, read_story
from newssitemap.stories.rules import SiteRules
from newssitemap.stories.status import LeftOut, Status
from newssitemap.stories.story import Story

# A date as typed is within a day of the generator's reading of it.
_LONGEST_CORRECTION = DAY

Date = Moment | UnreadableDate | None


class Decision(msgspec.Struct, frozen=True, gc=False):
    article: Article
    rules: SiteRules
    status: Status
    url: str | None = None
    published: Moment | None = None
    changes: float | None = None
    """When it expires or expired, or when its own time comes."""
    cause: str | None = None
    findings: tuple[Finding, ...] = ()
    story: Story | None = None
    """Only a listed article has one."""
    typed_title: str | None = None
    """The headline of one that is not listed. It is cleaned only when it is shown."""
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
        front, date = _front_matter_and_date(article, rules, float("-inf"), ignore)
        if not isinstance(date, Moment) or date.guessed or article.host_status == "held":
            return None
        if is_foreign_year(date.at.year, rules.window.now):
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
    notes: list[Finding] = []
    recent_since = window.start - _LONGEST_CORRECTION
    front, date = _front_matter_and_date(article, rules, recent_since, notes.append)
    published = date if isinstance(date, Moment) and not date.guessed else None
    url = _url(article, rules)

    result: Story | LeftOut
    if left_out := status.left_out_by_rule(article, front, rules.filters, rules.names):
        result = left_out
    elif article.host_status == "held":
        result = status.held(published, window.now)
    elif not published:
        result = _without_date(article, front, date, url, rules)
    elif not (left_out := status.left_out_by_age(published, window, rules.dates)):
        result = _story(article, front, published, url, rules, notes.append)
    elif left_out.status == "expired" and left_out.changes is not None:
        result = left_out
    else:
        result = _too_far_off(article, front, published, url, rules, left_out)

    if isinstance(result, Story):
        notes += article.remarks()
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
        typed_title=_typed_title(article, front),
    )


def _front_matter_and_date(
    article: Article, rules: SiteRules, recent_since: float, note: Note
) -> tuple[FrontMatter, Date]:
    """Only a recent article's source is read again, to get its values as they were typed."""
    front = rules.lookup.front_matter(article)
    if (text := article.lost_header()) and (lost := read_lost_header(text, front)):
        return lost
    date = read_published(front, rules.dates)
    if not isinstance(date, Moment) or date.instant < recent_since:
        return front, date
    typed = front.as_typed(article)
    if text := article.cut_header():
        typed, finding = read_cut_header(text, typed)
        if finding:
            note(finding)
    return typed, date if typed is front else read_published(typed, rules.dates)


def _typed_title(article: Article, front: FrontMatter) -> str:
    given = front.first("title")
    if given and isinstance(given.raw, str):
        return given.raw
    try:
        return typed_title(given) if given else article.shown_title()
    except Fault:
        return ""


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
    page = listable_page(article, front, url, rules)
    if isinstance(page, LeftOut):
        return page
    try:
        return read_story(article, front, published, page, rules, note)
    except Fault as fault:
        return status.invalid(fault.finding)


def _without_date(
    article: Article, front: FrontMatter, date: Date, url: str | None, rules: SiteRules
) -> LeftOut:
    left_out = status.left_out_for_want_of_a_date(date, rules.window)
    if left_out.findings:
        # A wrong date is not worth a warning on a page that would stay out with a right one.
        page = listable_page(article, front, url, rules)
        if isinstance(page, LeftOut) and page.status != "invalid":
            return page
    return left_out


def _too_far_off(
    article: Article,
    front: FrontMatter,
    published: Moment,
    url: str | None,
    rules: SiteRules,
    left_out: LeftOut,
) -> LeftOut:
    """A date that is ahead, or of another calendar, is a notice unless more keeps it out."""
    now = rules.window.now
    if left_out.changes is None:
        finding = status.doubtful_year(published.at.year, now)
    else:
        finding = status.public_too_early(published, now, rules.zone_setting)
    if not finding or isinstance(_story(article, front, published, url, rules, ignore), LeftOut):
        return left_out
    return replace(left_out, findings=(finding,))

"""One article's way through: its front matter, its date, its built page, and then its story."""

import traceback
from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from newssitemap.errors import Fault
from newssitemap.findings import Finding, Note, new_finding, with_build_level
from newssitemap.frontmatter.lookup import FrontMatter
from newssitemap.pages.facts import Page
from newssitemap.phrasing import printable, quoted
from newssitemap.records import Article
from newssitemap.rules import urls
from newssitemap.rules.time import DAY, Moment
from newssitemap.stories import status
from newssitemap.stories.built_page import left_out_by_page, read_page
from newssitemap.stories.dating import UnreadableDate, read_lost_header, read_published
from newssitemap.stories.opting_out import read_cut_header, robots_directives
from newssitemap.stories.reading import read_story, remembered_title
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
    title: str = ""
    published: Moment | None = None
    changes: float | None = None
    """When it expires or expired, or when its own time comes."""
    cause: str | None = None
    fix: str | None = None
    findings: tuple[Finding, ...] = ()
    story: Story | None = None
    """Only a listed article has one."""
    traceback: str | None = None


class Examined(msgspec.Struct, frozen=True):
    """A decision, and what was read for it. That is too much to keep for a whole archive."""

    decision: Decision
    page: Page | None = None
    story: Story | None = None
    """Of an article that is listed, or would be but for its age."""
    robots: tuple[str, ...] = ()
    """The directives that its front matter asks for."""


def examine(article: Article, rules: SiteRules, *, at_any_age: bool) -> Examined:
    """Without `at_any_age`, nothing but its front matter is read of an old article."""
    try:
        return _examine(article, rules, at_any_age)
    except Exception as error:  # a bug of ours must cost this article alone
        trace = traceback.format_exc()
        if at_any_age:  # an old article then goes without its story, and fails no build
            examined = examine(article, rules, at_any_age=False)
            return replace(examined, decision=replace(examined.decision, traceback=trace))
        message = f"newssitemap failed on it with {quoted(repr(error))}, so it is not listed"
        fix = "Please report this, with the traceback that the debug flag shows."
        findings = placed([new_finding("internal-error", message, fix)], article, rules)
        return Examined(Decision(article, rules, "invalid", findings=findings, traceback=trace))


def placed(findings: Iterable[Finding], article: Article, rules: SiteRules) -> tuple[Finding, ...]:
    """The findings with their source, and the level that they have on this site."""
    # A file's name need not even be valid Unicode.
    sourced = (replace(each, source=printable(article.source)) for each in findings)
    return tuple(with_build_level(each, rules.levels) for each in sourced)


def _examine(article: Article, rules: SiteRules, at_any_age: bool) -> Examined:
    notes: list[Finding] = []
    front, date = _front_matter_and_date(article, rules, at_any_age, notes.append)
    published = date if isinstance(date, Moment) and not date.guessed else None
    by_rule = status.left_out_by_rule(article, front, published, rules)
    published = None if article.host_status == "undated" else published
    by_date = None if by_rule else status.left_out_by_date(article, front, date, rules)

    # A finding about the date stands only if nothing else keeps the article out, so read on.
    reads_on = not by_rule and (not by_date or bool(by_date.findings))
    reads_on |= at_any_age and bool(by_date and by_date.only_for_its_age)
    page = by_page = story = None
    if reads_on or at_any_age:
        url = urls.join(rules.output.url, article.url)
        page = read_page(article, url, rules)
        by_page = left_out_by_page(article, front, url, page, rules) if reads_on else None
    if reads_on and published and page and not by_page:
        try:
            story = read_story(article, front, published, page, rules, notes.append)
        except Fault as fault:
            by_page = status.invalid(fault.finding)

    robots = robots_directives(front) if rules.robots_meta else ()
    if reason := by_rule or status.reason_that_counts(by_date, by_page, published, rules):
        title = story.title if story else remembered_title(article, front, rules.publication)
        left_out = _left_out(article, rules, reason, title, published)
        return Examined(left_out, page, story if reason.only_for_its_age else None, robots)
    assert story  # nothing was in its way
    return Examined(_listed(article, rules, story, notes), page, story, robots)


def _left_out(
    article: Article, rules: SiteRules, reason: LeftOut, title: str, published: Moment | None
) -> Decision:
    return Decision(
        article,
        rules,
        reason.status,
        title=title,
        published=published,
        changes=reason.changes,
        cause=reason.cause,
        fix=reason.fix,
        findings=placed(reason.findings, article, rules),
    )


def _listed(article: Article, rules: SiteRules, story: Story, notes: list[Finding]) -> Decision:
    return Decision(
        article,
        rules,
        "listed",
        title=story.title,
        published=story.published,
        changes=rules.window.expiry(story.published.instant),
        findings=placed([*notes, *article.remarks()], article, rules),
        story=story,
    )


def _front_matter_and_date(
    article: Article, rules: SiteRules, at_any_age: bool, note: Note
) -> tuple[FrontMatter, Date]:
    """The source is read again, to get its values as they were typed, only where that matters."""
    front = rules.lookup.front_matter(article)
    if (text := article.lost_header()) and (lost := read_lost_header(text, front)):
        return lost
    date = read_published(front, rules.dates)
    if not isinstance(date, Moment):
        return front, date
    if date.instant < rules.window.start - _LONGEST_CORRECTION and not at_any_age:
        return front, date
    typed = front.as_typed(article)
    if text := article.cut_header():
        typed, finding = read_cut_header(text, typed)
        if finding:
            note(finding)
    return typed, date if typed is front else read_published(typed, rules.dates)

"""A status for every source, and an entry for those that are listed."""

import traceback
from collections.abc import Iterable
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from newssitemap.building import page
from newssitemap.building.edition import Edition
from newssitemap.building.entry import Entry, Fields, Label
from newssitemap.building.select import Selection, select
from newssitemap.findings import Fault, Finding, printable, quoted
from newssitemap.reading.titles import MAX_TITLE_LENGTH
from newssitemap.records import Article
from newssitemap.report import Row
from newssitemap.rules import urls
from newssitemap.rules.text import plain_text
from newssitemap.rules.time import EASTMOST, Moment, w3c
from newssitemap.settings import graded, setting_name


class Verdict(msgspec.Struct, frozen=True):
    article: Article
    edition: Edition
    row: Row
    entry: Entry | None = None
    traceback: str | None = None


def judge(article: Article, edition: Edition) -> Verdict:
    try:
        return _judge(article, edition)
    except Exception as error:  # a bug of ours must cost this article alone
        message = f"newssitemap failed on it with {quoted(repr(error))}, so it is not listed"
        fix = "Please report this, with the traceback that the debug flag shows."
        findings = _placed([Finding("internal-error", message, fix)], article, edition)
        row = Row(printable(article.source), "invalid", findings=findings)
        return Verdict(article, edition, row, traceback=traceback.format_exc())


def _judge(article: Article, edition: Edition) -> Verdict:
    selection = select(article, edition)
    url = urls.join(edition.url, article.url) if article.url or article.page else None
    moment, status, cause = selection.moment, selection.status, selection.cause
    findings: list[Finding] = []
    entry = None
    try:
        if selection.fault:
            findings = [selection.fault]
            with suppress(Fault):  # a page that keeps it out anyway makes the date no matter
                page.admit(article, edition, url)
        elif status == "listed":
            entry, findings = _describe(article, edition, selection, url)
        elif status == "future" and moment and _would_be_listed(article, edition, selection, url):
            findings = [_too_early(moment, selection.changes or 0, edition)]
    except page.Refusal as refusal:
        status, cause = refusal.status, refusal.cause
        findings = [refusal.finding] if refusal.finding else []
    except Fault as fault:
        status, findings = "invalid", [fault.finding]
    row = Row(
        printable(article.source),
        status,
        url,
        date=str(moment) if moment else None,
        instant=selection.instant,
        changes=selection.changes,
        title=entry.news.get("title") if entry else _rough_title(selection, edition),
        cause=cause,
        findings=_placed(findings, article, edition) if findings else (),
    )
    return Verdict(article, edition, row, entry)


def _rough_title(selection: Selection, edition: Edition) -> str | None:
    """So that an editor can find by its headline a recent article that was left out."""
    title = selection.front.own.get("title") if selection.is_recent(edition.window) else None
    return plain_text(title[:MAX_TITLE_LENGTH]) if isinstance(title, str) else None


def _describe(
    article: Article, edition: Edition, selection: Selection, url: str | None
) -> tuple[Entry, list[Finding]]:
    assert selection.moment
    loc, page_image = page.admit(article, edition, url)
    fields = Fields(article, edition, selection.front)
    return fields.entry(loc, selection.moment, page_image), fields.notes


def _would_be_listed(
    article: Article, edition: Edition, selection: Selection, url: str | None
) -> bool:
    with suppress(page.Refusal, Fault):
        return bool(_describe(article, edition, selection, url))
    return False


def _too_early(moment: Moment, due: float, edition: Edition) -> Finding:
    message = f"its page is public, but its date, {moment}, is still ahead, so it is not listed yet"
    fix = f"Rebuild after {w3c(due)}."
    in_utc = moment.local and str(moment.at.tzinfo).endswith("UTC")
    if in_utc and moment.instant - edition.window.now <= EASTMOST:
        name = setting_name(edition.site, "timezone", hosts_own=not edition.settings.timezone)
        fix = f"If that is local time, set {name}; if not, rebuild after {w3c(due)}."
    return Finding("future-date", message, fix)


def _placed(findings: list[Finding], article: Article, edition: Edition) -> tuple[Finding, ...]:
    source = printable(article.source)  # a file's name need not even be valid Unicode
    return tuple(graded(replace(each, source=source), edition.settings) for each in findings)


def label_of_expired(verdict: Verdict) -> Label | None:
    with suppress(Exception):  # an old article never troubles a build
        front = verdict.edition.front_matter(verdict.article)
        return Fields(verdict.article, verdict.edition, front).label
    return None


def could_stand_in(verdict: Verdict) -> bool:
    """Whether an expired article would be listed, but for its age."""
    article, edition = verdict.article, verdict.edition
    with suppress(Exception):  # an old article never troubles a build
        selection = select(article, edition, closely=True)
        if selection.status == "expired":
            return _would_be_listed(article, edition, selection, verdict.row.url)
    return False


def without_duplicates(verdicts: Iterable[Verdict]) -> list[Verdict]:
    """Of two pages that claim one address, the first keeps it."""
    owners: dict[str, Verdict] = {}
    result = []
    for verdict in verdicts:
        entry = verdict.entry
        if entry and (owner := owners.setdefault(entry.loc, verdict)) is not verdict:
            fault = page.duplicate(entry.loc, owner.article.source)
            findings = _placed([fault.finding], verdict.article, verdict.edition)
            row = replace(verdict.row, status="invalid", findings=findings)
            verdict = replace(verdict, row=row, entry=None)
        result.append(verdict)
    return result

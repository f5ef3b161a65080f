"""A build from end to end: decide on each article, write the sitemaps, and report."""

import os
from collections.abc import Sequence
from datetime import datetime
from urllib.parse import urlsplit

from newssitemap.clock import Clock
from newssitemap.errors import BadValue, Fault
from newssitemap.findings import Finding, new_finding, with_build_level
from newssitemap.indexnow.key_file import write_key_file
from newssitemap.jsonld.marking import mark_pages
from newssitemap.outcome import Outcome
from newssitemap.records import Site
from newssitemap.report import store
from newssitemap.report.model import Report, row_of
from newssitemap.report.summary import nothing_listed, summary
from newssitemap.sitemap import robots
from newssitemap.sitemap.plan import plan
from newssitemap.sitemap.publish import publish, write_failed
from newssitemap.sitemap.render import render
from newssitemap.sites import Prepared, ReadySite, prepare
from newssitemap.stories.across import with_translations, without_duplicates
from newssitemap.stories.archive import find_stand_ins
from newssitemap.stories.decision import Decision, decide


def build(site: Site, *subsites: Site, now: datetime | None = None) -> Outcome:
    """Write a site's news sitemap. Faults come back as findings; none is raised.

    A subsite under the site's address joins its sitemap; one elsewhere gets its own.
    `now` is in UTC unless it has a zone, and defaults to NEWS_SITEMAP_NOW or else the real clock.
    """
    prepared = prepare([site, *subsites], now)
    if not prepared.enabled:
        return Outcome()
    if not prepared.ready:
        return _nothing_written(prepared)

    decisions = [
        decide(article, each.rules) for each in prepared.ready for article in each.site.articles
    ]
    decisions.sort(key=lambda decision: decision.article.source)
    decisions = with_translations(list(without_duplicates(decisions)))
    if any(each.site.partial for each in prepared.ready):
        marked, failures = _mark_pages(decisions)
        kept = "This build skipped pages, so any earlier news sitemap was kept as it is."
        return Outcome((kept, *marked), tuple(with_build_level(each, {}) for each in failures))

    lines: list[str] = []
    findings = list(prepared.findings)
    written = True
    for owner, own in _by_sitemap(prepared.ready, decisions):
        report, said = _write_sitemap(owner, own, prepared.findings, prepared.clock)
        address = urlsplit(report.sitemap)
        is_main = owner is prepared.ready[0]
        name = owner.layout.filename if is_main else address.netloc + address.path
        lines += said
        written &= report.written
        folder, shared = owner.settings.report_dir, owner.site.shares_output
        if problem := store.save(report, name, folder, shares_output=shared):
            lines.append(f"  No report was saved for newssitemap explain: {problem}")
        findings += report.findings[len(prepared.findings) :]
    findings += (finding for decision in decisions for finding in decision.findings)
    tracebacks = (decision.traceback for decision in decisions if decision.traceback)
    return Outcome(tuple(lines), tuple(findings), tuple(tracebacks), written)


def _nothing_written(prepared: Prepared) -> Outcome:
    site, settings = prepared.enabled[0]
    report = Report(
        sitemap=settings.filename,
        output=os.path.realpath(site.output),
        filename=settings.filename,
        written=False,
        now=prepared.clock.now,
        preview=prepared.clock.preview,
        timezone=settings.timezone or site.timezone or "UTC",
        max_age_hours=settings.max_age_hours,
        findings=tuple(prepared.findings),
    )
    store.save(report, settings.filename, settings.report_dir, shares_output=site.shares_output)
    return Outcome(findings=report.findings)


def _by_sitemap(
    sites: Sequence[ReadySite], decisions: Sequence[Decision]
) -> list[tuple[ReadySite, list[Decision]]]:
    """Each site that has a sitemap of its own, with the decisions that belong in it."""
    owners: dict[int, tuple[ReadySite, list[Decision]]] = {}
    by_rules = {id(each.rules): owners.setdefault(id(each.layout), (each, []))[1] for each in sites}
    for decision in decisions:
        by_rules[id(decision.rules)].append(decision)
    return list(owners.values())


def _write_sitemap(
    owner: ReadySite, decisions: Sequence[Decision], earlier: Sequence[Finding], clock: Clock
) -> tuple[Report, list[str]]:
    """The report, and the summary if the sitemap was written."""
    settings, layout = owner.settings, owner.layout
    lines: list[str] = []
    findings: list[Finding] = []
    if failure := _publish(owner, decisions):
        findings.append(failure)
    else:
        announced = not settings.robots_txt
        try:
            create, keep_others = settings.robots_txt == "create", owner.site.shares_output
            announced = announced or robots.announce(layout, create=create, keep_others=keep_others)
        except OSError as error:
            findings.append(write_failed(error, "robots.txt", layout.output))
        if settings.indexnow_key and (
            fault := write_key_file(layout.output, settings.indexnow_key)
        ):
            findings.append(fault)
        if notice := nothing_listed(decisions, owner.rules.window, owner.site.dating_fix):
            findings.append(notice)
        lines += summary(decisions, layout.url, clock, show_robots_line=not announced)
    marked, failures = _mark_pages(decisions)
    lines += marked
    findings += failures
    report = Report(
        sitemap=layout.url,
        output=os.path.realpath(layout.output),
        filename=layout.filename,
        written=not failure,
        file_time=store.file_time(layout.output / layout.filename),
        now=clock.now,
        preview=clock.preview,
        timezone=str(owner.rules.dates.zone or "UTC"),
        max_age_hours=settings.max_age_hours,
        findings=(
            *earlier,
            *(with_build_level(each, settings.finding_levels) for each in findings),
        ),
        rows=tuple(map(row_of, decisions)),
    )
    return report, lines


def _mark_pages(decisions: Sequence[Decision]) -> tuple[list[str], list[Finding]]:
    wanted = [decision for decision in decisions if decision.rules.structured_data]
    return mark_pages(wanted) if wanted else ([], [])


def _publish(owner: ReadySite, decisions: Sequence[Decision]) -> Finding | None:
    """What kept the sitemap from being written, if anything did."""
    layout = owner.layout
    stories = (decision.story for decision in decisions if decision.story)
    stand_ins = find_stand_ins(decisions, layout.dialect.file_label if layout.by_label else None)
    try:
        publish(render(plan(stories, stand_ins, layout), layout), layout.output, layout.filename)
    except Fault as fault:
        return fault.finding
    except BadValue as error:
        setting = owner.rules.names.ours("urls_per_file")
        return new_finding("bad-setting", error.problem, error.fix, setting)
    except OSError as error:
        return write_failed(error, layout.filename, layout.output)
    return None

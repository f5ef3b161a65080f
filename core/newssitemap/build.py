"""A build from end to end: decide on each article, write the sitemaps, and report."""

import os
from collections.abc import Sequence
from datetime import datetime
from itertools import chain

import msgspec
from msgspec.structs import replace

from newssitemap import disk
from newssitemap.errors import BadValue, Fault
from newssitemap.findings import Finding, new_finding, with_build_level
from newssitemap.indexnow.key_file import write_key_file
from newssitemap.marking.marker import Marker
from newssitemap.outcome import Outcome
from newssitemap.records import Site
from newssitemap.report import store
from newssitemap.report.model import Report, row_of
from newssitemap.report.summary import nothing_listed, removed_twins, summary
from newssitemap.sitemap import robots
from newssitemap.sitemap.plan import plan
from newssitemap.sitemap.publish import publish, write_failed
from newssitemap.sitemap.render import render
from newssitemap.sites import Prepared, ReadySite, prepare
from newssitemap.stories.across import (
    find_translations,
    with_blocks_noted,
    with_repeats_noted,
    with_translations,
    without_duplicates,
)
from newssitemap.stories.archive import find_stand_ins
from newssitemap.stories.decision import Decision, examine


class _Job(msgspec.Struct):
    """The work on one sitemap, and what there is to say of it so far."""

    sites: Sequence[ReadySite]
    """The first owns the sitemap; the others are subsites that join it."""
    decisions: list[Decision] = []
    lines: list[str] = []
    findings: list[Finding] = []
    """Those that concern no one source."""
    removed_twins: list[str] = []
    written: bool = False


def build(site: Site, *subsites: Site, now: datetime | None = None) -> Outcome:
    """Write a site's news sitemap. Faults come back as findings; none is raised.

    A subsite under the site's address joins its sitemap; one elsewhere gets its own.
    `now` is in UTC unless it has a zone, and defaults to NEWS_SITEMAP_NOW or else the real clock.
    """
    prepared = prepare([site, *subsites], now)
    if not prepared.enabled:
        return Outcome()
    if not prepared.sitemaps:
        return _nothing_written(prepared)

    jobs = [_Job(sites) for sites in prepared.sitemaps]
    for job in jobs:
        _decide_and_mark(job)
    if any(each.site.partial for job in jobs for each in job.sites):
        kept = "This build skipped pages, so any earlier news sitemap was kept as it is."
        lines = (line for job in jobs for line in job.lines)
        return Outcome((kept, *lines), tuple(chain.from_iterable(job.findings for job in jobs)))

    translations = find_translations(chain.from_iterable(job.decisions for job in jobs))
    for job in jobs:
        job.decisions = [with_translations(each, translations) for each in job.decisions]
        if job.sites[0].site.may_repeat_stories:
            job.decisions = list(with_repeats_noted(job.decisions))
        if crawling_rules := robots.rules_in_force(job.sites[0].layout):
            job.decisions = list(with_blocks_noted(job.decisions, crawling_rules))
        _write_sitemap(job, prepared)
        # The report needs no stories. Dropping them first lowers a large build's peak memory.
        job.decisions = [replace(each, story=None) for each in job.decisions]
        _save_report(job, prepared, is_main=job is jobs[0])
    decisions = [decision for job in jobs for decision in job.decisions]
    general = [*prepared.findings, *(finding for job in jobs for finding in job.findings)]
    return Outcome(
        summary=tuple(line for job in jobs for line in job.lines),
        findings=(*general, *(finding for decision in decisions for finding in decision.findings)),
        tracebacks=tuple(decision.traceback for decision in decisions if decision.traceback),
        written=all(job.written for job in jobs),
    )


def _nothing_written(prepared: Prepared) -> Outcome:
    site, settings = prepared.enabled[0]
    report = Report(
        sitemap=settings.filename,
        output=os.path.realpath(site.output),
        filename=settings.filename,
        written=False,
        examined=False,
        now=prepared.clock.now,
        preview=prepared.clock.preview,
        timezone=settings.timezone or site.timezone or "UTC",
        max_age_hours=settings.max_age_hours,
        findings=tuple(prepared.findings),
    )
    store.save(report, settings.filename, settings.report_dir, shares_output=site.shares_output)
    return Outcome(findings=report.findings)


def _decide_and_mark(job: _Job) -> None:
    """Each page is read, marked and let go of in turn, so that memory does not grow with them."""
    owner = job.sites[0].site
    articles = [(article, each.rules) for each in job.sites for article in each.site.articles]
    articles.sort(key=lambda pair: pair[0].source)
    examined = (examine(each, rules, at_any_age=rules.marks_pages) for each, rules in articles)
    with disk.writing(job.sites[0].layout.output) as writer:
        marker = Marker(writer)
        for each in without_duplicates(examined):
            job.decisions.append(each.decision)
            rules, name = each.decision.rules, each.decision.article.page
            is_another_sitemaps = owner.shares_output and each.decision.status == "excluded"
            if rules.marks_pages and each.page and name and not is_another_sitemaps:
                try:
                    marker.mark(f"{rules.output.folder}/{name}", each.page, each)
                except OSError as error:
                    if each.decision.story:  # an old article never fails a build
                        _note(job, write_failed(error, name, rules.output.folder))
    job.removed_twins += writer.removed_twins
    if any(each.rules.structured_data for each in job.sites):
        job.lines += marker.news_article_summary(owner.own_markup_fix)
    if any(each.rules.robots_meta for each in job.sites):
        job.lines.append(marker.robots_tag_summary())


def _write_sitemap(job: _Job, prepared: Prepared) -> None:
    owner = job.sites[0]
    _note(job, failure := _publish(job))
    job.written = not failure
    if job.written:
        is_announced = _announce(job)
        _note(job, nothing_listed(job.decisions, owner.rules.window, owner.site.dating_fix))
        url, clock = owner.layout.url, prepared.clock
        job.lines[:0] = summary(
            owner.site, job.decisions, url, clock, show_robots_line=not is_announced
        )
    if job.removed_twins:
        job.lines.append(f"  {removed_twins(job.removed_twins)}")


def _publish(job: _Job) -> Finding | None:
    """What kept the sitemap from being written, if anything did."""
    owner, decisions = job.sites[0], job.decisions
    layout = owner.layout
    stories = (decision.story for decision in decisions if decision.story)
    stand_ins = find_stand_ins(decisions, layout.dialect.file_label if layout.by_label else None)
    try:
        files = render(plan(stories, stand_ins, layout), layout)
        job.removed_twins += publish(files, layout.output, layout.filename)
    except Fault as fault:
        return fault.finding
    except BadValue as error:
        setting = owner.rules.names.ours("urls_per_file")
        return new_finding("bad-setting", error.problem, error.fix, setting)
    except OSError as error:
        return write_failed(error, layout.filename, layout.output)
    return None


def _announce(job: _Job) -> bool:
    """Write the robots.txt line and IndexNow's key file. False where the user must add the line."""
    site, settings, layout = job.sites[0].site, job.sites[0].settings, job.sites[0].layout
    is_announced = not settings.robots_txt
    with disk.writing(layout.output) as writer:
        try:
            is_announced = is_announced or robots.announce(
                writer,
                layout,
                create=settings.robots_txt == "create",
                keep_others=site.shares_output,
            )
        except OSError as error:
            _note(job, write_failed(error, "robots.txt", layout.output))
        if settings.indexnow_key:
            _note(job, write_key_file(writer, layout.output, settings.indexnow_key))
    job.removed_twins += writer.removed_twins
    return is_announced


def _note(job: _Job, finding: Finding | None) -> None:
    if finding:
        job.findings.append(with_build_level(finding, job.sites[0].settings.finding_levels))


def _save_report(job: _Job, prepared: Prepared, *, is_main: bool) -> None:
    owner = job.sites[0]
    layout, shared = owner.layout, owner.site.shares_output
    report = Report(
        sitemap=layout.url,
        output=os.path.realpath(layout.output),
        filename=layout.filename,
        written=job.written,
        file_time=store.file_time(layout.output / layout.filename),
        now=prepared.clock.now,
        preview=prepared.clock.preview,
        timezone=str(owner.rules.dates.zone or "UTC"),
        max_age_hours=owner.settings.max_age_hours,
        findings=(*prepared.findings, *job.findings),
        rows=tuple(map(row_of, job.decisions)),
    )
    name = layout.filename if is_main else layout.url.partition("//")[2]
    if problem := store.save(report, name, owner.settings.report_dir, shares_output=shared):
        job.lines.append(f"  No report was saved for newssitemap explain: {problem}")

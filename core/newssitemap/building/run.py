"""A build from end to end."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlsplit

from newssitemap import report
from newssitemap.building import robots
from newssitemap.building.edition import Edition
from newssitemap.building.plan import plan
from newssitemap.building.publish import publish
from newssitemap.building.render import render
from newssitemap.building.summary import nothing_listed, summary
from newssitemap.building.translations import with_translations
from newssitemap.building.verdicts import Verdict, judge, without_duplicates
from newssitemap.findings import Fault, Finding
from newssitemap.options import read_settings
from newssitemap.outcome import Outcome
from newssitemap.records import Site
from newssitemap.report import Report
from newssitemap.rules.time import preview_clock
from newssitemap.settings import Settings, graded


def build(site: Site, *subsites: Site, now: datetime | None = None) -> Outcome:
    """Write a site's news sitemap. Faults come back as findings; none is raised.

    A subsite under the site's address joins its sitemap; one elsewhere gets its own.
    `now` needs a zone, and defaults to NEWS_SITEMAP_NOW or else the real clock.
    """
    read = [(each, *read_settings(each.options, each.option_prefix)) for each in (site, *subsites)]
    enabled = [(each, settings) for each, settings, _ in read if settings.enabled]
    if not enabled:
        return Outcome()
    main_site, main_settings = enabled[0]
    findings = [finding for _, _, faults in read for finding in faults]
    try:
        now = now or preview_clock()
    except Fault as fault:
        findings.append(graded(fault.finding, main_settings))
    instant = (now or datetime.now(UTC)).timestamp() // 1

    editions: list[Edition] = []
    for each, settings in enabled:
        try:
            editions.append(Edition(each, settings, instant, editions[0] if editions else None))
        except Fault as fault:
            findings.append(graded(fault.finding, settings))
            if not editions:
                break
    findings = list(dict.fromkeys(findings))  # subsites inherit the main site's mistakes
    if not editions or any(finding.code == "bad-setting" for finding in findings):
        nothing = Report(
            sitemap=main_settings.filename,
            written=False,
            now=instant,
            preview=bool(now),
            max_age_hours=main_settings.max_age_hours,
            findings=tuple(findings),
            rows=(),
        )
        _save(nothing, main_site, main_settings, main_settings.filename)
        return Outcome(findings=tuple(findings))
    return _build(editions, findings, preview=bool(now))


def _build(editions: list[Edition], findings: list[Finding], *, preview: bool) -> Outcome:
    verdicts = [
        judge(article, edition) for edition in editions for article in edition.site.articles
    ]
    verdicts.sort(key=lambda verdict: verdict.row.source)
    verdicts = with_translations(without_duplicates(verdicts))

    lines: list[str] = []
    setting_faults = tuple(findings)
    for lead in dict.fromkeys(edition.lead for edition in editions):
        own = [verdict for verdict in verdicts if verdict.edition.lead is lead]
        said, faults = _write(own, lead, preview=preview)
        lines += said
        findings += faults
        decided = Report(
            sitemap=lead.sitemap_url,
            written=bool(said),
            now=lead.window.now,
            preview=preview,
            max_age_hours=lead.window.hours,
            findings=(*setting_faults, *faults),
            rows=tuple(verdict.row for verdict in own),
        )
        address = urlsplit(lead.sitemap_url)
        name = lead.settings.filename if lead is lead.main else address.netloc + address.path
        _save(decided, lead.site, lead.settings, name)

    findings += (finding for verdict in verdicts for finding in verdict.row.findings)
    tracebacks = (verdict.traceback for verdict in verdicts if verdict.traceback)
    return Outcome(tuple(lines), tuple(findings), tuple(tracebacks))


def _write(
    verdicts: Sequence[Verdict], lead: Edition, *, preview: bool
) -> tuple[list[str], list[Finding]]:
    """The summary, if the sitemap was written, and the findings that concern no one source."""
    filename = lead.settings.filename
    try:
        publish(render(plan(verdicts, lead), lead), lead.site.output, filename)
    except Fault as fault:
        return [], [graded(fault.finding, lead.settings)]
    except OSError as error:
        return [], [_write_failed(error, filename, lead)]

    findings = []
    try:
        announced = bool(lead.settings.robots_txt) and robots.announce(lead)
    except OSError as error:
        announced = False
        findings.append(_write_failed(error, "robots.txt", lead))
    if notice := nothing_listed([verdict.row for verdict in verdicts], lead):
        findings.append(graded(notice, lead.settings))
    return list(summary(verdicts, lead, announced=announced, preview=preview)), findings


def _write_failed(error: OSError, name: str, lead: Edition) -> Finding:
    message = f"it could not be written ({error.strerror or error}); earlier files are whole"
    fix = f"Check the free space and the permissions of {lead.site.output}."
    return graded(Finding("write-failed", message, fix, name), lead.settings)


def _save(decided: Report, site: Site, settings: Settings, name: str) -> None:
    if not isinstance(settings.report_dir, str):
        return
    with suppress(OSError, ValueError):  # the report is a cache: it never fails a build
        folder = Path(settings.report_dir).resolve()
        if not folder.is_relative_to(site.output.resolve()):  # it names drafts
            report.save(decided, folder, name)

"""A build from end to end: decide on each article, write the sitemaps, and report."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from logging import Logger, LoggerAdapter
from typing import Any

import msgspec
from msgspec.structs import replace

from newssitemap import disk
from newssitemap.clock import Clock, read_clock, real_clock
from newssitemap.errors import BadValue, Fault
from newssitemap.findings import Finding, Level, abridged, new_finding, with_build_level
from newssitemap.marking import Marker
from newssitemap.phrasing import log_line, wrappable_line
from newssitemap.records import FolderSite, Site
from newssitemap.report import store
from newssitemap.report.store import Report
from newssitemap.report.summary import nothing_listed, removed_twins, summary
from newssitemap.settings.model import Settings
from newssitemap.settings.reading import read_settings
from newssitemap.sitemap import robots
from newssitemap.sitemap.publish import publish, write_failed, write_key_file
from newssitemap.sitemap.render import plan, render
from newssitemap.sites import ReadySite, make_ready, unused_patterns
from newssitemap.stories import across
from newssitemap.stories.decision import Examined
from newssitemap.stories.status import examine


class Outcome(msgspec.Struct, frozen=True):
    """What a build has to say. Nothing is shown or logged until `log` is called."""

    summary: tuple[str, ...] = ()
    """Lines for every build to show: what was listed, and when to rebuild."""
    findings: tuple[Finding, ...] = ()
    tracebacks: tuple[str, ...] = ()
    """One for each `internal-error`."""
    written: bool = False
    """Whether every sitemap was written."""

    @property
    def failed(self) -> bool:
        """Whether a finding is an error."""
        return any(finding.level == "error" for finding in self.findings)

    def log(self, logger: "Logger | LoggerAdapter[Any]", show: Callable[[str], object]) -> None:
        """Give the summary and notices to `show`, and what may fail a build to the logger."""
        for line in map(log_line, (*self.summary, *self._lines("notice"))):
            show(line)
        for text in self.tracebacks:
            logger.debug("%s", "\n".join(map(wrappable_line, text.splitlines())))
        # Last, and errors in one call, since a strict host may raise inside its logger.
        if errors := self._lines("error"):
            logger.error("%s", "\n".join(map(wrappable_line, errors)))
        for line in self._lines("warning"):
            logger.warning("%s", wrappable_line(line))

    def _lines(self, level: Level) -> list[str]:
        of_level = (finding for finding in self.findings if finding.level == level)
        return [str(finding) for finding in abridged(of_level)]


def build(site: Site, *subsites: Site, now: datetime | None = None) -> Outcome:
    """Write a site's news sitemap. Faults come back as findings; none is raised.

    A subsite under the site's address joins its sitemap; one elsewhere gets its own.
    `now` is in UTC unless it has a zone, and defaults to NEWS_SITEMAP_NOW or else the real clock.
    """
    enabled, findings = _read_settings([site, *subsites])
    if not enabled:
        return Outcome()
    try:
        clock = read_clock(now)
    except Fault as fault:
        clock = real_clock()
        findings.append(with_build_level(fault.finding, {}))
    sites = make_ready(enabled, clock.now, findings.append)
    general = tuple(dict.fromkeys(findings))  # subsites inherit the main site's mistakes
    if not sites or any(finding.code == "bad-setting" for finding in general):
        _report_no_sitemap(*enabled[0], clock, general)
        return Outcome(findings=general)

    sitemaps = [
        _Sitemap(owner, [each for each in sites if each.owner is owner])
        for owner in sites
        if not owner.joins_main
    ]
    if any(each.given.partial for each in sites):
        kept = "This build skipped pages, so any earlier news sitemap was kept as it is."
        lines = (line for sitemap in sitemaps for line in sitemap.lines)
        return Outcome((kept, *lines), tuple(each for one in sitemaps for each in one.findings))

    sources = [each.article.source for sitemap in sitemaps for each in sitemap.articles]
    sources += site.files if isinstance(site, FolderSite) else ()
    general += sites[0].leveled(unused_patterns(sites[0], sources))
    articles = (each for sitemap in sitemaps for each in sitemap.articles)
    translations = across.find_translations(each.story for each in articles if each.story)
    for sitemap in sitemaps:
        sitemap.write(translations, clock)
        sitemap.save_report(clock, general)
    examined = [each for sitemap in sitemaps for each in sitemap.articles]
    return Outcome(
        summary=tuple(line for sitemap in sitemaps for line in sitemap.lines),
        findings=(
            *general,
            *(finding for sitemap in sitemaps for finding in sitemap.findings),
            *(finding for each in examined for finding in each.decision.findings),
        ),
        tracebacks=tuple(each.traceback for each in examined if each.traceback),
        written=all(sitemap.is_written for sitemap in sitemaps),
    )


def _read_settings(sites: Sequence[Site]) -> tuple[list[tuple[Site, Settings]], list[Finding]]:
    """The sites that are enabled, and what there is to say of them so far."""
    read = [(site, *read_settings(site.options, site.option_prefix)) for site in sites]
    enabled = [(site, settings) for site, settings, _ in read if settings.enabled]
    findings = [finding for _, _, faults in read for finding in faults]
    for site, settings in enabled:
        findings += (with_build_level(each, settings.finding_levels) for each in site.findings)
    return enabled, findings


def _report_no_sitemap(
    site: Site, settings: Settings, clock: Clock, findings: tuple[Finding, ...]
) -> None:
    report = Report(
        sitemap=settings.filename,
        output=os.path.realpath(site.output),
        filename=settings.filename,
        written=False,
        examined=False,
        now=clock.now,
        preview=clock.preview,
        timezone=settings.timezone or site.timezone or "UTC",
        max_age_hours=settings.max_age_hours,
        findings=findings,
    )
    store.save(report, settings.filename, settings.report_dir, shares_output=site.shares_output)


class _Sitemap:
    """The work on one sitemap. Making one examines its articles, and marks their pages."""

    def __init__(self, owner: ReadySite, members: Sequence[ReadySite]) -> None:
        self.site = owner
        self.articles: list[Examined] = []
        """Only those that are listed have a story."""
        self.lines: list[str] = []
        self.findings: list[Finding] = []
        """Those that concern no one source."""
        self.is_written = False
        self._removed_twins: list[str] = []
        self._examine_and_mark(members)

    def _examine_and_mark(self, members: Sequence[ReadySite]) -> None:
        """Each page is read, marked and let go of in turn, so memory does not grow with them."""
        sources = [(article, site) for site in members for article in site.given.articles]
        sources.sort(key=lambda pair: pair[0].source)
        examined = across.without_duplicates(
            examine(each, site, at_any_age=site.marks_pages) for each, site in sources
        )
        if any(site.marks_pages for site in members):
            examined = self._marked(examined, members)
        for each in examined:
            if each.page:
                story = each.story if each.decision.status == "listed" else None
                each = replace(each, page=None, story=story)
            self.articles.append(each)

    def _marked(
        self, articles: Iterable[Examined], members: Sequence[ReadySite]
    ) -> Iterator[Examined]:
        with disk.writing(self.site.output) as writer:
            marker = Marker(writer, in_place=not isinstance(self.site.given, FolderSite))
            for each in articles:
                try:
                    marker.mark(each)
                except OSError as error:
                    if each.decision.status == "listed":  # an old article never fails a build
                        self._note(write_failed(error, str(each.article.page), each.site.output))
                yield each
        self._removed_twins += writer.removed_twins
        if any(site.settings.structured_data for site in members):
            self.lines += marker.news_article_summary(self.site.given.own_markup_fix)
        if any(site.settings.robots_meta for site in members):
            self.lines.append(marker.robots_tag_summary())

    def write(self, translations: across.Translations, clock: Clock) -> None:
        site = self.site
        if site.given.may_repeat_stories:
            self.articles = list(across.with_repeats_noted(self.articles))
        if crawling_rules := robots.rules_in_force(site):
            self.articles = list(across.with_blocks_noted(self.articles, crawling_rules))
        self._note(failure := self._publish(translations))
        self.is_written = not failure
        if self.is_written:
            is_announced = self._announce()
            self._note(nothing_listed(site, self.articles))
            self.lines[:0] = summary(site, self.articles, clock, show_robots_line=not is_announced)
        if self._removed_twins:
            self.lines.append(f"  {removed_twins(self._removed_twins)}")
        # The report needs no stories. Dropping them first lowers a large build's peak memory.
        self.articles = [
            replace(each, story=None) if each.story else each for each in self.articles
        ]

    def _publish(self, translations: across.Translations) -> Finding | None:
        """What kept the sitemap from being written, if anything did."""
        site, filename = self.site, self.site.settings.filename
        listed = (each.story for each in self.articles if each.story)
        stories = (across.with_translations(story, translations) for story in listed)
        try:
            files = render(plan(stories, across.find_stand_ins(self.articles, site), site), site)
            self._removed_twins += publish(files, site.output, filename)
        except Fault as fault:
            return fault.finding
        except BadValue as error:
            setting = site.names.ours("urls_per_file")
            return new_finding("bad-setting", error.problem, error.fix, setting)
        except OSError as error:
            return write_failed(error, filename, site.output)
        return None

    def _announce(self) -> bool:
        """Write the robots.txt line and IndexNow's key file. False if the line is missing."""
        site = self.site
        is_announced = not site.settings.robots_txt
        with disk.writing(site.output) as writer:
            try:
                is_announced = is_announced or robots.announce(writer, site)
            except OSError as error:
                self._note(write_failed(error, "robots.txt", site.output))
            if key := site.settings.indexnow_key:
                self._note(write_key_file(writer, site.output, key))
        self._removed_twins += writer.removed_twins
        return is_announced

    def save_report(self, clock: Clock, general: Sequence[Finding]) -> None:
        site, settings = self.site, self.site.settings
        report = Report(
            sitemap=site.sitemap_url,
            output=os.path.realpath(site.output),
            filename=settings.filename,
            written=self.is_written,
            file_time=store.file_time(site.output / settings.filename),
            now=clock.now,
            preview=clock.preview,
            timezone=str(site.dates.zone or "UTC"),
            max_age_hours=settings.max_age_hours,
            findings=(*general, *self.findings),
            rows=tuple(each.decision for each in self.articles),
        )
        name = site.sitemap_url.partition("//")[2] if site.main else settings.filename
        shared = site.given.shares_output
        if problem := store.save(report, name, settings.report_dir, shares_output=shared):
            self.lines.append(f"  No report was saved for newssitemap explain: {problem}")

    def _note(self, finding: Finding | None) -> None:
        self.findings += self.site.leveled(filter(None, [finding]))

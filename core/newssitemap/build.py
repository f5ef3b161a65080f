"""A build from end to end: decide on each article, write the sitemaps, and report."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import starmap
from logging import Logger, LoggerAdapter
from typing import Any

import msgspec
from msgspec.structs import replace

from newssitemap import disk
from newssitemap.clock import Clock, read_clock, real_clock
from newssitemap.embargo.last_look import Look, take_last_look
from newssitemap.errors import BadValue, Fault
from newssitemap.findings import Finding, Level, abridged, new_finding, with_build_level
from newssitemap.marking.marker import Marker
from newssitemap.marking.moved import RedirectWriter
from newssitemap.phrasing import counted, log_line, wrappable_line
from newssitemap.records import Site
from newssitemap.report import store
from newssitemap.report.notices import nothing_listed, other_address, unused_patterns
from newssitemap.report.rows import row_of
from newssitemap.report.summary import removed_twins, summary
from newssitemap.rules.format import Label
from newssitemap.settings.model import Settings
from newssitemap.settings.reading import read_settings
from newssitemap.sitemap import robots
from newssitemap.sitemap.publish import publish, write_failed, write_key_file
from newssitemap.sitemap.render import plan, render
from newssitemap.sites import ReadySite, make_ready
from newssitemap.stories import across
from newssitemap.stories.examine import Examined, examine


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
    look = take_last_look([site for site, _ in enabled])  # even where there can be no sitemap
    general = (*dict.fromkeys(findings), *look.failures)  # subsites repeat the main site's faults
    if not sites or any(finding.code == "bad-setting" for finding in general):
        _report_no_sitemap(*enabled[0], clock, (*general, *look.for_the_report()))
        return Outcome(findings=(*general, *look.for_the_log()))

    sitemaps = [
        _Sitemap(owner, [each for each in sites if each.owner is owner])
        for owner in sites
        if not owner.joins_main
    ]
    for sitemap in sitemaps:
        sitemap.examine_and_mark()
    if any(each.given.partial for each in sites):
        kept = "This build skipped pages, so any earlier news sitemap was kept as it is."
        lines = (line for sitemap in sitemaps for line in sitemap.lines)
        found = (*general, *look.for_the_log(), *_to_log(sitemaps))
        failures = (each for each in found if each.code in ("write-failed", "embargo-leak"))
        if look.leaks:
            _report_no_sitemap(*enabled[0], clock, look.for_the_report())
        return Outcome((kept, *lines), tuple(failures))

    examined = [each for sitemap in sitemaps for each in sitemap.articles]
    general += sites[0].leveled(unused_patterns(sites[0], [each.article for each in examined]))
    translations = across.find_translations(each.story for each in examined if each.story)
    for sitemap in sitemaps:
        sitemap.look_across()
        sitemap.write(translations, clock, look)
        sitemap.save_report(clock, (*general, *look.for_the_report()), look.files)
    return Outcome(
        summary=tuple(line for sitemap in sitemaps for line in sitemap.lines),
        findings=(*general, *look.for_the_log(), *_to_log(sitemaps)),
        tracebacks=tuple(each.traceback for each in examined if each.traceback),
        written=all(sitemap.is_written for sitemap in sitemaps),
    )


def _to_log(sitemaps: Sequence["_Sitemap"]) -> Iterator[Finding]:
    for sitemap in sitemaps:
        yield from sitemap.findings
    for sitemap in sitemaps:
        yield from (finding for each in sitemap.articles for finding in each.decision.logged)


def _read_settings(sites: Sequence[Site]) -> tuple[list[tuple[Site, Settings]], list[Finding]]:
    """The sites that are enabled, and what there is to say of them so far."""
    read = [(site, *read_settings(site.options, site.option_prefix)) for site in sites]
    enabled = [(site, settings) for site, settings, _ in read if settings.enabled]
    findings = [finding for _, _, faults in read for finding in faults]
    for site, settings in enabled:
        findings += (with_build_level(each, settings.finding_levels) for each in site.findings)
    return enabled, findings


def _report_no_sitemap(
    site: Site, settings: Settings, clock: Clock, findings: Iterable[Finding]
) -> None:
    report = store.new_report(site, settings, clock, findings)
    store.save(report, (), settings.filename, settings.report_dir, shares_output=site.shares_output)


class _Sitemap:
    """The work on one sitemap, in the order of its methods."""

    def __init__(self, owner: ReadySite, members: Sequence[ReadySite]) -> None:
        self.site, self._members = owner, members
        self.articles: list[Examined] = []
        """Only those that are listed have a story."""
        self.lines: list[str] = []
        self.findings: list[Finding] = []
        """Those that concern no one source."""
        self.is_written = False
        self._removed_twins: list[str] = []
        self._stand_ins: dict[Label | None, str | None] = {}

    def examine_and_mark(self) -> None:
        """Each page is read, marked and let go of in turn, so memory does not grow with them."""
        sources = [(article, site) for site in self._members for article in site.given.articles]
        examined = starmap(examine, sorted(sources, key=lambda pair: pair[0].source))
        with disk.writing(self.site.output) as writer:
            marker = Marker(writer)
            for each in across.without_duplicates(examined):
                if each.page:
                    story = each.story if each.decision.status == "listed" else None
                    each = replace(marker.mark(each), page=None, story=story)
                self.articles.append(each)
        self._removed_twins += writer.removed_twins
        self.lines += marker.summary(self._members)

    def look_across(self) -> None:
        if self.site.given.is_built_folder:  # where an earlier build may have left a page behind
            self.articles = list(across.with_repeats_noted(self.articles))
        if crawling_rules := robots.rules_in_force(self.site):
            self.articles = list(across.with_blocks_noted(self.articles, crawling_rules))
        self._stand_ins = across.find_stand_ins(self.articles, self.site)

    def write(self, translations: across.Translations, clock: Clock, look: Look) -> None:
        site = self.site
        if not (look.leaks or any(each.decision.breaks_the_embargo for each in self.articles)):
            self._note(failure := self._publish(translations))
            self.is_written = not failure
        with disk.writing(site.output) as writer:
            if self.is_written:
                shows_line = not self._announce(writer)
                self._note(nothing_listed(site, self.articles))
                self._note(other_address(site))
                self.lines[:0] = summary(
                    self._members, self.articles, look.files, clock, show_robots_line=shows_line
                )
            self._redirect(writer)  # last, so that none can take the name of another file of ours
        if twins := self._removed_twins + writer.removed_twins:
            self.lines.append(f"  {removed_twins(twins)}")

    def _publish(self, translations: across.Translations) -> Finding | None:
        """What kept the sitemap from being written, if anything did."""
        site, filename = self.site, self.site.settings.filename
        listed = (each.story for each in self.articles if each.story)
        stories = (across.with_translations(story, translations) for story in listed)
        try:
            files = render(plan(stories, self._stand_ins, site), site)
            self._removed_twins += publish(files, site.output, filename)
        except Fault as fault:
            return fault.finding
        except BadValue as error:
            setting = site.names.ours("urls_per_file")
            return new_finding("bad-setting", error.problem, error.fix, setting)
        except OSError as error:
            return write_failed(error, filename, site.output)
        return None

    def _announce(self, writer: disk.Writer) -> bool:
        """Write the robots.txt line and IndexNow's key file. False if the line is missing."""
        site, is_announced = self.site, False
        try:
            is_announced = not site.settings.robots_txt or robots.announce(writer, site)
        except OSError as error:
            self._note(write_failed(error, "robots.txt", site.output))
        if key := site.settings.indexnow_key:
            self._note(write_key_file(writer, site.output, key))
        return is_announced

    def _redirect(self, writer: disk.Writer) -> None:
        redirects = RedirectWriter(writer, self.articles)
        self.articles = [redirects.write(e) if e.asked.moved_from else e for e in self.articles]
        if redirects.owners:
            self.lines.append(f"  Redirects: {counted(len(redirects.owners), 'page')}")

    def save_report(
        self, clock: Clock, general: Sequence[Finding], held_files: Mapping[str, set[str]]
    ) -> None:
        site, settings = self.site, self.site.settings
        report = replace(
            store.new_report(site.given, settings, clock, (*general, *self.findings)),
            sitemap=site.sitemap_url,
            names=sorted({name for each in self._members for name in each.publication.names}),
            examined=True,
            written=self.is_written,
            file_time=store.file_time(site.output / settings.filename),
            settings_files=list(map(store.full_path, site.given.settings_files)),
        )
        rows = (
            row_of(each, held_files.get(each.article.source, ()), is_written=self.is_written)
            for each in self.articles
        )
        name = site.sitemap_url.partition("//")[2] if site.main else settings.filename
        shared = site.given.shares_output
        if problem := store.save(report, rows, name, settings.report_dir, shares_output=shared):
            self.lines.append(f"  No report was saved for newssitemap explain: {problem}")

    def _note(self, finding: Finding | None) -> None:
        self.findings += self.site.leveled(filter(None, [finding]))

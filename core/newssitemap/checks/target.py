"""Checking one target, from Python or for the command."""

import os
from collections.abc import Sequence
from contextlib import closing
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec.structs import replace

from newssitemap.checks.against import Articles, deploy_faults
from newssitemap.checks.files import Checker, Tally
from newssitemap.checks.pages import Pages, Progress
from newssitemap.clock import read_clock
from newssitemap.errors import Absent, Fault, Unavailable
from newssitemap.findings import Finding
from newssitemap.origins.choose import choose_origin, is_url
from newssitemap.rules import urls
from newssitemap.rules.format import DEFAULT_DIALECT, DEFAULT_FILENAME, DIALECTS, MAX_AGE_HOURS
from newssitemap.rules.time import Window
from newssitemap.sitemap.entries import read_articles


def check(
    target: str | os.PathLike[str],
    *,
    now: datetime | None = None,
    dialect: str = DEFAULT_DIALECT,
    pages: bool = False,
    markup: bool = False,
    filename: str = DEFAULT_FILENAME,
    site_url: str | None = None,
    against: str | os.PathLike[str] | None = None,
    max_age_hours: float = MAX_AGE_HOURS,
) -> list[Finding]:
    """What `newssitemap check` finds in a file, a folder or a URL.

    Raises `OSError` if a sitemap can't be read, and `ValueError` for a wrong argument.
    """
    address = site_url and urls.folder_url(site_url)
    if site_url and not address:
        raise ValueError(f"site_url {site_url!r} is not an absolute http(s) address")
    if dialect not in DIALECTS:
        raise ValueError(f"dialect {dialect!r} is not one of {list(DIALECTS)}")
    try:
        clock = read_clock(now)
    except Fault as fault:
        raise ValueError(str(fault.finding)) from None
    run = Check(
        window=Window(clock.now, max_age_hours),
        dialect=dialect,
        pages=pages,
        markup=markup,
        filename=filename,
        site_url=address,
    )
    findings = run.findings_of(os.fspath(target))
    return findings + run.compare([os.fspath(target)], os.fspath(against)) if against else findings


class Check(msgspec.Struct, kw_only=True):
    """One run over any number of targets."""

    window: Window
    dialect: str
    pages: bool
    markup: bool
    filename: str
    site_url: str | None
    progress: Progress | None = None
    tally: Tally = msgspec.field(default_factory=Tally)
    remarks: list[str] = []
    """What could not be looked at, through no fault of the site's."""

    def findings_of(self, target: str) -> list[Finding]:
        """Raises `OSError` if the target can't be read."""
        with closing(choose_origin(target, self.filename, self.site_url)) as origin:
            pages = None
            if self.pages or self.markup:
                pages = Pages(origin, self.window.now, self.progress, markup=self.markup)
            findings = Checker(origin, DIALECTS[self.dialect], self.window, pages, self.tally).run()
        self.remarks += pages.remarks if pages else []
        return findings

    def compare(self, targets: Sequence[str], live: str) -> list[Finding]:
        """Raises `OSError` if the live sitemap is there, but can't be read."""
        try:
            deployed = self._articles(live)
        except Absent:
            if not (is_url(live) or Path(live).is_dir()):
                raise  # more likely a slip in the path
            self.remarks.append(f"{live} has no sitemap yet, as before a first deploy.")
            return []
        try:
            new = {url: each for target in targets for url, each in self._articles(target).items()}
        except Unavailable as error:  # which is a finding already
            self.remarks.append(f"Nothing was compared with the live sitemap, since {error}.")
            return []
        faults = deploy_faults(new, deployed, self.window, targets[0])
        return [replace(fault, level="warning") for fault in faults]

    def _articles(self, target: str) -> Articles:
        with closing(choose_origin(target, self.filename)) as origin:
            return read_articles(origin)

"""Checking one target, from Python or for the command."""

import os
from contextlib import closing
from datetime import datetime

import msgspec

from newssitemap.checks.files import Checker, Tally
from newssitemap.checks.pages import Pages, Progress
from newssitemap.clock import read_clock
from newssitemap.errors import Fault
from newssitemap.findings import Finding
from newssitemap.origins.choose import choose_origin
from newssitemap.rules import urls
from newssitemap.rules.format import DEFAULT_DIALECT, DEFAULT_FILENAME, DIALECTS, MAX_AGE_HOURS
from newssitemap.rules.time import Window


def check(
    target: str | os.PathLike[str],
    *,
    now: datetime | None = None,
    dialect: str = DEFAULT_DIALECT,
    pages: bool = False,
    markup: bool = False,
    filename: str = DEFAULT_FILENAME,
    site_url: str | None = None,
) -> list[Finding]:
    """What `newssitemap check` finds in a file, a folder or a URL.

    Raises `OSError` if the target can't be read, and `ValueError` for a wrong argument.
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
        now=clock.now,
        dialect=dialect,
        pages=pages,
        markup=markup,
        filename=filename,
        site_url=address,
    )
    return run.findings_of(os.fspath(target))


class Check(msgspec.Struct, kw_only=True):
    """One run over any number of targets."""

    now: float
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
        window = Window(self.now, MAX_AGE_HOURS)
        with closing(choose_origin(target, self.filename, self.site_url)) as origin:
            pages = None
            if self.pages or self.markup:
                pages = Pages(origin, self.now, self.progress, markup=self.markup)
            findings = Checker(origin, DIALECTS[self.dialect], window, pages, self.tally).run()
        self.remarks += pages.remarks if pages else []
        return findings

"""Checking one target, from Python or for the command."""

import os
from datetime import datetime

from newssitemap.checks.files import Checker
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
    return check_target(
        os.fspath(target),
        clock.now,
        dialect=dialect,
        pages=pages,
        filename=filename,
        site_url=address,
    )


def check_target(
    target: str,
    now: float,
    *,
    dialect: str,
    pages: bool,
    filename: str,
    site_url: str | None,
    progress: Progress | None = None,
) -> list[Finding]:
    origin = choose_origin(target, filename, site_url)
    page_checker = Pages(origin, progress) if pages else None
    return Checker(origin, DIALECTS[dialect], Window(now, MAX_AGE_HOURS), page_checker).run()

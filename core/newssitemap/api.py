"""The door from Python into the command's wing, which is imported only when it is used."""

import os
from datetime import UTC, datetime

from newssitemap.findings import Fault, Finding
from newssitemap.rules import urls
from newssitemap.rules.format import DEFAULT_DIALECT, DEFAULT_FILENAME, DIALECTS
from newssitemap.rules.time import preview_clock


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
    from newssitemap.command.checking import check_target

    address = site_url and urls.folder_url(site_url)
    if site_url and not address:
        raise ValueError(f"site_url {site_url!r} is not an absolute http(s) address")
    if dialect not in DIALECTS:
        raise ValueError(f"dialect {dialect!r} is not one of {list(DIALECTS)}")
    try:
        now = now or preview_clock() or datetime.now(UTC)
    except Fault as fault:
        raise ValueError(str(fault.finding)) from None
    return check_target(
        target, now, dialect=dialect, pages=pages, filename=filename, site_url=address
    )

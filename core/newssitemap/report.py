"""What a build decided about each source: a cache that `newssitemap explain` reads."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal, get_args
from urllib.parse import quote

import msgspec

from newssitemap import disk
from newssitemap.findings import Finding

VERSION = 1
DEFAULT_FOLDER = ".cache/newssitemap"
SUFFIX = ".report.json"

Status = Literal[
    "draft",
    "opted-out",
    "excluded",
    "undated",
    "expired",
    "future",
    "no-page",
    "noindex",
    "redirect",
    "not-canonical",
    "invalid",
    "listed",
]
STATUSES: tuple[Status, ...] = get_args(Status)
"""In order: a source gets the first that applies."""


class Row(msgspec.Struct, frozen=True, omit_defaults=True):
    source: str
    status: Status
    url: str | None = None
    date: str | None = None
    instant: float | None = None
    changes: float | None = None
    """When it expires, or expired, or falls due."""
    title: str | None = None
    cause: str | None = None
    """What led to the status, where that is more than the status says."""
    findings: tuple[Finding, ...] = ()


class Report(msgspec.Struct, frozen=True, kw_only=True):
    version: int = VERSION
    sitemap: str
    written: bool
    now: float
    preview: bool
    max_age_hours: Annotated[float, msgspec.Meta(gt=0)]
    findings: tuple[Finding, ...]
    """Those that concern no one source."""
    rows: tuple[Row, ...]


def count_statuses(statuses: Iterable[Status]) -> dict[Status, int]:
    counts = Counter(statuses)
    return {status: counts[status] for status in STATUSES if counts[status]}


def tally(statuses: Iterable[Status]) -> str:
    return ", ".join(f"{count:,} {status}" for status, count in count_statuses(statuses).items())


def save(report: Report, folder: Path, name: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with disk.exclusive(folder):
        files = {folder / f"{quote(name, safe='')}{SUFFIX}": msgspec.json.encode(report)}
        # A folder that holds the user's own files must stay visible to git.
        if all(path.name.endswith(SUFFIX) for path in folder.iterdir()):
            files[folder / ".gitignore"] = b"*\n"
        disk.replace_all(files)

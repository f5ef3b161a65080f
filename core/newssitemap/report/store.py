"""The report: what a build decided, kept in a cache folder for `newssitemap explain`."""

import os
from collections.abc import Iterable, Iterator
from datetime import tzinfo
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import msgspec
from msgspec.structs import replace

from newssitemap import disk
from newssitemap.clock import Clock
from newssitemap.errors import Unavailable
from newssitemap.findings import Finding
from newssitemap.records import Site
from newssitemap.report.rows import Row
from newssitemap.rules.dates import DateStyle, instant_of, zone_or_utc
from newssitemap.rules.text import as_headline
from newssitemap.settings.model import Settings

VERSION = 8

STOP_FILE = "last-build.stopped"
SENT_SUFFIX = ".sent.json"
_SUFFIX = ".report.json"
_END = b"]}"


class Report(msgspec.Struct, frozen=True, kw_only=True):
    version: int = VERSION
    sitemap: str
    output: str
    """The output folder's full path."""
    content: str
    """That of the folder of sources."""
    source_suffixes: list[str]
    why_no_article: str
    """The generator's reason for any file with such a suffix that has no row."""
    names: list[str] = []
    """All that the site is called, since a pasted headline may end with one."""
    filename: str
    written: bool = False
    file_time: float | None = None
    """That of the sitemap, as this build left it."""
    now: float
    preview: bool
    timezone: str
    max_age_hours: Annotated[float, msgspec.Meta(gt=0)]
    findings: tuple[Finding, ...]
    """Those that concern no one source."""
    examined: bool = False
    """False for a build that stopped before it looked at any article."""
    settings_files: list[str] = []
    rows: tuple[Row, ...] = ()

    @property
    def zone(self) -> tzinfo:
        return zone_or_utc(self.timezone)

    @property
    def sitemap_file(self) -> Path:
        return Path(self.output, self.filename)


class _Versioned(msgspec.Struct):
    version: int
    output: str = ""
    filename: str = ""


def new_report(site: Site, settings: Settings, clock: Clock, findings: Iterable[Finding]) -> Report:
    """Of a build that has examined no article, and written nothing."""
    return Report(
        sitemap=settings.filename,
        output=full_path(site.output),
        content=full_path(site.content),
        source_suffixes=site.wording.get("source_suffixes", ".md").split(),
        why_no_article=site.wording.get("why_no_article") or "it is a page of another kind",
        filename=settings.filename,
        now=clock.now,
        preview=clock.preview,
        timezone=settings.timezone or site.timezone or "UTC",
        max_age_hours=settings.max_age_hours,
        findings=tuple(findings),
    )


def save(
    report: Report, rows: Iterable[Row], name: str, report_dir: str | bool, *, shares_output: bool
) -> str | None:
    """Why it could not be saved, if so. The report never fails a build."""
    if not isinstance(report_dir, str):
        return None
    try:
        folder = Path(os.path.realpath(report_dir))
        if folder.is_relative_to(report.output):
            return "its folder is inside the output folder, and it names drafts"
        folder.mkdir(parents=True, exist_ok=True)
        with disk.writing(folder) as writer:
            own = folder / f"{quote(name, safe='')}{_SUFFIX}"
            # First, so that a full disk leaves no earlier report to pass for this build's.
            for path in folder.glob(f"*{_SUFFIX}"):
                if path == own or _is_outdated(path, report, shares_output=shares_output):
                    path.unlink()
            write_cache_file(writer, own, _in_pieces(report, rows))
    except (OSError, ValueError) as error:
        return getattr(error, "strerror", None) or str(error)
    return None


def _in_pieces(report: Report, rows: Iterable[Row]) -> Iterator[bytes]:
    """The rows are its last field, and begin on a new line, so that a reader can do without them.

    They are encoded one by one, so that none is kept in memory.
    """
    encode = msgspec.json.Encoder().encode
    yield encode(report).removesuffix(_END) + b"\n"
    for number, row in enumerate(rows):
        yield b",%s" % encode(row) if number else encode(row)
    yield _END


def _without_rows(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.readline() + _END


def write_cache_file(writer: disk.Writer, path: Path, content: disk.Content) -> None:
    """Raises `OSError`."""
    files = {path: content}
    # A folder that holds the user's own files must stay visible to git.
    if all(each.name.endswith((_SUFFIX, SENT_SUFFIX, STOP_FILE)) for each in path.parent.iterdir()):
        files[path.with_name(".gitignore")] = b"*\n"
    writer.replace(files.items())


def _is_outdated(path: Path, newest: Report, *, shares_output: bool) -> bool:
    """Whether a report is of a sitemap that was since renamed or removed."""
    try:
        other = msgspec.json.decode(_without_rows(path), type=_Versioned)
    except (msgspec.MsgspecError, ValueError, RecursionError):
        return True
    renamed = other.output == newest.output and not shares_output
    return other.version != VERSION or renamed or not Path(other.output, other.filename).exists()


def full_path(folder: Path | None) -> str:
    return os.path.realpath(folder) if folder else ""


def file_time(sitemap: Path) -> float | None:
    try:
        return sitemap.stat().st_mtime
    except OSError:
        return None


def is_overtaken(report: Report) -> bool:
    """Whether the sitemap was written again after this report, by `refresh` or another build."""
    changed = file_time(report.sitemap_file) not in (None, report.file_time)
    return report.written and changed


def load_reports(folder: Path, *, with_rows: bool = True) -> list[Report]:
    """Oldest first. Raises `OSError`."""
    paths = sorted(folder.glob(f"*{_SUFFIX}"), key=lambda path: path.stat().st_mtime)
    return [_load(path, path.read_bytes() if with_rows else _without_rows(path)) for path in paths]


def _completed(row: Row, report: Report) -> Row:
    headline = row.headline or as_headline(row.title_markup, report.names)
    instant = instant_of(row.date, DateStyle(report.zone)) if row.date else None
    return replace(row, headline=headline, instant=instant)


def _load(path: Path, data: bytes) -> Report:
    try:
        if msgspec.json.decode(data, type=_Versioned).version == VERSION:
            report = msgspec.json.decode(data, type=Report)
            return replace(report, rows=tuple(_completed(row, report) for row in report.rows))
        problem = "is from another version of newssitemap"
    except (msgspec.MsgspecError, ValueError, RecursionError):
        problem = "is damaged"
    raise Unavailable(f"the report {path} {problem}. Delete it, and build the site again")

"""Why each source is or is not listed, in words, from the reports that builds leave."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import msgspec

from newssitemap import report
from newssitemap.command.documents import Unavailable
from newssitemap.findings import Finding, counted
from newssitemap.report import Report, Row
from newssitemap.rules.time import HOUR, utc

NOTEWORTHY = ("listed", "future", "invalid")


class Explained(NamedTuple):
    row: Row
    reason: str
    report: Report


class _Versioned(msgspec.Struct):
    version: int


def load_reports(folder: Path) -> list[Report]:
    """Oldest first. Raises `OSError`."""
    paths = sorted(folder.glob(f"*{report.SUFFIX}"), key=lambda path: path.stat().st_mtime)
    if not paths:
        advice = "Run a build first, from this folder, or name its report folder with --report-dir"
        raise Unavailable(f"there is no report in {folder}. {advice}")
    return [_load(path) for path in paths]


def _load(path: Path) -> Report:
    data = path.read_bytes()
    try:
        if msgspec.json.decode(data, type=_Versioned).version == report.VERSION:
            return msgspec.json.decode(data, type=Report)
        problem = "is from another version of newssitemap"
    except (msgspec.MsgspecError, ValueError, RecursionError):
        problem = "is damaged"
    raise Unavailable(f"the report {path} {problem}. Delete it, and build the site again")


def general_findings(reports: Sequence[Report]) -> list[Finding]:
    """Those that concern no one source, once each, though several sitemaps share them."""
    return list(dict.fromkeys(finding for each in reports for finding in each.findings))


def explain(reports: Sequence[Report], text: str, now: float, *, real: bool) -> list[Explained]:
    """The sources that match. `real` says that `now` is the real time, which a preview's is not."""
    # With a sitemap for each section, every source is excluded from all but its own.
    claimed = {row.source for each in reports for row in each.rows if row.status != "excluded"}
    return [
        Explained(row, _reason(row, each, each.now if each.preview and real else now), each)
        for each in reports
        for row in each.rows
        if _matches(row, text.casefold())
        and not (row.status == "excluded" and row.source in claimed)
    ]


def _matches(row: Row, text: str) -> bool:
    source, url = row.source.casefold(), (row.url or "").casefold()
    as_the_shell_completes_it = text.replace("\\", "/").endswith(f"/{source}")
    return text in source or text in url or text in unquote(url) or as_the_shell_completes_it


def _reason(row: Row, made: Report, now: float) -> str:
    if row.cause:
        return f"{row.cause[:1].upper()}{row.cause[1:]}."
    if row.status == "undated":
        return "It has no date of its own, so it is not taken for news."
    if row.status == "invalid" or row.changes is None:
        return "A fault keeps it out, as its finding says."
    at, ahead = in_words(row.changes), row.changes >= now
    when = f"in {_span(row.changes - now)}" if ahead else f"{_span(now - row.changes)} ago"
    if row.status == "expired":
        return f"It left the {made.max_age_hours:g}-hour window {when}, at {at}."
    if row.status == "future":
        return f"It {'is' if ahead else 'was'} due {when}, at {at}. A build after that lists it."
    if not made.written:
        return "It would be listed, but the build wrote no sitemap."
    if ahead:
        return f"It is in the sitemap, and expires {when}, at {at}."
    return f"It is still in the sitemap, but expired {when}, at {at}. Rebuild or refresh."


def in_words(instant: float) -> str:
    return f"{utc(instant):%H:%M} UTC on {utc(instant).day} {utc(instant):%B %Y}"


def _span(seconds: float) -> str:
    if seconds < 2 * HOUR:
        return counted(round(seconds / 60), "minute")
    hours = round(seconds / HOUR)
    return counted(hours, "hour") if hours <= 72 else counted(hours // 24, "day")

"""Why each source is or is not listed, in words, from the reports that builds leave."""

from collections.abc import Sequence
from typing import NamedTuple

from newssitemap.clock import Clock
from newssitemap.findings import Finding
from newssitemap.phrasing import counted
from newssitemap.report.model import Report, Row
from newssitemap.report.search import matches
from newssitemap.rules.time import HOUR, utc

NOTEWORTHY = ("listed", "future", "invalid")


class Explained(NamedTuple):
    row: Row
    reason: str
    report: Report


def general_findings(reports: Sequence[Report]) -> list[Finding]:
    """Those that concern no one source, once each, though several sitemaps share them."""
    return list(dict.fromkeys(finding for each in reports for finding in each.findings))


def explain_matches(reports: Sequence[Report], text: str, clock: Clock) -> list[Explained]:
    """The sources that match. A preview is explained by its own clock, unless one is given."""
    # With a sitemap for each section, every source is excluded from all but its own.
    claimed = {row.source for each in reports for row in each.rows if row.status != "excluded"}
    return [
        Explained(
            row,
            _reason(row, each, each.now if each.preview and not clock.preview else clock.now),
            each,
        )
        for each in reports
        for row in each.rows
        if matches(row, text) and not (row.status == "excluded" and row.source in claimed)
    ]


def _reason(row: Row, made: Report, now: float) -> str:
    if row.cause:
        is_public = row.has_page and row.status in ("opted-out", "excluded")
        return f"{row.cause[:1].upper()}{row.cause[1:]}.{' Its page is still public.' * is_public}"
    if row.status == "undated":
        return "It has no date of its own, so it is not taken for news."
    if row.status == "invalid" or row.changes is None:
        return "A fault keeps it out, as its finding says."
    at, ahead = in_words(row.changes), row.changes >= now
    when = f"in {_span(row.changes - now)}" if ahead else f"{_span(now - row.changes)} ago"
    if row.status == "expired":
        return f"It left the {made.max_age_hours:g}-hour window {when}, at {at}."
    if row.status in ("future", "draft"):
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

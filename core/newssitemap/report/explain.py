"""Why each source is or is not listed, in words, from the reports that builds leave."""

from collections.abc import Sequence
from typing import NamedTuple

from newssitemap.clock import Clock
from newssitemap.findings import Finding
from newssitemap.report.model import Report, Row
from newssitemap.report.search import matches
from newssitemap.report.times import from_now, in_words

NOTEWORTHY = ("listed", "future", "invalid")


class Explained(NamedTuple):
    row: Row
    report: Report

    def reason(self, clock: Clock | None) -> str:
        """With no clock, in words that stay true whenever they are read."""
        row, report = self
        if row.cause:
            public = row.has_page and row.status in ("opted-out", "excluded")
            return f"{row.cause[:1].upper()}{row.cause[1:]}.{' Its page is still public.' * public}"
        if row.status == "undated":
            return "It has no date of its own, so it is not taken for news."
        if row.changes is None:
            return "A fault keeps it out."

        when, is_past = f"at {in_words(row.changes, report.timezone)}", False
        if clock:
            now = present(report, clock)
            when, is_past = f"{from_now(row.changes, now)}, {when}", row.changes < now
        if row.status == "expired":
            return f"It left the {report.max_age_hours:g}-hour window {when}."
        if row.status != "listed":
            return f"It {'was' if is_past else 'is'} due {when}. A build from then on lists it."
        if not report.written:
            return "It would be listed, but the build wrote no sitemap."
        if is_past:
            return f"It is still in the sitemap, but expired {when}. Rebuild or refresh."
        return f"It is in the sitemap, and expires {when}."


def present(report: Report, clock: Clock) -> float:
    """A preview is explained by its own clock, unless one is given."""
    return report.now if report.preview and not clock.preview else clock.now


def general_findings(reports: Sequence[Report]) -> list[Finding]:
    """Those that concern no one source, once each, though several sitemaps share them."""
    return list(dict.fromkeys(finding for each in reports for finding in each.findings))


def explain_matches(reports: Sequence[Report], text: str) -> list[Explained]:
    # With a sitemap for each section, every source is excluded from all but its own.
    claimed = {row.source for each in reports for row in each.rows if row.status != "excluded"}
    return [
        Explained(row, each)
        for each in reports
        for row in each.rows
        if (not text or matches(row, text))
        and not (row.status == "excluded" and row.source in claimed)
    ]


def next_changes(reports: Sequence[Report]) -> list[Explained]:
    """The next story to drop out and the next to fall due, the sooner first."""
    coming = [
        Explained(row, each)
        for each in reports
        for row in each.rows
        if each.written and row.changes and row.status in ("listed", "future", "draft")
    ]
    firsts: dict[bool, Explained] = {}
    for each in sorted(coming, key=lambda each: each.row.changes or 0):
        firsts.setdefault(each.row.status == "listed", each)
    return list(firsts.values())

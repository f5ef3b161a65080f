"""What a build says of a sitemap that it wrote."""

from collections import Counter
from collections.abc import Iterator, Sequence

from newssitemap.building.edition import Edition
from newssitemap.building.verdicts import Verdict
from newssitemap.findings import Finding, counted
from newssitemap.report import Row, tally
from newssitemap.rules.time import CLOCK_VARIABLE, w3c

MAX_NAMES_SHOWN = 10


def summary(
    verdicts: Sequence[Verdict], lead: Edition, *, announced: bool, preview: bool
) -> Iterator[str]:
    labels = [each.entry.label for each in verdicts if each.entry and each.entry.label]
    names = Counter(f"{label.name} ({label.language})" for label in labels).most_common()
    shown = ", ".join(f"{count:,} as {name}" for name, count in names[:MAX_NAMES_SHOWN])
    more = ", and others" if len(names) > MAX_NAMES_SHOWN else ""
    yield f"News sitemap: {counted(len(labels), 'article')} listed{': ' * bool(names)}{shown}{more}"

    rows = [verdict.row for verdict in verdicts]
    if left_out := tally(row.status for row in rows if row.status != "listed"):
        yield f"  Left out: {left_out} (newssitemap explain says why)"
    yield f"  Submit: {lead.sitemap_url}"
    if lead.settings.robots_txt and not announced:
        yield f"  Add to the robots.txt at your host's root: Sitemap: {lead.sitemap_url}"
    yield f"  Next change: {_next_change(rows)}"
    if preview:
        yield f"  Clock: {w3c(lead.window.now)}, not the real one (see {CLOCK_VARIABLE})"


def _next_change(rows: Sequence[Row]) -> str:
    events = {"listed": "expires", "future": "is due"}
    coming = [(row.changes, row.source, row.status) for row in rows if row.status in events]
    if not coming:
        return "none until there is a new article"
    instant, source, status = min(coming)
    return f"{w3c(instant or 0)}, when {source} {events[status]}; rebuild then"


def nothing_listed(rows: Sequence[Row], lead: Edition) -> Finding | None:
    """A quiet day is normal. These two ways of listing nothing are more often mistakes."""
    if any(row.status == "listed" for row in rows):
        return None
    if not any(row.date or row.status in ("expired", "invalid") for row in rows):
        fix = "Give each article a date in its front matter."
        return Finding("nothing-listed", "no source has a date, so no article is listed", fix)
    recent = (row for row in rows if row.instant is not None and lead.window.holds(row.instant))
    fresh = [row.status for row in recent if row.status != "draft"]
    if not fresh:
        return None
    message = f"there are fresh articles, but none is listed: {tally(fresh)}"
    return Finding("nothing-listed", message, "Run newssitemap explain for each one's reason.")

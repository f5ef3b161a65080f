"""What a build says of a sitemap that it wrote."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence

from newssitemap.clock import CLOCK_VARIABLE, Clock
from newssitemap.findings import Finding, new_finding
from newssitemap.phrasing import counted
from newssitemap.records import Site
from newssitemap.report.model import tally
from newssitemap.rules.time import Window, w3c
from newssitemap.stories.decision import Decision

MAX_NAMES_SHOWN = 10


def summary(
    site: Site,
    decisions: Sequence[Decision],
    sitemap_url: str,
    clock: Clock,
    *,
    show_robots_line: bool,
) -> Iterator[str]:
    stories = [decision.story for decision in decisions if decision.story]
    names = Counter(f"{each.publication} ({each.language.code})" for each in stories).most_common()
    shown = ", ".join(f"{count:,} as {name}" for name, count in names[:MAX_NAMES_SHOWN])
    more = ", and others" if len(names) > MAX_NAMES_SHOWN else ""
    listed = counted(len(stories), "article")
    yield f"News sitemap: {listed} listed{': ' * bool(names)}{shown}{more}"

    if site.summary:
        articles = [decision.article for decision in decisions if decision.story]
        yield from (f"  {line}" for line in site.summary(articles))
    if left_out := tally(each.status for each in decisions if not each.story):
        yield f"  Left out: {left_out} (newssitemap explain says why)"
    yield f"  Submit: {sitemap_url}"
    if show_robots_line:
        yield f"  Add to the robots.txt at your host's root: Sitemap: {sitemap_url}"
    yield f"  Next change: {_next_change(decisions)}"
    if clock.preview:
        yield f"  Clock: {w3c(clock.now)}, not the real one (see {CLOCK_VARIABLE})"


def _next_change(decisions: Sequence[Decision]) -> str:
    events = {"listed": "expires", "future": "is due", "draft": "is due"}
    coming = [
        (each.changes, each.article.source, each.status)
        for each in decisions
        if each.status in events and each.changes and not each.cause
    ]
    if not coming:
        return "none until there is a new article"
    instant, source, status = min(coming)
    return f"{w3c(instant)}, when {source} {events[status]}; rebuild then"


def removed_twins(paths: Sequence[str]) -> str:
    return (
        f"Removed {counted(len(paths), 'compressed file')}, such as {os.path.basename(paths[0])}, "
        "which a server would send in place of the changed one. Compress after newssitemap has run."
    )


def nothing_listed(
    decisions: Sequence[Decision], window: Window, dating_fix: str
) -> Finding | None:
    """A quiet day is normal. These two ways of listing nothing are more often mistakes."""
    if any(each.story for each in decisions):
        return None
    readable = (each for each in decisions if each.article.page or not each.findings)
    if not any(each.published or each.status in ("expired", "invalid") for each in readable):
        message = "no source has a date, so no article is listed"
        return new_finding("nothing-listed", message, dating_fix)
    recent = [each for each in decisions if each.published and window.holds(each.published.instant)]
    fresh = [each.status for each in recent if each.status not in ("draft", "future")]
    if not fresh:
        return None
    message = f"there are fresh articles, but none is listed: {tally(fresh)}"
    fixes = Counter(finding.fix for each in recent for finding in each.findings)
    shared = [fix for fix, count in fixes.items() if count > len(fresh) / 2]
    fix = shared[0] if shared else "Run newssitemap explain for each one's reason."
    return new_finding("nothing-listed", message, fix)

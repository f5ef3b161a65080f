"""What a build says of a sitemap that it wrote."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from newssitemap.clock import CLOCK_VARIABLE, Clock
from newssitemap.findings import Finding, new_finding
from newssitemap.phrasing import counted
from newssitemap.rules import urls
from newssitemap.rules.dates import w3c
from newssitemap.sites import ReadySite
from newssitemap.stories.decision import Decision, Examined, tally

MAX_NAMES_SHOWN = 10


def summary(
    site: ReadySite, articles: Sequence[Examined], clock: Clock, *, show_robots_line: bool
) -> Iterator[str]:
    stories = [each.story for each in articles if each.story]
    names = Counter(f"{each.publication} ({each.language.code})" for each in stories).most_common()
    shown = ", ".join(f"{count:,} as {name}" for name, count in names[:MAX_NAMES_SHOWN])
    more = ", and others" if len(names) > MAX_NAMES_SHOWN else ""
    listed = counted(len(stories), "article")
    yield f"News sitemap: {listed} listed{': ' * bool(names)}{shown}{more}"

    if site.given.summary:
        more_lines = site.given.summary([each.article for each in articles if each.story])
        yield from (f"  {line}" for line in more_lines)
    if left_out := tally(each.decision.status for each in articles if not each.story):
        yield f"  Left out: {left_out} (newssitemap explain says why)"
    yield f"  Submit: {site.sitemap_url}"
    if show_robots_line:
        yield f"  {_how_to_announce(site)}: Sitemap: {site.sitemap_url}"
    yield f"  Next change: {_next_change(each.decision for each in articles)}"
    if clock.preview:
        yield f"  Clock: {w3c(clock.now)}, not the real one (see {CLOCK_VARIABLE})"


def _how_to_announce(site: ReadySite) -> str:
    address = urls.resolve(site.url, "/robots.txt")
    if address != f"{site.url}robots.txt":  # crawlers read no robots.txt under a sub-path
        return f"If you can edit {address}, add this line to it"
    if (site.output / "robots.txt").exists():  # but our line could not be put into it
        return f"Add this line to {address}"
    setting = site.names.ours("robots_txt")
    return f"Set {setting} to create, or add this line to {address}"


def _next_change(decisions: Iterable[Decision]) -> str:
    events = {"listed": "expires", "future": "is due", "draft": "is due"}
    coming = [
        (each.changes, each.source, each.status)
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


def nothing_listed(site: ReadySite, articles: Sequence[Examined]) -> Finding | None:
    """A quiet day is normal. These two ways of listing nothing are more often mistakes."""
    if any(each.story for each in articles):
        return None
    readable = (
        each.decision for each in articles if each.article.page or not each.decision.findings
    )
    if not any(each.date or each.status in ("expired", "invalid") for each in readable):
        message = "no source has a date, so no article is listed"
        return new_finding("nothing-listed", message, site.given.dating_fix)
    decisions = (each.decision for each in articles)
    recent = [each for each in decisions if each.instant and site.window.holds(each.instant)]
    fresh = [each.status for each in recent if each.status not in ("draft", "future")]
    if not fresh:
        return None
    message = f"there are fresh articles, but none is listed: {tally(fresh)}"
    fixes = Counter(finding.fix for each in recent for finding in each.findings)
    shared = [fix for fix, count in fixes.items() if count > len(fresh) / 2]
    fix = shared[0] if shared else "Run newssitemap explain for each one's reason."
    return new_finding("nothing-listed", message, fix)

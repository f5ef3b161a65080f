"""What a build decided about each source: a cache that `newssitemap explain` reads."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated

import msgspec

from newssitemap.findings import Finding
from newssitemap.phrasing import printable
from newssitemap.rules import urls
from newssitemap.stories.decision import Decision
from newssitemap.stories.status import STATUSES, Status

VERSION = 4

_DEAD_LINKS = ("bad-url", "duplicate-url")


class Row(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    source: str
    status: Status
    site_url: str
    link: str | None = None
    """Its address as the generator gave it. A build joins the two only for fresh articles."""
    date: str | None = None
    instant: float | None = None
    changes: float | None = None
    """When it expires or expired, or when its own time comes."""
    headline: str = ""
    has_page: bool = True
    cause: str | None = None
    """What led to the status; for a coming story, what will still keep it out."""
    fix: str | None = None
    findings: tuple[Finding, ...] = ()
    details: tuple[tuple[str, str], ...] = ()
    """Its keywords, tickers and so on. They are not saved, but read from the sitemap."""

    @property
    def url(self) -> str | None:
        return None if self.link is None else urls.join(self.site_url, self.link)


class Report(msgspec.Struct, frozen=True, kw_only=True):
    version: int = VERSION
    sitemap: str
    output: str
    """The output folder's full path."""
    filename: str
    written: bool
    file_time: float | None = None
    """That of the sitemap, as this build left it."""
    now: float
    preview: bool
    timezone: str = "UTC"
    max_age_hours: Annotated[float, msgspec.Meta(gt=0)]
    findings: tuple[Finding, ...]
    """Those that concern no one source."""
    rows: tuple[Row, ...] = ()
    examined: bool = True
    """False for a build that stopped before it looked at any article."""


def row_of(decision: Decision) -> Row:
    article, published = decision.article, decision.published
    return Row(
        printable(article.source),
        decision.status,
        decision.rules.output.url,
        article.url.encode(errors="replace").decode() if article.url or article.page else None,
        str(published) if published else None,
        published.instant if published else None,
        decision.changes,
        decision.title,
        _has_page(decision),
        decision.cause,
        decision.fix,
        decision.findings,
    )


def _has_page(decision: Decision) -> bool:
    """Whether its URL leads to a page, and to its own."""
    if decision.findings and any(each.code in _DEAD_LINKS for each in decision.findings):
        return False
    return decision.article.page is not None and decision.status != "no-page"


def count_statuses(statuses: Iterable[Status]) -> dict[Status, int]:
    counts = Counter(statuses)
    return {status: counts[status] for status in STATUSES if counts[status]}


def tally(statuses: Iterable[Status]) -> str:
    return ", ".join(f"{count:,} {status}" for status, count in count_statuses(statuses).items())

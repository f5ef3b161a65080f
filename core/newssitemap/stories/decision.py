"""What a build decides about each source. The report saves each `Decision` as it is."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, get_args

import msgspec
from msgspec.structs import replace

from newssitemap.findings import Finding
from newssitemap.pages.facts import Page
from newssitemap.phrasing import printable
from newssitemap.records import Article, FolderArticle
from newssitemap.rules import urls
from newssitemap.sites import ReadySite
from newssitemap.stories.story import Story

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

IF_MEANT = "If it is meant to stay out, nothing needs doing. If not,"

_DEAD_LINKS = ("bad-url", "duplicate-url")


class Decision(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    status: Status
    cause: str | None = None
    """What led to the status; for a coming story, what will still keep it out."""
    fix: str | None = None
    """What to do, where no finding says it."""
    findings: tuple[Finding, ...] = ()
    changes: float | None = None
    """When it expires or expired, or when its own time comes."""

    # The rest says which source this is. It is filled in once the status is known.
    source: str = ""
    headline: str = ""
    own_title: str = ""
    """Beside a `news_title`, the one that its page shows, to find it by."""
    date: str | None = None
    instant: float | None = None
    dated_by: str = ""
    """In a built folder, which rule took it for an article."""
    site_url: str = ""
    link: str | None = None
    """Its address as the generator gave it. A build joins the two only for fresh articles."""
    has_page: bool = True
    """Whether its URL leads to a page, and to its own."""
    details: tuple[tuple[str, str], ...] = ()
    """Its keywords, tickers and so on. They are not saved, but read from the sitemap."""

    @property
    def url(self) -> str | None:
        return None if self.link is None else urls.join(self.site_url, self.link)

    @property
    def only_for_its_age(self) -> bool:
        return self.status in ("expired", "future") and self.changes is not None


def invalid(*findings: Finding) -> Decision:
    return Decision("invalid", findings=findings)


def count_statuses(statuses: Iterable[Status]) -> dict[Status, int]:
    counts = Counter(statuses)
    return {status: counts[status] for status in STATUSES if counts[status]}


def tally(statuses: Iterable[Status]) -> str:
    return ", ".join(f"{count:,} {status}" for status, count in count_statuses(statuses).items())


class Examined(msgspec.Struct, frozen=True, gc=False):
    """An article, and what was decided and read of it."""

    article: Article
    site: ReadySite
    decision: Decision
    story: Story | None = None
    """Of an article that is listed, or would be but for its age."""
    page: Page | None = None
    robots: tuple[str, ...] = ()
    """The directives that its front matter asks for."""
    traceback: str | None = None

    def with_finding(self, finding: Finding) -> "Examined":
        findings = self.decision.findings + self.site.leveled([finding], self.article.source)
        return replace(self, decision=replace(self.decision, findings=findings))


def with_source(
    article: Article,
    site: ReadySite,
    decision: Decision,
    title: str = "",
    date: str | None = None,
    instant: float | None = None,
) -> Decision:
    """The decision, with what the report needs to tell which source it is about."""
    findings = decision.findings and site.leveled(decision.findings, article.source)
    is_dead_link = findings and any(each.code in _DEAD_LINKS for each in findings)
    link = article.url if article.url.isascii() else article.url.encode(errors="replace").decode()
    return replace(
        decision,
        fix=decision.fix and site.with_examples(decision.fix),
        findings=findings,
        source=printable(article.source),
        headline=title,
        date=date,
        instant=instant,
        dated_by=article.dated_by if isinstance(article, FolderArticle) else "",
        site_url=site.url,
        link=link if link or article.page else None,
        has_page=article.page is not None and decision.status != "no-page" and not is_dead_link,
    )

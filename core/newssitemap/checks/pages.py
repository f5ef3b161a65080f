"""Whether the page behind each address is one that Google News may index."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property, partial

from msgspec.structs import replace

from newssitemap.checks.images import Images
from newssitemap.checks.markup import has_title, markup_faults
from newssitemap.errors import Busy, Elsewhere, Unavailable
from newssitemap.findings import Finding, new_finding
from newssitemap.origins.origin import Origin
from newssitemap.origins.web import Web
from newssitemap.pages.facts import Page, find_obstacle
from newssitemap.rules import urls
from newssitemap.rules.crawlers import NEWS_CRAWLER, Robots
from newssitemap.sitemap.entries import Listing
from newssitemap.sitemap.read import HOME_PAGE_FOR_MISSING

PAGES_AT_A_TIME = 4

_FIXES = {
    "noindex": "Remove the noindex, or the entry.",
    "redirect": "List that address instead.",
    "not-canonical": "List that address instead, or correct the link.",
}
_HOST_DROPS_HTML = (
    "The host drops .html from addresses, as Cloudflare Pages does. "
    'Build the site\'s addresses without it: in Pelican, set ARTICLE_URL = "{slug}".'
)
_CLOSED = f"is closed to {NEWS_CRAWLER} by robots.txt", "Allow it there."

Progress = Callable[[Iterable[list[Finding]], int], Iterable[list[Finding]]]
"""Wraps the results of so many pages, to show how far we are."""


class Pages:
    def __init__(
        self, origin: Origin, now: float, progress: Progress | None, *, markup: bool
    ) -> None:
        self._markup = markup
        self._origin, self._now, self._progress = origin, now, progress
        self._robots = Robots(b"")
        self._has_read_robots = False
        self.remarks: list[str] = []

    def sitemap_faults(self, url: str | None) -> Iterator[Finding]:
        """Ask this of the first sitemap before anything else, since it reads robots.txt."""
        if not self._has_read_robots:
            self._has_read_robots = True
            yield from self._read_robots()
        if url and not self._robots.allows(url, NEWS_CRAWLER):
            yield new_finding("blocked-sitemap", f"the sitemap {_CLOSED[0]}", _CLOSED[1])

    def _read_robots(self) -> Iterator[Finding]:
        try:
            self._robots = Robots(self._origin.robots())
        except Elsewhere as error:
            self.remarks.append(f"robots.txt was not read, since it {error}.")
        except Unavailable as error:
            message = f"robots.txt {error}, and Google crawls nothing while it does"
            yield new_finding("blocked-page", message, "Make it answer with its text, or 404.")

    def faults(self, listings: Sequence[Listing]) -> Iterator[Finding]:
        pool = ThreadPoolExecutor(PAGES_AT_A_TIME)
        faults_of = partial(self._placed_faults, Images(self._origin, self._robots))
        try:
            results: Iterable[list[Finding]] = pool.map(faults_of, listings)
            for found in self._progress(results, len(listings)) if self._progress else results:
                yield from found
        finally:
            pool.shutdown(wait=False, cancel_futures=True)  # so that Ctrl-C need not wait

    def _placed_faults(self, images: Images, listing: Listing) -> list[Finding]:
        return [
            replace(finding, message=f"{listing.url} {finding.message}", line=listing.line)
            for finding in self._faults_of(listing, images)
        ]

    def _is_home(self, page: Page) -> bool:
        is_served = isinstance(self._origin, Web) and bool(page.data)
        return is_served and page.data == self._home_page

    @cached_property
    def _home_page(self) -> bytes:
        with suppress(Unavailable):
            return self._origin.page(urls.resolve(self._origin.name, "/") or "").data
        return b""

    def _faults_of(self, listing: Listing, images: Images) -> Iterator[Finding]:
        if not self._robots.allows(listing.url, NEWS_CRAWLER):
            yield new_finding("blocked-page", *_CLOSED)
        try:
            page = self._origin.page(listing.url)
        except Busy as error:
            fix = "Try again later, and make sure that the server lets crawlers in."
            yield new_finding("no-page", str(error), fix)
            return
        except Unavailable as error:
            yield new_finding("no-page", str(error), "Publish the page, or correct the address.")
            return
        if listing.is_article and not has_title(page, listing.title) and self._is_home(page):
            yield new_finding("no-page", "is answered with the home page", HOME_PAGE_FOR_MISSING)
            return
        if obstacle := find_obstacle(page, self._now, listing.url):
            drops_html = page.redirect == listing.url.removesuffix(".html")
            fix = _HOST_DROPS_HTML if drops_html else _FIXES[obstacle.kind]
            yield new_finding(obstacle.kind, obstacle.problem, fix)
        if self._markup and listing.is_article and not page.redirect:
            own = page.article(ours_too=True)
            yield from markup_faults(listing, page, own)
            yield from images.faults(
                page, [*(own.images if own else ()), *page.meta.get("og:image", ())]
            )

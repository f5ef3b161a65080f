"""Whether the page behind each address is one that Google News may index."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor

from protego import Protego

from newssitemap.errors import Unavailable
from newssitemap.findings import Code, Finding, new_finding
from newssitemap.origins.origin import Origin
from newssitemap.pages.obstacles import find_obstacle

PAGES_AT_A_TIME = 4

_FIXES = {
    "noindex": "Remove the noindex, or the entry.",
    "redirect": "List that address instead.",
    "not-canonical": "List that address instead, or correct the link.",
}

Progress = Callable[[Iterable[list[Finding]], int], Iterable[list[Finding]]]
"""Wraps the results of so many pages, to show how far we are."""


class Pages:
    def __init__(self, origin: Origin, progress: Progress | None) -> None:
        self._origin, self._progress = origin, progress
        self._robots: Protego | None = None

    def faults(self, lines_by_url: Mapping[str, int | None]) -> Iterator[Finding]:
        if lines_by_url and not self._robots:
            try:
                self._robots = Protego.parse(self._origin.robots().decode("utf-8-sig", "replace"))
            except Unavailable as error:
                self._robots = Protego.parse("")
                message = f"robots.txt {error}, and Google crawls nothing while it does"
                yield new_finding("blocked-page", message, "Make it answer with its text, or 404.")
        pool = ThreadPoolExecutor(PAGES_AT_A_TIME)
        try:
            results: Iterable[list[Finding]] = pool.map(self._faults_of, lines_by_url.items())
            for found in self._progress(results, len(lines_by_url)) if self._progress else results:
                yield from found
        finally:
            pool.shutdown(wait=False, cancel_futures=True)  # so that Ctrl-C need not wait

    def _faults_of(self, page: tuple[str, int | None]) -> list[Finding]:
        url, line = page
        found = self._problems(url)
        return [
            new_finding(code, f"{url} {problem}", fix, line=line) for code, problem, fix in found
        ]

    def _problems(self, url: str) -> Iterator[tuple[Code, str, str]]:
        if self._robots and not self._robots.can_fetch(url, "Googlebot-News"):
            yield "blocked-page", "is closed to Googlebot-News by robots.txt", "Allow it there."
        try:
            page = self._origin.page(url)
        except Unavailable as error:
            yield "no-page", str(error), "Publish the page, or correct the address."
            return
        if obstacle := find_obstacle(page, url):
            yield obstacle.kind, obstacle.problem, _FIXES[obstacle.kind]

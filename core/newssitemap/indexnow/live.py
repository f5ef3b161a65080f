"""Reading the live sitemap, once the host serves the one that was deployed."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import count
from time import monotonic, sleep
from typing import NamedTuple

from newssitemap.errors import Unavailable
from newssitemap.origins.choose import choose_origin
from newssitemap.origins.origin import Origin
from newssitemap.rules.time import Window
from newssitemap.sitemap.entries import Listing, read_articles

MAX_WAIT_MINUTES = 15  # GitHub Pages lets caches keep a file for ten
_LONGEST_PAUSE_SECONDS = 30


class LiveSitemap(NamedTuple):
    site: Origin
    articles: list[Listing]


@contextmanager
def read_live(url: str, filename: str, window: Window, folder: str | None) -> Iterator[LiveSitemap]:
    """With a `folder`, wait until the live sitemap lists what that one's does. Raises `OSError`."""
    built = _fresh(_articles(choose_origin(folder, filename)), window) if folder else None
    deadline = monotonic() + 60 * MAX_WAIT_MINUTES
    for attempt in count():
        with closing(choose_origin(url, filename)) as site:
            try:
                live = _articles(site)
            except Unavailable as error:  # as during a first deploy
                if not folder:
                    raise
                problem = str(error)
            else:
                if built is None or _fresh(live, window) == built:
                    yield LiveSitemap(site, live)
                    return
                problem = f"{site.name} does not list what {folder} does"
        if monotonic() >= deadline:
            raise Unavailable(f"after {MAX_WAIT_MINUTES} minutes, {problem}")
        sleep(min(2**attempt, _LONGEST_PAUSE_SECONDS))


def _articles(origin: Origin) -> list[Listing]:
    return [listing for _, listing in read_articles(origin).values()]


def _fresh(articles: Iterable[Listing], window: Window) -> set[Listing]:
    """A `refresh` on the server may have dropped the others."""
    return {each._replace(line=None) for each in articles if not each.has_expired(window)}

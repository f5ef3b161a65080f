"""Telling IndexNow what is new, changed or withdrawn, once the deployed sitemap is live."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from time import monotonic, sleep
from typing import NamedTuple

from newssitemap.errors import Unavailable
from newssitemap.indexnow import protocol
from newssitemap.indexnow.memory import Change, Memory
from newssitemap.origins.choose import choose_origin
from newssitemap.origins.http import Client
from newssitemap.origins.origin import Origin
from newssitemap.phrasing import counted
from newssitemap.rules.dates import Window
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


class Announcement:
    """Making one reads the site's key file, and sends nothing. That and `send` raise `OSError`."""

    def __init__(
        self, sitemap: LiveSitemap, key: str, folder: Path, window: Window, since: float | None
    ) -> None:
        site, live = sitemap
        self._key = protocol.confirm_key(site, site.address or site.name, key)
        own = [each for each in live if self._key.vouches_for(each.url)]
        self._memory = Memory(folder, site.name, own, window)
        self.changes: dict[str, Change] = {
            url: change
            for url, change in self._memory.changes(since).items()
            if self._key.vouches_for(url)
        }
        self.sent: list[str] = []
        self.refusal: str | None = None
        self.remarks: list[str] = []
        if others := len(live) - len(own):
            self.remarks.append(f"Left out {counted(others, 'URL')} outside {self._key.folder}.")

    def send(self, endpoint: str) -> None:
        addresses, size = list(self.changes), protocol.MAX_URLS_A_REQUEST
        try:
            with closing(Client()) as client:
                for batch in (addresses[at : at + size] for at in range(0, len(addresses), size)):
                    self.refusal = protocol.submit(client, endpoint, self._key, batch)
                    if self.refusal:
                        break
                    self.sent += batch
        finally:
            self._remember()

    def _remember(self) -> None:
        try:
            self._memory.save(self.sent)
        except OSError as error:
            self.remarks.append(f"What was sent could not be remembered: {error.strerror}.")

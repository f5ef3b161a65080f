"""Telling IndexNow what is new, changed or withdrawn, once the deployed sitemap is live."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from newssitemap import disk
from newssitemap.errors import ForGood, Unavailable
from newssitemap.indexnow import protocol
from newssitemap.indexnow.memory import Change, Memory
from newssitemap.origins.choose import choose_origin
from newssitemap.origins.http import Client
from newssitemap.origins.origin import Origin
from newssitemap.phrasing import counted
from newssitemap.rules.dates import Window
from newssitemap.settings.reading import INDEXNOW_KEY
from newssitemap.sitemap.entries import Listing, read_articles
from newssitemap.sitemap.publish import MAX_KEY_FILE_BYTES, holds_key
from newssitemap.sitemap.waiting import wait_for_deploy


class LiveSitemap(NamedTuple):
    name: str
    articles: list[Listing]
    key: protocol.Key


def keys_in(folder: str) -> list[str]:
    """Those of a built folder's key files. Raises `OSError`."""
    named = (path for path in Path(folder).glob("*.txt") if INDEXNOW_KEY.fullmatch(path.stem))
    files = (path for path in named if path.is_file())
    return [
        path.stem for path in files if holds_key(disk.read(path, MAX_KEY_FILE_BYTES), path.stem)
    ]


def read_live(url: str, filename: str, key: str) -> LiveSitemap:
    """Raises `OSError`, also where the site does not serve its key."""
    with closing(choose_origin(url, filename)) as site:
        return _with_key(site, read_articles(site), key)


def read_once_deployed(
    url: str, filename: str, key: str, folder: str, window: Window, say: Callable[[str], None]
) -> LiveSitemap:
    """Once the site lists what the built folder does, and serves its key. Raises `OSError`."""
    deploys_the_key = key in keys_in(folder)

    def with_key(site: Origin, articles: list[Listing]) -> LiveSitemap:
        try:
            return _with_key(site, articles, key)
        except Unavailable as error:
            raise (error if deploys_the_key else ForGood(str(error))) from None

    return wait_for_deploy(url, filename, folder, window, say, with_key)


def _with_key(site: Origin, articles: list[Listing], key: str) -> LiveSitemap:
    confirmed = protocol.confirm_key(site, site.address or site.name, key)
    return LiveSitemap(site.name, articles, confirmed)


class Announcement:
    """Making one sends nothing. `send` raises `OSError`."""

    def __init__(
        self, sitemap: LiveSitemap, folder: Path, window: Window, since: float | None
    ) -> None:
        name, live, self._key = sitemap
        own = [each for each in live if self._key.vouches_for(each.url)]
        self._memory = Memory(folder, name, own, window)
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

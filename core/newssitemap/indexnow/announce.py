"""Telling IndexNow what is new, changed or withdrawn, once the deployed sitemap is live."""

from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path
from time import monotonic, sleep
from typing import NamedTuple

from newssitemap import disk
from newssitemap.errors import Moved, Unavailable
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

MAX_WAIT_MINUTES = 15  # GitHub Pages lets caches keep a file for ten
_LONGEST_PAUSE_SECONDS = 30


class LiveSitemap(NamedTuple):
    name: str
    articles: list[Listing]
    key: protocol.Key


def key_in(folder: str) -> str | None:
    """That of a built folder's key file, unless it has none or several. Raises `OSError`."""
    named = (
        path
        for path in Path(folder).glob("*.txt")
        if INDEXNOW_KEY.fullmatch(path.stem) and path.is_file()
    )
    keys = [
        path.stem for path in named if holds_key(disk.read(path, MAX_KEY_FILE_BYTES), path.stem)
    ]
    return keys[0] if len(keys) == 1 else None


def read_live(url: str, filename: str, key: str) -> LiveSitemap:
    """It also confirms that the site serves its key. Raises `OSError`."""
    with closing(choose_origin(url, filename)) as site:
        articles = _articles(site)
        return LiveSitemap(
            site.name, articles, protocol.confirm_key(site, site.address or site.name, key)
        )


def wait_for_deploy(
    url: str, filename: str, key: str, folder: str, window: Window, say: Callable[[str], None]
) -> LiveSitemap:
    """Until the site lists what the built folder does, and serves its key. Raises `OSError`."""
    built = _fresh(_articles(choose_origin(folder, filename)), window)
    start, pause, minutes_told = monotonic(), 1, -1
    while True:
        try:
            live = read_live(url, filename, key)
        except Moved as error:
            raise Unavailable(f"{error}. Give that address") from None
        except Unavailable as error:  # as during a first deploy
            problem = str(error)
        else:
            if _fresh(live.articles, window) == built:
                return live
            problem = f"{live.name} does not list what {folder} does"
        minutes = int(monotonic() - start) // 60
        if minutes >= MAX_WAIT_MINUTES:
            raise Unavailable(f"after {MAX_WAIT_MINUTES} minutes, {problem}")
        if minutes > minutes_told:
            say(f"Waiting, minute {minutes + 1} of {MAX_WAIT_MINUTES}: {problem}.")
        sleep(pause)
        pause, minutes_told = min(2 * pause, _LONGEST_PAUSE_SECONDS), minutes


def _articles(origin: Origin) -> list[Listing]:
    return [listing for _, listing in read_articles(origin).values()]


def _fresh(articles: Iterable[Listing], window: Window) -> set[Listing]:
    """A `refresh` on the server may have dropped the others."""
    return {each._replace(line=None) for each in articles if not each.has_expired(window)}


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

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
        return _with_key(site, _articles(site), key)


def wait_for_deploy(
    url: str, filename: str, key: str, folder: str, window: Window, say: Callable[[str], None]
) -> LiveSitemap:
    """Until the site lists what the built folder does, and serves its key. Raises `OSError`."""
    built = _fresh(_articles(choose_origin(folder, filename)), window)
    deploys_the_key = key in keys_in(folder)
    start, pause, minutes_told = monotonic(), 1, -1
    while True:
        is_deployed = False
        with closing(choose_origin(url, filename)) as site:
            problem = f"{site.name} does not list what {folder} does"
            try:
                articles = _articles(site)
                if is_deployed := _fresh(articles, window) == built:
                    return _with_key(site, articles, key)
            except Unavailable as error:  # as during a first deploy
                if isinstance(error, Moved) or (is_deployed and not deploys_the_key):
                    raise  # waiting would not help
                problem = str(error)
        minutes = int(monotonic() - start) // 60
        if minutes >= MAX_WAIT_MINUTES:
            raise Unavailable(f"after {MAX_WAIT_MINUTES} minutes, {problem}")
        if minutes > minutes_told:
            say(f"Waiting, minute {minutes + 1} of {MAX_WAIT_MINUTES}: {problem}.")
        sleep(pause)
        pause, minutes_told = min(2 * pause, _LONGEST_PAUSE_SECONDS), minutes


def _with_key(site: Origin, articles: list[Listing], key: str) -> LiveSitemap:
    return LiveSitemap(
        site.name, articles, protocol.confirm_key(site, site.address or site.name, key)
    )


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

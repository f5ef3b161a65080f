"""Telling IndexNow what is new, changed or withdrawn in a live sitemap."""

from contextlib import closing
from pathlib import Path

from newssitemap.indexnow import protocol
from newssitemap.indexnow.live import LiveSitemap
from newssitemap.indexnow.memory import Change, Memory
from newssitemap.origins.http import Client
from newssitemap.phrasing import counted
from newssitemap.rules.time import Window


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

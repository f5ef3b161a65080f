"""Telling IndexNow what is new, changed or withdrawn in a live sitemap."""

from contextlib import closing
from pathlib import Path

from newssitemap.indexnow import protocol
from newssitemap.indexnow.memory import Change, Memory
from newssitemap.origins.choose import choose_origin
from newssitemap.origins.http import Client
from newssitemap.phrasing import counted
from newssitemap.rules.time import Window
from newssitemap.sitemap.entries import read_articles


class Announcement:
    """Making one reads the live site, and sends nothing. That and `send` raise `OSError`."""

    def __init__(
        self, url: str, filename: str, key: str, folder: Path, window: Window, since: float | None
    ) -> None:
        with closing(choose_origin(url, filename)) as site:
            live = [listing for _, listing in read_articles(site).values()]
            self._key = protocol.confirm_key(site, site.address or url, key)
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
        self._memory.note_accepted(self.sent)
        try:
            self._memory.save()
        except OSError as error:
            self.remarks.append(f"What was sent could not be remembered: {error.strerror}.")

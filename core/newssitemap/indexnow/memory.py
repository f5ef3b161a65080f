"""What IndexNow has accepted, and so what is news to it."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

import msgspec

from newssitemap import disk
from newssitemap.report.store import SENT_SUFFIX, write_cache_file
from newssitemap.rules.time import DAY, WESTMOST, Window, read_w3c
from newssitemap.sitemap.entries import Listing

Change = Literal["new", "changed", "withdrawn"]


class _Sent(msgspec.Struct, frozen=True):
    date: str
    title: str
    lastmod: str

    @classmethod
    def of(cls, listing: Listing) -> "_Sent":
        return cls(str(listing.published or ""), listing.title, listing.lastmod)


class Memory:
    """Of one live sitemap. It holds only stories in the window. A damaged file is an empty one."""

    def __init__(
        self, folder: Path, sitemap_url: str, live: Iterable[Listing], window: Window
    ) -> None:
        self._path = (
            folder / f"{hashlib.sha256(sitemap_url.encode()).hexdigest()[:16]}{SENT_SUFFIX}"
        )
        self._live = {each.url: each for each in live if not each.has_expired(window)}
        try:
            sent = msgspec.json.decode(self._path.read_bytes(), type=dict[str, _Sent])
        except (OSError, ValueError, RecursionError, msgspec.MsgspecError):
            sent = {}
        # A story that is gone, and may merely have expired, is forgotten.
        self._sent = {
            url: each
            for url, each in sent.items()
            if url in self._live
            or ((date := read_w3c(each.date)) and window.fresh_everywhere(date))
        }

    def changes(self, since: float | None) -> dict[str, Change]:
        """A story that was never sent is new, unless it was last touched before `since`."""
        changes: dict[str, Change] = {}
        for url, listing in self._live.items():
            if sent := self._sent.get(url):
                if (sent.title, sent.lastmod) != (listing.title, listing.lastmod):
                    changes[url] = "changed"
            elif since is None or _last_touched(listing) >= since:
                changes[url] = "new"
        return changes | dict.fromkeys(sorted(self._sent.keys() - self._live.keys()), "withdrawn")

    def note_accepted(self, urls: Iterable[str]) -> None:
        for url in urls:
            if url in self._live:
                self._sent[url] = _Sent.of(self._live[url])
            else:
                del self._sent[url]

    def save(self) -> None:
        """Raises `OSError`."""
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with disk.writing(self._path.parent) as writer:
            write_cache_file(writer, self._path, msgspec.json.encode(self._sent))


def _last_touched(listing: Listing) -> float:
    """The latest instant that its date or `lastmod` may mean."""
    moments = filter(None, [listing.published, read_w3c(listing.lastmod)])
    ends = (each.instant + (DAY + WESTMOST if each.alone else 0) for each in moments)
    return max(ends, default=float("inf"))

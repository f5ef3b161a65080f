"""What IndexNow has accepted, and so what is news to it."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

import msgspec

from newssitemap import disk
from newssitemap.report.store import SENT_SUFFIX, write_cache_file
from newssitemap.rules import urls
from newssitemap.rules.dates import DAY, WESTMOST, Window, read_w3c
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
        self._window = window

    def _load(self) -> dict[str, _Sent]:
        try:
            sent = msgspec.json.decode(self._path.read_bytes(), type=dict[str, _Sent])
        except (OSError, ValueError, RecursionError, msgspec.MsgspecError):
            return {}
        return {url: each for url, each in sent.items() if self._still_matters(url, each)}

    def _still_matters(self, url: str, sent: _Sent) -> bool:
        """A story that is gone, and may merely have expired, is forgotten."""
        date = read_w3c(sent.date)
        is_fresh = bool(date and self._window.fresh_everywhere(date))
        return url in self._live or (is_fresh and urls.encode(url) == url)

    def changes(self, since: float | None) -> dict[str, Change]:
        """A story that was never sent is new, unless it was last touched before `since`."""
        changes: dict[str, Change] = {}
        remembered = self._load()
        for url, listing in self._live.items():
            if sent := remembered.get(url):
                if (sent.title, sent.lastmod) != (listing.title, listing.lastmod):
                    changes[url] = "changed"
            elif since is None or _last_touched(listing) >= since:
                changes[url] = "new"
        return changes | dict.fromkeys(sorted(remembered.keys() - self._live.keys()), "withdrawn")

    def save(self, accepted: Iterable[str]) -> None:
        """Raises `OSError`."""
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with disk.writing(self._path.parent) as writer:
            sent = self._load()  # again, since a run that overlaps this one may have saved
            for url in accepted:
                if url in self._live:
                    sent[url] = _Sent.of(self._live[url])
                else:
                    sent.pop(url, None)
            write_cache_file(writer, self._path, msgspec.json.encode(sent))


def _last_touched(listing: Listing) -> float:
    """The latest instant that its date or `lastmod` may mean."""
    moments = filter(None, [listing.published, read_w3c(listing.lastmod)])
    ends = (each.instant + (DAY + WESTMOST if each.alone else 0) for each in moments)
    return max(ends, default=float("inf"))

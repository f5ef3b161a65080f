"""What a folder and a live site have in common."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, Protocol

from newssitemap.pages.facts import Page
from newssitemap.rules import urls


class Sitemap(NamedTuple):
    name: str
    data: bytes
    """One byte more than the limit, at most."""


class Origin(Protocol):
    """Addresses given to it are encoded. Each method raises `Unavailable`."""

    name: str
    """The first sitemap, as a message names it."""
    address: str | None
    """That of the first sitemap, if it is known."""

    def first(self) -> Sitemap: ...

    def part(self, url: str, index_host: urls.Host) -> Sitemap: ...

    def page(self, url: str) -> Page: ...

    def robots(self) -> bytes: ...


def usual_host(addresses: Iterable[str]) -> urls.Host:
    """Our best idea of where an index is served, from the addresses in it."""
    hosts = Counter(map(urls.host_of, addresses)).most_common(1)
    return hosts[0][0] if hosts else (None, None)

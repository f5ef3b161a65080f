"""Whether a page may be listed. Builds and `check` both ask here."""

from typing import Literal

import msgspec

from newssitemap.pages.facts import Page
from newssitemap.rules import urls


class Obstacle(msgspec.Struct, frozen=True):
    kind: Literal["noindex", "redirect", "not-canonical"]
    """Both a status and a code of `check`."""
    problem: str
    """What the page does, as the end of a sentence."""


def find_obstacle(page: Page, now: float, *own_urls: str) -> Obstacle | None:
    """`own_urls` are the addresses that a canonical link may name."""
    if page.is_noindex(now):
        return Obstacle("noindex", "tells search engines not to index it")
    if redirect := page.redirect:
        return Obstacle("redirect", f"redirects to {redirect}")
    canonical = page.canonical
    if canonical and not any(urls.is_canonical(url, canonical) for url in own_urls):
        return Obstacle("not-canonical", f"names {canonical} as canonical")
    return None

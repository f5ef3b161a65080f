"""Whether a page may be listed. Builds and `check` both ask here."""

from typing import Literal, NamedTuple

from newssitemap.pages.facts import Page
from newssitemap.rules import urls


class Obstacle(NamedTuple):
    kind: Literal["noindex", "redirect", "not-canonical"]
    """Both a status and a code of `check`."""
    problem: str
    """What the page does, as the end of a sentence."""


def find_obstacle(page: Page, *own_urls: str) -> Obstacle | None:
    """`own_urls` are the addresses that a canonical link may name."""
    if page.noindex:
        return Obstacle("noindex", "tells search engines not to index it")
    if page.redirect:
        return Obstacle("redirect", f"redirects to {page.redirect}")
    if page.canonical and not any(urls.is_canonical(url, page.canonical) for url in own_urls):
        return Obstacle("not-canonical", f"names {page.canonical} as canonical")
    return None

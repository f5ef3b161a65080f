"""The address that a folder was built for, and the links that lead to each page's file."""

import os
import re
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote, unquote

from lxml import etree

from newssitemap.findings import Finding, new_finding
from newssitemap.pages.facts import Page
from newssitemap.rules import urls
from newssitemap.rules.urls import page_key

_INDEX = re.compile(r"(^|(?<=/))index\.html?$")
_SCHEME = re.compile(r"(?i)^(https?:)?//")

NOWHERE = "https://nowhere.invalid/"
"""For reading pages while the address is unknown."""

_HOME_PAGES = ("index.html", "index.htm")
_PAGES_ASKED = 30
_LINKS_TRIED = 200

_Value = TypeVar("_Value")


def usual_url(path: str) -> str:
    """Below the site's address."""
    return quote(os.fsencode(_INDEX.sub("", path)), "/:@!$&'()*+,;=")


def is_served_at(url: str, path: str) -> bool:
    """Whether a plain web server would find this file by an address below the site's."""
    folder = _INDEX.sub("", path)
    return unquote(url) in (path, folder, folder.removesuffix("/"))


def bare_host(link: str) -> str:
    """Of a link as a template printed it, without `www.`."""
    return _SCHEME.sub("", link).partition("/")[0].lower().removeprefix("www.")


def below(site_url: str, link: str) -> str | None:
    """What follows the site's address in a link, whatever its scheme, `www.` or query."""
    if link.startswith(site_url):
        return link.removeprefix(site_url).partition("?")[0].lstrip("/")
    if bare_host(link) != bare_host(site_url):
        return None
    above = site_url.rstrip("/").split("/")[3:]
    steps = _SCHEME.sub("", link).partition("?")[0].split("/")[1:]
    is_inside = list(map(page_key, steps[: len(above)])) == list(map(page_key, above))
    return "/".join(steps[len(above) :]).lstrip("/") if is_inside else None


class PageFinder:
    def __init__(self, paths: Iterable[str]) -> None:
        self._by_key: dict[str, list[str]] = {}
        for path in paths:
            self._by_key.setdefault(page_key(quote(os.fsencode(path))), []).append(path)

    def find(self, url: str) -> str | None:
        """The page at an address below the site's. Of `A/` and `a/`, the one that is spelled so."""
        first, *others = self._by_key.get(page_key(url)) or [""]
        return next((path for path in others if is_served_at(url, path)), first) or None

    def site_url_under(self, links: Sequence[str]) -> str:
        """The address under which most of these links find a page; empty if none does."""
        return urls.site_url_under(evenly_spread(links, _LINKS_TRIED), self.find)


def evenly_spread(values: Sequence[_Value], most: int) -> Sequence[_Value]:
    """A sample of at most so many, from the first to the last."""
    return values[:: len(values) // most + 1]


def commonest(values: Iterable[str | None]) -> str:
    """Of equally common ones, the first."""
    counts = Counter(filter(None, values))
    return max(counts, key=counts.__getitem__, default="")


def own_links(page: Page) -> list[str]:
    """The addresses that a page gives as its own."""
    return list(filter(None, [page.canonical, page.resolve(page.meta.get("og:url", [""])[0])]))


def find_site_url(
    root: Path, paths: Sequence[str], feed_links: Sequence[str], files: Container[str]
) -> str:
    """The address that most of these pages give. Empty where nothing gives one."""
    homes = [path for path in _HOME_PAGES if path in paths]  # first, so that a tie goes their way
    sample = dict.fromkeys([*homes, *evenly_spread(paths, _PAGES_ASKED)])
    if stated := commonest(_stated_by(root, path) for path in sample):
        return stated
    finder = PageFinder(paths)
    return finder.site_url_under(feed_links) or finder.site_url_under(
        _sitemap_links(root) if "sitemap.xml" in files else ()
    )


def address_fix(root: Path, paths: Sequence[str]) -> str:
    """What to do where the folder has no address, since each folder in it has a host of its own."""
    homes = (path.partition("/") for path in paths)
    sites = {
        root / folder: _stated_by(root / folder, name)
        for folder, _, name in homes
        if name in _HOME_PAGES
    }
    hosts = {bare_host(url): folder for folder, url in sites.items() if url}
    if len(hosts) < 2:
        return ""
    commands = "; ".join(f"newssitemap build {folder}" for folder in hosts.values())
    return f"The folder holds a site for each of several hosts, so build each: {commands}."


def local_address(site_url: str, given: str) -> list[Finding]:
    if not urls.is_local(site_url) or urls.is_local(given):
        return []
    message = f"the pages were built for {site_url}, which is an address on this machine"
    fix = "Build the site again for its public address"
    if given:
        return [new_finding("local-address", f"{message}, and still link to it", f"{fix}.")]
    return [new_finding("local-address", message, f"{fix}, or give that with --site-url.")]


def other_address(canonical_links: Mapping[str, str], own: str) -> list[Finding]:
    """For the first of these pages whose link names another host than `own`, the sitemap's."""
    for path, link in canonical_links.items():
        if urls.differ_in_host(link, own) and not any(map(urls.is_local, (link, own))):
            message = f"its canonical link names {urls.root_of(link)}, but the sitemap has {own}"
            fix = "Build every page for the site's real address, or give that as site_url."
            return [new_finding("other-address", message, fix, path)]
    return []


def _stated_by(root: Path, path: str) -> str | None:
    """What comes before a page's path in its link to itself. A redirect says nothing of itself."""
    with suppress(OSError):
        data = (root / path).read_bytes()
        page = Page(data, NOWHERE + usual_url(path), as_its_theme_wrote_it=True)
        if page.redirect:
            return None
        itself = PageFinder([path])
        for link in own_links(page):
            for site_url, rest in urls.splits(link):
                if itself.find(rest) and not site_url.startswith(NOWHERE):
                    return site_url
    return None


def _sitemap_links(root: Path) -> list[str]:
    with suppress(OSError, etree.XMLSyntaxError), (root / "sitemap.xml").open("rb") as file:
        locs = etree.iterparse(file, tag="{*}loc", resolve_entities=False, recover=True)
        return [
            urls.with_two_slashes((loc.text or "").strip()) for _, loc in islice(locs, _LINKS_TRIED)
        ]
    return []

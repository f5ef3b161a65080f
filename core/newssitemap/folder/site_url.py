"""The address that a folder was built for."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from lxml import etree

from newssitemap import Finding, Page
from newssitemap.folder import addresses
from newssitemap.folder.addresses import PageFinder
from newssitemap.folder.feed_items import site_url_in
from newssitemap.folder.feeds import Feed
from newssitemap.folder.sources import own_links
from newssitemap.folder.titles import commonest
from newssitemap.rules import urls

NOWHERE = "https://nowhere.invalid/"
"""For reading pages while the address is unknown."""

_HOME_PAGES = ("index.html", "index.htm")
_SAMPLE = 30


def find_site_url(
    root: Path, paths: Sequence[str], feeds: Mapping[str, Feed], files: Sequence[str]
) -> str:
    """`paths` are the pages that have a say. Empty where nothing gives the address."""
    finder = PageFinder(paths)
    sample = paths[:: len(paths) // _SAMPLE + 1]
    return (
        commonest(_stated_by(root, path) for path in _HOME_PAGES if path in paths)
        or commonest(_stated_by(root, path) for path in sample)
        or site_url_in(feeds, finder)
        or finder.site_url_under(_sitemap_links(root) if "sitemap.xml" in files else ())
    )


def address_fix(root: Path, paths: Sequence[str]) -> str:
    """What to do where the folder has no address, since each folder in it has a host of its own."""
    homes = (path.partition("/") for path in paths)
    sites = {
        root / folder: _stated_by(root / folder, name)
        for folder, _, name in homes
        if name in _HOME_PAGES
    }
    hosts = {addresses.host_of(url): folder for folder, url in sites.items() if url}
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
        return [Finding("local-address", f"{message}, and still link to it", f"{fix}.")]
    return [Finding("local-address", message, f"{fix}, or give that with --site-url.")]


def _stated_by(root: Path, path: str) -> str | None:
    """What comes before a page's path in its link to itself. A redirect says nothing of itself."""
    with suppress(OSError):
        page = Page((root / path).read_bytes(), NOWHERE + addresses.usual_url(path))
        itself = PageFinder([path])
        for link in () if page.redirect else own_links(page):
            for site_url, rest in addresses.splits(link):
                if itself.find(rest) and not site_url.startswith(NOWHERE):
                    return site_url
    return None


def _sitemap_links(root: Path) -> list[str]:
    with suppress(OSError, etree.XMLSyntaxError), (root / "sitemap.xml").open("rb") as file:
        locs = etree.iterparse(file, tag="{*}loc", resolve_entities=False, recover=True)
        return [(loc.text or "").strip() for _, loc in islice(locs, _SAMPLE)]
    return []

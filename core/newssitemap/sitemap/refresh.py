"""Dropping what has expired from a built sitemap, and leaving all else as it was."""

import gzip
import os
from pathlib import Path

import msgspec
from lxml import etree

from newssitemap import disk
from newssitemap.errors import Unavailable
from newssitemap.origins.folder import Folder
from newssitemap.origins.origin import Sitemap
from newssitemap.rules.dates import Window
from newssitemap.rules.format import NEWS, XHTML, S
from newssitemap.sitemap.entries import Listing, listings, read_listing, urlsets
from newssitemap.sitemap.read import Element, is_gzip


class Refreshed(msgspec.Struct):
    dropped: list[str] = []
    kept: int = 0
    unreadable_dates: list[str] = []
    """Articles that were kept because their age can't be told."""
    changed: list[str] = []
    removed_twins: list[str] = []


def drop_expired(target: Path, filename: str, window: Window, result: Refreshed) -> None:
    """Raises `OSError`. `result` is filled in as it goes, so it then says what was changed."""
    folder = Folder(target, filename, None)
    if not folder.entry_file.is_file():
        raise Unavailable(f"{folder.entry_file} does not exist")
    with disk.writing(folder.entry_file.parent) as writer:
        # Two passes, since a link may point into another file and one tree at a time is enough.
        fresh = set()
        for _, root in urlsets(folder):
            articles = [each for each in listings(root) if each.is_article]
            folder.locate(each.url for each in articles if each.url)
            for article in articles:
                if article.has_expired(window):
                    result.dropped.append(article.loc)
                else:
                    result.kept += 1
                    fresh.add(article.loc)
                    if not article.published:
                        result.unreadable_dates.append(article.loc)
        if not result.dropped:
            return
        gone = set(result.dropped) - fresh
        names, rewritten = {}, {}
        for sitemap, root in urlsets(folder):
            if _drop(root, window, gone, folder):
                path = os.path.realpath(sitemap.name)
                names[path], rewritten[path] = sitemap.name, _serialised(root, sitemap)
        try:
            writer.replace(rewritten.items(), keep_permissions=True)
        finally:
            result.changed += [names[path] for path in writer.replaced if path in names]
            result.removed_twins += writer.removed_twins


def _has_page(listing: Listing, folder: Folder) -> bool:
    try:
        return bool(listing.url and folder.page(listing.url))
    except Unavailable:
        return False


def _drop(root: Element, window: Window, gone: set[str], folder: Folder) -> bool:
    """Whether there was anything to drop."""
    listed = {url: read_listing(url) for url in root.iterchildren(f"{S}url")}
    doomed = [url for url, listing in listed.items() if listing.has_expired(window)]
    if doomed and len(doomed) == len(listed):
        # Search Console may report an empty file, so the newest stays as a plain URL.
        doomed.sort(key=lambda url: (-listed[url].instant, listed[url].loc))
        newest = next((url for url in doomed if _has_page(listed[url], folder)), doomed[0])
        doomed.remove(newest)
        doomed += newest.iterchildren(f"{NEWS}news", f"{XHTML}link")
    for element in doomed:
        _remove(element)
    links = root.findall(f"{S}url/{XHTML}link[@hreflang]")
    dead_links = [link for link in links if link.get("href", "").strip() in gone]
    for link in dead_links:
        _remove(link)
    return bool(doomed or dead_links)


def _remove(element: Element) -> None:
    """Remove an element with the indentation before it."""
    parent, previous = element.getparent(), element.getprevious()
    assert parent is not None
    if previous is None:
        parent.text = element.tail
    else:
        previous.tail = element.tail
    parent.remove(element)


def _serialised(root: Element, original: Sitemap) -> bytes:
    info = root.getroottree().docinfo
    encoding = info.encoding or "UTF-8"
    nodes = [*reversed(list(root.itersiblings(preceding=True))), root, *root.itersiblings()]
    lines = [etree.tostring(node, encoding="unicode") for node in nodes]
    if info.standalone is not None:  # which is how lxml says that there was a declaration
        lines.insert(0, f'<?xml version="{info.xml_version}" encoding="{encoding}"?>')
    try:
        data = "\n".join([*lines, ""]).encode(encoding, "xmlcharrefreplace")
    except LookupError:
        raise Unavailable(f"{original.name} is in {encoding}, which can't be written") from None
    return gzip.compress(data, mtime=0) if is_gzip(original.data) else data

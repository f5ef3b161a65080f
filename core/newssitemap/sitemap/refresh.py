"""Dropping what has expired from a built sitemap, and leaving all else as it was."""

import gzip
from collections.abc import Iterator
from pathlib import Path

import msgspec
from lxml import etree

from newssitemap import disk
from newssitemap.errors import Fault, Unavailable
from newssitemap.origins.folder import Folder
from newssitemap.origins.origin import Sitemap, usual_host
from newssitemap.phrasing import quoted
from newssitemap.rules import urls
from newssitemap.rules.tags import INDEX, NEWS, XHTML, S
from newssitemap.rules.time import Moment, Window, read_w3c
from newssitemap.sitemap.read import Element, is_gzip, parse, text_of


class Refreshed(msgspec.Struct):
    dropped: list[str] = []
    kept: int = 0
    unreadable_dates: list[str] = []
    """Articles that were kept because their age can't be told."""
    changed: list[str] = []


def drop_expired(target: Path, filename: str, window: Window) -> Refreshed:
    """Raises `OSError`, with no file changed."""
    folder = Folder(target, filename, None)
    if not folder.entry_file.is_file():
        raise Unavailable(f"{folder.entry_file} does not exist")
    result = Refreshed()
    with disk.exclusive(folder.entry_file.parent):
        # Two passes, since a link may point into another file and one tree at a time is enough.
        fresh = set()
        for _, root in _urlsets(folder):
            for url, moment in _articles(root):
                if moment and window.expired_everywhere(moment):
                    result.dropped.append(_loc(url))
                else:
                    result.kept += 1
                    fresh.add(_loc(url))
                    result.unreadable_dates += [] if moment else [_loc(url)]
        gone = set(result.dropped) - fresh
        rewritten = {}
        for sitemap, root in _urlsets(folder) if result.dropped else ():
            if _drop(root, window, gone):
                rewritten[Path(sitemap.name).resolve()] = _serialised(root, sitemap)
                result.changed.append(sitemap.name)
        disk.replace_all(rewritten.items(), keep_permissions=True)
    return result


def _urlsets(folder: Folder) -> Iterator[tuple[Sitemap, Element]]:
    name = str(folder.entry_file)
    try:
        first = folder.first()
        root = parse(first.data)
        if root.tag != INDEX:
            yield first, root
            return
        parts = {loc: urls.encode(loc) for loc in map(_loc, root.iterchildren(f"{S}sitemap"))}
        host = usual_host(filter(None, parts.values()))
        for loc, url in parts.items():
            name = f"part {quoted(loc)}"
            if not url:
                raise Unavailable("is not an absolute address")
            part = folder.part(url, host)
            root = parse(part.data)
            if root.tag == INDEX:
                raise Unavailable("is an index inside an index")
            yield part, root
    except Unavailable as error:
        raise Unavailable(f"{name} {error}") from None
    except Fault as fault:
        raise Unavailable(f"{name}: {fault.finding.message}") from None


def _articles(root: Element) -> Iterator[tuple[Element, Moment | None]]:
    for url in root.iterchildren(f"{S}url"):
        if (news := url.find(f"{NEWS}news")) is not None:
            yield url, read_w3c(text_of(news.find(f"{NEWS}publication_date")))


def _loc(entry: Element) -> str:
    return text_of(entry.find(f"{S}loc"))


def _drop(root: Element, window: Window, gone: set[str]) -> bool:
    """Whether there was anything to drop."""
    expired = {
        url: moment.instant
        for url, moment in _articles(root)
        if moment and window.expired_everywhere(moment)
    }
    doomed = list(expired)
    if expired and len(expired) == len(root.findall(f"{S}url")):
        # Search Console reports an empty file as an error, so the newest stays as a plain URL.
        newest = min(expired, key=lambda url: (-expired[url], _loc(url)))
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

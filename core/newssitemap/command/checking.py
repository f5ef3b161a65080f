"""Checking any generator's news sitemap, one file at a time."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import islice
from pathlib import Path
from urllib.parse import quote, urlsplit

from lxml import etree
from msgspec.structs import replace

from newssitemap.command import documents, grammar
from newssitemap.command.contents import Contents
from newssitemap.command.documents import Element, Unavailable, text_of
from newssitemap.command.origins import Folder, Origin, usual_host
from newssitemap.command.pages import Pages, Progress
from newssitemap.findings import CODES, Fault, Finding, quoted
from newssitemap.rules import format, urls
from newssitemap.rules.tags import INDEX, NEWS, URLSET, S
from newssitemap.rules.time import Window

MAX_FINDINGS_PER_CODE = format.MAX_ARTICLES  # in one file: one for each article of a full one
MAX_FINDINGS_PER_FILE = format.MAX_ENTRIES  # then it is read no further

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


def check_target(
    target: str | os.PathLike[str],
    now: datetime,
    *,
    dialect: str,
    pages: bool,
    filename: str,
    site_url: str | None,
    progress: Progress | None = None,
) -> list[Finding]:
    """Raises `Unavailable` if the target itself can't be read."""
    origin, name = _origin(os.fspath(target), filename, site_url)
    window = Window(now.timestamp(), format.MAX_AGE_HOURS)
    page_checker = Pages(origin, progress) if pages else None
    checker = _Checker(origin, format.DIALECTS[dialect], window, page_checker)
    try:
        root = documents.parse(origin.first().data)
    except Unavailable as error:
        raise Unavailable(f"{name} {error}") from None
    except Fault as fault:
        return list(_of_file(name, [fault.finding]))
    findings = list(_of_file(name, checker.file(root)))
    if root.tag == INDEX:
        findings += checker.parts(root, name)
    return findings


def _origin(target: str, filename: str, site_url: str | None) -> tuple[Origin, str]:
    if not target.lower().startswith(("http://", "https://")):
        folder = Folder(Path(target), filename, site_url)
        return folder, str(folder.entry_file)

    from newssitemap.command.web import Web  # requests is slow to import

    if not (url := urls.encode(target)):
        raise Unavailable(f"{target} is not a valid address")
    if not urlsplit(url).query and urlsplit(url).path[-1:] in ("", "/"):
        url = f"{url.rstrip('/')}/{quote(filename)}"
    return Web(url), url


class _Checker:
    def __init__(
        self, origin: Origin, dialect: format.Dialect, window: Window, pages: Pages | None
    ) -> None:
        self._origin, self._pages = origin, pages
        self._grammar = grammar.shapes(dialect)
        self._contents = Contents(dialect, window)
        self._seen: set[int] = set()  # hashes, since an index may hold millions of addresses

    def file(self, root: Element) -> Iterator[Finding]:
        entries = _count_entries(root)
        if fault := _count_fault(root, entries):
            yield replace(fault, line=root.sourceline)
        if entries > format.MAX_ENTRIES:
            return
        comments = root.itersiblings(etree.Comment, preceding=True)
        ours = any(format.SIGNATURE in (comment.text or "") for comment in comments)
        for found in grammar.walk(root, self._grammar):
            if isinstance(found, Finding):
                yield found
            else:
                yield from self._contents.faults(found, escaped_once=ours)

        to_visit = {}
        for entry, url, line in _addresses(root):
            if hash(url) in self._seen:
                message = f"{quoted(url)} is listed more than once"
                yield Finding("duplicate-url", message, "Keep one entry.", line=line)
            elif root.tag == URLSET:
                if not (fault := self._out_of_scope(url)):
                    to_visit[url] = line
                elif entry.find(f"{NEWS}news") is not None:  # a quiet day's home page may be above
                    yield replace(fault, line=line)
            self._seen.add(hash(url))
        if self._pages:
            yield from self._pages.faults(to_visit)

    def parts(self, index: Element, index_name: str) -> Iterator[Finding]:
        if _count_entries(index) > format.MAX_ENTRIES:
            return
        lines = {url: line for _, url, line in _addresses(index)}
        host = usual_host(lines)
        for url, line in lines.items():
            yield from self._part(url, host, index_name, line)

    def _part(self, url: str, host: urls.Host, index: str, line: int | None) -> Iterator[Finding]:
        name = url
        try:
            name, data = self._origin.part(url, host)
            root = documents.parse(data)
        except Unavailable as error:
            fix = "Publish it beside the index, or remove it from there."
            fault = Finding("missing-sitemap", f"{quoted(url)} {error}", fix, line=line)
            return _of_file(index, [fault])
        except Fault as unreadable:
            return _of_file(name, [unreadable.finding])
        if root.tag == INDEX:
            message = f"{quoted(url)} is an index too"
            fault = Finding("nested-index", message, "List its files here instead.", line=line)
            return _of_file(index, [fault])
        return _of_file(name, self.file(root))

    def _out_of_scope(self, url: str) -> Finding | None:
        address = self._origin.address
        if not address or (urls.host_of(address)[0] in _LOOPBACK and not self._pages):
            return None  # a preview on this machine rightly lists the public addresses
        folder = urls.resolve(address, ".") or address
        if urls.covers(folder, url):
            return None
        message = f"{quoted(url)} is outside {folder}, which is all that this sitemap may cover"
        return Finding("bad-url", message, "Move the sitemap up, or correct the address.")


def _addresses(root: Element) -> Iterator[tuple[Element, str, int | None]]:
    for entry in root.iterchildren(f"{S}sitemap" if root.tag == INDEX else f"{S}url"):
        loc = entry.find(f"{S}loc")
        if loc is not None and (url := urls.encode(text_of(loc))):
            yield entry, url, loc.sourceline


def _count_entries(root: Element) -> int:
    return sum(1 for _ in root.iterchildren(f"{S}url", f"{S}sitemap"))


def _count_fault(root: Element, entries: int) -> Finding | None:
    if not entries:
        fix = "Search Console calls that an error: keep one plain <url> in it on quiet days."
        return Finding("empty-sitemap", "the file lists nothing", fix)
    if entries > format.MAX_ENTRIES:
        count, limit = f"{entries:,} entries", format.MAX_ENTRIES
    elif (articles := len(root.findall(f"{S}url/{NEWS}news"))) > format.MAX_ARTICLES:
        count, limit = f"{articles:,} articles", format.MAX_ARTICLES
    else:
        return None
    return Finding(
        "too-many-urls", f"the file has {count}, and Google takes {limit:,}", "Split it."
    )


def _of_file(source: str, findings: Iterable[Finding]) -> Iterator[Finding]:
    """One file's findings by line, each with its source and severity."""
    counts = Counter[str]()
    kept = []
    for finding in islice(findings, MAX_FINDINGS_PER_FILE):
        counts[finding.code] += 1
        if counts[finding.code] <= MAX_FINDINGS_PER_CODE:
            kept.append(finding)
    kept.sort(key=lambda finding: finding.line or 0)
    for code, count in counts.items():
        if count > MAX_FINDINGS_PER_CODE:
            message = f"at least {count - MAX_FINDINGS_PER_CODE:,} more of this kind in this file"
            kept.append(Finding(code, message, "Mend those above to see them."))
    for finding in kept:
        yield replace(finding, source=source, level=finding.level or CODES[finding.code].check)

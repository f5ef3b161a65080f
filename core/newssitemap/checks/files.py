"""Checking any generator's news sitemap, one file at a time."""

from collections.abc import Iterable, Iterator
from itertools import islice
from urllib.parse import urlsplit

import msgspec
from lxml import etree
from msgspec.structs import replace

from newssitemap.checks import grammar
from newssitemap.checks.contents import Contents
from newssitemap.checks.pages import Pages
from newssitemap.findings import CHECK_LEVELS, Finding, abridged, new_finding
from newssitemap.origins.origin import Origin, Sitemap
from newssitemap.phrasing import quoted
from newssitemap.rules import format, urls
from newssitemap.rules.dates import Window
from newssitemap.rules.format import INDEX, NEWS, S
from newssitemap.sitemap.entries import ParsedFile, listings, walk
from newssitemap.sitemap.read import Element, encoding_of

MAX_FINDINGS_PER_CODE = format.MAX_ARTICLES  # so that every article of a full file can have one
MAX_FINDINGS_PER_FILE = format.MAX_ENTRIES  # then it is read no further


class Tally(msgspec.Struct):
    """What was read, so that a sitemap with no news does not pass for a good one."""

    files: int = 0
    urls: int = 0
    articles: int = 0


class Checker:
    def __init__(
        self,
        origin: Origin,
        dialect: format.Dialect,
        window: Window,
        pages: Pages | None,
        tally: Tally,
    ) -> None:
        self._origin, self._pages, self._tally = origin, pages, tally
        self._grammar = grammar.shapes(dialect)
        self._contents = Contents(dialect, window)
        self._seen: set[int] = set()  # hashes, since an index may hold millions of addresses
        self.lists_local_urls = False

    def run(self) -> list[Finding]:
        """Raises `Unavailable` if the first file can't be read."""
        findings: list[Finding] = []
        for found in walk(self._origin):
            if isinstance(found, ParsedFile):
                findings += of_file(found.sitemap.name, self._file(*found))
                if found.root.tag == INDEX and _count_entries(found.root) > format.MAX_ENTRIES:
                    break
            elif found.code != "bad-url":  # which the index's own findings have already
                findings += of_file(found.source, [found])
        return findings

    def _file(self, sitemap: Sitemap, root: Element, url: str | None) -> Iterator[Finding]:
        self._tally.files += 1
        yield from _encoding_faults(encoding_of(root, sitemap.data))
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
        yield from self._listed(root, url)

    def _listed(self, root: Element, own_url: str | None) -> Iterator[Finding]:
        origin, is_index, listed = self._origin, root.tag == INDEX, listings(root)
        if not is_index:
            self._tally.urls += len(listed)
            self._tally.articles += sum(each.is_article for each in listed)
        listed = [each for each in listed if each.url]
        self.lists_local_urls |= any(urls.is_local(each.url) for each in listed[:1])
        if is_index or self._pages:
            certain = (each.url for each in listed if is_index or each.is_article)
            origin.locate(certain, plain=(each.url for each in listed if not each.is_article))
        # A sitemap served from localhost is a preview, so its URLs may be on another host.
        in_scope_anywhere = urls.is_local(origin.address or "") and not self._pages

        to_visit = []
        for each in listed:
            if hash(each.url) in self._seen:
                message = f"{quoted(each.url)} is listed more than once"
                yield new_finding("duplicate-url", message, "Keep one entry.", line=each.line)
                continue
            self._seen.add(hash(each.url))
            # A plain URL may lie above the sitemap, as the home page does on a quiet day.
            # A part on another host is reported later, as `missing-sitemap`.
            matters = origin.holds(each.url) if is_index else each.is_article
            if matters and not in_scope_anywhere and (fault := _scope_fault(each.url, origin)):
                yield replace(fault, line=each.line)
            if not is_index and origin.holds(each.url):
                to_visit.append(each)
        if self._pages:
            yield from self._pages.sitemap_faults(own_url or origin.address)
            yield from self._pages.faults(to_visit)


def _encoding_faults(encoding: str) -> Iterator[Finding]:
    if encoding.upper().replace("-", "") not in ("UTF8", "USASCII", "ASCII"):
        message = f"the file is in {encoding}, and a sitemap must be in UTF-8"
        yield new_finding("bad-encoding", message, "Save it as UTF-8, and declare that.", line=1)


def _count_entries(root: Element) -> int:
    return sum(1 for _ in root.iterchildren(f"{S}url", f"{S}sitemap"))


def _count_fault(root: Element, entries: int) -> Finding | None:
    if not entries:
        fix = "Search Console may call that an error: keep one plain <url> in it on quiet days."
        return new_finding("empty-sitemap", "the file lists nothing", fix)
    if entries > format.MAX_ENTRIES:
        count, limit = f"{entries:,} entries", format.MAX_ENTRIES
    elif (articles := len(root.findall(f"{S}url/{NEWS}news"))) > format.MAX_ARTICLES:
        count, limit = f"{articles:,} articles", format.MAX_ARTICLES
    else:
        return None
    return new_finding(
        "too-many-urls", f"the file has {count}, and Google takes {limit:,}", "Split it."
    )


def of_file(source: str, findings: Iterable[Finding]) -> Iterator[Finding]:
    """One file's findings by line, each with its source and severity."""
    by_line = sorted(islice(findings, MAX_FINDINGS_PER_FILE), key=lambda each: each.line or 0)
    for finding in abridged(by_line, MAX_FINDINGS_PER_CODE):
        yield replace(finding, source=source, level=finding.level or CHECK_LEVELS[finding.code])


def _scope_fault(url: str, origin: Origin) -> Finding | None:
    """Why a sitemap may not list this address, given its own."""
    if not origin.address:
        return None
    address = (
        origin.address if origin.knows_host else urls.resolve(url, urlsplit(origin.address).path)
    )
    folder = urls.resolve(address or "", ".")
    if not folder or urls.covers(folder, url):
        return None
    if urls.differ_in_host(url, folder):
        message = f"{quoted(url)} is on another host than the sitemap"
        return new_finding("bad-url", message, "Correct the address, or list it in that host's.")
    message = f"{quoted(url)} is outside {folder}, which only Search Console allows"
    fix = "Move the sitemap up, or correct the address."
    return replace(new_finding("bad-url", message, fix), level="warning")

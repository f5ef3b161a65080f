"""Checking any generator's news sitemap, one file at a time."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from lxml import etree
from msgspec.structs import replace

from newssitemap.checks import grammar
from newssitemap.checks.contents import Contents
from newssitemap.checks.pages import Pages
from newssitemap.errors import Fault, Unavailable
from newssitemap.findings import CHECK_LEVELS, Finding, new_finding
from newssitemap.origins.origin import Origin, usual_host
from newssitemap.phrasing import quoted
from newssitemap.rules import format, urls
from newssitemap.rules.tags import INDEX, NEWS, URLSET, S
from newssitemap.rules.time import Window
from newssitemap.sitemap.read import Element, parse, text_of

MAX_FINDINGS_PER_CODE = format.MAX_ARTICLES  # in one file: one for each article of a full one
MAX_FINDINGS_PER_FILE = format.MAX_ENTRIES  # then it is read no further

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class Checker:
    def __init__(
        self, origin: Origin, dialect: format.Dialect, window: Window, pages: Pages | None
    ) -> None:
        self._origin, self._pages = origin, pages
        self._grammar = grammar.shapes(dialect)
        self._contents = Contents(dialect, window)
        self._seen: set[int] = set()  # hashes, since an index may hold millions of addresses

    def run(self) -> list[Finding]:
        """Raises `Unavailable` if the first file can't be read."""
        name = self._origin.name
        try:
            root = parse(self._origin.first().data)
        except Unavailable as error:
            raise Unavailable(f"{name} {error}") from None
        except Fault as fault:
            return list(_of_file(name, [fault.finding]))
        findings = list(_of_file(name, self._file(root)))
        if root.tag == INDEX:
            findings += self._parts(root, name)
        return findings

    def _file(self, root: Element) -> Iterator[Finding]:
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
                yield new_finding("duplicate-url", message, "Keep one entry.", line=line)
            elif root.tag == URLSET:
                if not (fault := self._out_of_scope(url)):
                    to_visit[url] = line
                elif entry.find(f"{NEWS}news") is not None:  # a quiet day's home page may be above
                    yield replace(fault, line=line)
            self._seen.add(hash(url))
        if self._pages:
            yield from self._pages.faults(to_visit)

    def _parts(self, index: Element, index_name: str) -> Iterator[Finding]:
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
            root = parse(data)
        except Unavailable as error:
            fix = "Publish it beside the index, or remove it from there."
            fault = new_finding("missing-sitemap", f"{quoted(url)} {error}", fix, line=line)
            return _of_file(index, [fault])
        except Fault as unreadable:
            return _of_file(name, [unreadable.finding])
        if root.tag == INDEX:
            message = f"{quoted(url)} is an index too"
            fault = new_finding("nested-index", message, "List its files here instead.", line=line)
            return _of_file(index, [fault])
        return _of_file(name, self._file(root))

    def _out_of_scope(self, url: str) -> Finding | None:
        address = self._origin.address
        if not address or (urls.host_of(address)[0] in _LOOPBACK and not self._pages):
            return None  # a preview on this machine rightly lists the public addresses
        folder = urls.resolve(address, ".") or address
        if urls.covers(folder, url):
            return None
        message = f"{quoted(url)} is outside {folder}, which is all that this sitemap may cover"
        return new_finding("bad-url", message, "Move the sitemap up, or correct the address.")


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
        yield replace(finding, source=source, level=finding.level or CHECK_LEVELS[finding.code])

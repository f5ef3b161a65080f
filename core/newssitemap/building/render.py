"""Entries as XML files."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath
from urllib.parse import quote

from lxml import etree
from lxml.etree import SubElement

from newssitemap.building.edition import Edition
from newssitemap.building.entry import Entry
from newssitemap.findings import Fault
from newssitemap.rules.format import MAX_ENTRIES, MAX_FILE_BYTES, signature
from newssitemap.rules.tags import (
    IMAGE,
    IMAGE_NS,
    INDEX,
    NEWS,
    NEWS_NS,
    SITEMAP_NS,
    URLSET,
    XHTML,
    XHTML_NS,
    S,
)
from newssitemap.settings import setting_name


def render(groups: Mapping[str, Sequence[Entry]], lead: Edition) -> dict[str, bytes]:
    """Files by name, in the order to write them: the one to submit comes last."""
    filename = PurePosixPath(lead.settings.filename)
    size = lead.settings.urls_per_file
    parts = {}
    for group, entries in groups.items():
        batches = (entries[start : start + size] for start in range(0, len(entries), size))
        documents = (document for batch in batches for document in _urlsets(batch, lead))
        for number, document in enumerate(documents, 1):
            parts["-".join(filter(None, [filename.stem, group, f"{number}.xml"]))] = document
    if len(parts) == 1:
        return {filename.name: parts.popitem()[1]}
    if len(parts) > MAX_ENTRIES:
        message = f"it makes {len(parts):,} files, and an index holds {MAX_ENTRIES:,}"
        raise Fault("bad-setting", message, "Raise it.", setting_name(lead.site, "urls_per_file"))
    index = etree.Element(INDEX, nsmap={None: SITEMAP_NS})
    for name in parts:
        SubElement(SubElement(index, f"{S}sitemap"), f"{S}loc").text = lead.scope + quote(name)
    return {**parts, filename.name: _document(index, lead)}


def _urlsets(entries: Sequence[Entry], lead: Edition) -> Iterator[bytes]:
    """One file, or more if very many long hreflang links make it too large."""
    namespaces = {None: SITEMAP_NS, "news": NEWS_NS}
    if any(entry.image for entry in entries):
        namespaces["image"] = IMAGE_NS
    if any(entry.alternates for entry in entries):
        namespaces["xhtml"] = XHTML_NS
    root = etree.Element(URLSET, nsmap=namespaces)
    for entry in entries:
        _add_url(root, entry, names_publication="publication" in lead.dialect.elements)
    document = _document(root, lead)
    if len(document) <= MAX_FILE_BYTES or len(entries) == 1:
        yield document
    else:
        half = len(entries) // 2
        yield from _urlsets(entries[:half], lead)
        yield from _urlsets(entries[half:], lead)


def _add_url(root: etree._Element, entry: Entry, *, names_publication: bool) -> None:
    url = SubElement(root, f"{S}url")
    SubElement(url, f"{S}loc").text = entry.loc
    if not entry.label:
        return
    if entry.lastmod:
        SubElement(url, f"{S}lastmod").text = entry.lastmod
    news = SubElement(url, f"{NEWS}news")
    if names_publication:
        publication = SubElement(news, f"{NEWS}publication")
        SubElement(publication, f"{NEWS}name").text = entry.label.name
        SubElement(publication, f"{NEWS}language").text = entry.label.language
    for name, text in entry.news.items():
        if text:
            SubElement(news, NEWS + name).text = text
    if entry.image:
        SubElement(SubElement(url, f"{IMAGE}image"), f"{IMAGE}loc").text = entry.image
    for hreflang, href in entry.alternates:
        SubElement(url, f"{XHTML}link", rel="alternate", hreflang=hreflang, href=href)


def _document(root: etree._Element, lead: Edition) -> bytes:
    prologue = b'<?xml version="1.0" encoding="UTF-8"?>\n%s\n' % signature(lead.settings.filename)
    return prologue + etree.tostring(root, encoding="utf-8", pretty_print=True)

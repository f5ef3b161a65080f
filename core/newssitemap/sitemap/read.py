"""A sitemap's bytes as a tree, read with no DTD, entities or network."""

import gzip
import zlib
from io import BytesIO

from lxml import etree

from newssitemap.errors import Fault
from newssitemap.phrasing import quoted
from newssitemap.rules.format import (
    IMAGE_NS,
    INDEX,
    MAX_FILE_BYTES,
    MAX_TAGS,
    NEWS_NS,
    SITEMAP_NS,
    URLSET,
    S,
    file_too_large,
)

Element = etree._Element


_EXTENSIONS = {"news": NEWS_NS, "image": IMAGE_NS}
HOME_PAGE_FOR_MISSING = (
    "Check that it was deployed: "
    "with no 404.html, Cloudflare Pages answers a missing address with the home page."
)
_HTML_FIX = f"It may be an error or login page. {HOME_PAGE_FOR_MISSING}"


def is_gzip(data: bytes) -> bool:
    return data.startswith(b"\x1f\x8b")


def parse(data: bytes) -> Element:
    """The root of a <urlset> or <sitemapindex>. Raises `Fault` for anything else."""
    if is_gzip(data) and len(data) <= MAX_FILE_BYTES:
        data = _unpacked(data)
    if len(data) > MAX_FILE_BYTES:
        raise file_too_large()
    if data.count(b"<") > MAX_TAGS:
        raise file_too_large(f"has over {MAX_TAGS:,} tags")
    if not data.strip():
        raise Fault("bad-xml", "the file is empty", "Generate it again.", line=1)
    parser = etree.XMLParser(resolve_entities=False, no_network=True, strip_cdata=False)
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise _not_xml(data, error) from None
    if root.tag not in (URLSET, INDEX):
        raise _wrong_root(root)
    if root.getroottree().docinfo.doctype:
        fix = "Remove it, and write each entity's text in its place."
        raise Fault("bad-xml", "a sitemap may have no DOCTYPE or entities", fix, line=1)
    for name, uri in _EXTENSIONS.items():
        for element in root.iterfind(f"*/{{*}}{name}"):
            if element.tag != f"{{{uri}}}{name}":
                raise _wrong_namespace(element, uri)
    return root


def encoding_of(root: Element, data: bytes) -> str:
    """lxml names only a declared one, and UTF-16 needs no declaration."""
    start = gzip.GzipFile(fileobj=BytesIO(data)).read(4) if is_gzip(data) else data[:4]
    return "UTF-16" if b"\0" in start else root.getroottree().docinfo.encoding or "UTF-8"


def text_of(element: Element | None) -> str:
    """An element's value, without comments or the white space round it."""
    if element is None:
        return ""
    text = element.text or ""
    if len(element):
        text += "".join(child.tail or "" for child in element)
    return text.strip(" \t\r\n")


def name_of(element: Element) -> str:
    """The element as its file spells it."""
    name = etree.QName(element).localname
    return f"<{element.prefix}:{name}>" if element.prefix else f"<{name}>"


def _unpacked(data: bytes) -> bytes:
    try:
        return gzip.GzipFile(fileobj=BytesIO(data)).read(MAX_FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise Fault("bad-xml", "the gzip stream is cut off or damaged", "Pack it again.") from None


def _not_xml(data: bytes, error: etree.XMLSyntaxError) -> Fault:
    start = data[:1024].lower()
    if b"<html" in start or b"<!doctype html" in start:
        return Fault("bad-xml", "this is an HTML page, not a sitemap", _HTML_FIX, line=1)
    cause = " ".join(error.msg.split())[:200]
    fix = "Check that the file is whole, that it starts with <, and that & is written &amp;."
    return Fault("bad-xml", f"this is not well-formed XML: {cause}", fix, line=error.lineno or 1)


def _wrong_root(root: Element) -> Fault:
    name = etree.QName(root).localname
    if f"{S}{name}" in (URLSET, INDEX):
        return _wrong_namespace(root, SITEMAP_NS)
    message = f"the root is {name_of(root)}, not <urlset> or <sitemapindex>"
    fix = _HTML_FIX if name.lower() == "html" else "Check that this is the sitemap."
    return Fault("bad-namespace", message, fix, line=root.sourceline)


def _wrong_namespace(element: Element, right: str) -> Fault:
    uri = etree.QName(element).namespace
    message = (
        f"{name_of(element)} is in {f'the namespace {quoted(uri)}' if uri else 'no namespace'}"
    )
    return Fault("bad-namespace", message, f'Declare it as "{right}".', line=element.sourceline)

"""RSS, Atom and JSON Feed files. They are known by their content, since few pages link to them."""

import html
import os
import re
from contextlib import suppress
from typing import BinaryIO

import msgspec
from lxml import etree

from newssitemap.rules.format import MAX_ENTRIES, MAX_FILE_BYTES, MAX_TAGS

_CHUNK_BYTES = 1024
_LEADING_BYTES = b"\xef\xbb\xbf\xff\xfe \t\r\n"  # byte order marks and white space
_MAY_BE_XML_FEED = re.compile(rb"<(\?xml|!--|(!DOCTYPE\s+)?(\w+:)?(rss|feed|RDF)\b)")
_JSON_FEED_VERSION = re.compile(rb'"version"\s*:\s*"https?:[\\/]+jsonfeed\.org')
_CDATA_OR_AMPERSAND = re.compile(
    rb"(?s)(?P<cdata><!\[CDATA\[.*?(?:\]\]>|\Z))"  # up to its end, or else the file's
    rb"|&(?!#x?[0-9a-fA-F]+;)(?:(?:amp|lt|gt|quot|apos);)?"  # a bare &, or one of XML's entities
)
_ROOTS = ("rss", "feed", "RDF")
_FORMATS = ("", "{http://www.w3.org/2005/Atom}", "{http://purl.org/rss/1.0/}")
_DUBLIN_CORE = "{http://purl.org/dc/elements/1.1/}"
# Extensions reuse these names, as in <media:title>.
_NAMES = {
    f"{namespace}{name}": name
    for namespace in _FORMATS
    for name in ("title", "link", "guid", "pubDate", "published", "updated", "category", "author")
} | {f"{_DUBLIN_CORE}date": "published", f"{_DUBLIN_CORE}creator": "author"}
_EMAIL_ROUND_A_NAME = re.compile(r"^\S+@\S+(?: \((.*)\))?$")  # RSS: desk@news.example (City desk)


class Unreadable(Exception):
    """A feed that we refuse to read, with the reason."""


class Item(msgspec.Struct, frozen=True, gc=False):
    link: str
    date: str
    title: str
    """As HTML."""
    categories: list[str]
    authors: list[str]


class Feed(msgspec.Struct, frozen=True):
    title: str
    home: str
    """The address that it gives for its site."""
    items: list[Item]


def read_feed(path: str) -> Feed | None:
    """None for a file that is no feed. Raises `Unreadable` or `OSError`."""
    with open(path, "rb") as file:
        start = file.read(_CHUNK_BYTES)
        text = start.replace(b"\0", b"").lstrip(_LEADING_BYTES)
        if text.startswith(b"{"):
            data = start + file.read(min(MAX_FILE_BYTES, os.path.getsize(path)))
            return _json_feed(_within_limits(data)) if _JSON_FEED_VERSION.search(data) else None
        if not (_MAY_BE_XML_FEED.match(text) and _has_a_feeds_root(start.lstrip(), file)):
            return None
        file.seek(0)
        data = _within_limits(file.read(min(MAX_FILE_BYTES + 1, os.path.getsize(path))))
    return _xml_feed(_parse(data.lstrip()))


def _parse(data: bytes) -> etree._Element:
    """A feed that is not well-formed is read as far as it goes.

    After the first fault lxml drops each `&amp;`, but still reads `&#38;`. So such a feed is parsed
    again with its entities written as numbers. A feed in UTF-16 is not, since our pattern expects
    one byte for each ASCII character.
    """
    parser = etree.XMLParser(recover=True, resolve_entities=False, huge_tree=True)
    root = etree.fromstring(data, parser)
    is_utf_16 = b"\0" in data[:_CHUNK_BYTES]
    if parser.error_log and not is_utf_16:
        return etree.fromstring(_CDATA_OR_AMPERSAND.sub(_as_number, data), parser)
    return root


def _as_number(found: re.Match[bytes]) -> bytes:
    """CDATA stays as it is, since an ampersand there is only text."""
    return found["cdata"] or b"&#%d;" % ord(html.unescape(found[0].decode()))


def _has_a_feeds_root(chunk: bytes, file: BinaryIO) -> bool:
    """It reads only as far as the root's tag, so that no entity of a DOCTYPE is ever expanded."""
    parser = etree.XMLPullParser(("start",), recover=True, resolve_entities=False)
    with suppress(etree.XMLSyntaxError):
        while chunk and file.tell() <= MAX_FILE_BYTES:
            parser.feed(chunk)
            for _, root in parser.read_events():
                is_feed = re.split("[}:]", str(root.tag))[-1] in _ROOTS
                if is_feed and root.getroottree().docinfo.doctype:
                    raise Unreadable("it is a feed with a DOCTYPE")
                return is_feed
            chunk = file.read(_CHUNK_BYTES)
    return False


def _within_limits(data: bytes) -> bytes:
    if len(data) > MAX_FILE_BYTES:
        raise Unreadable(f"it is a feed of over {MAX_FILE_BYTES // 2**20} MB")
    if data.count(b"<") > MAX_TAGS:
        raise Unreadable(f"it is a feed of over {MAX_TAGS:,} tags")
    return data


def _few_enough(count: int) -> None:
    if count > MAX_ENTRIES:
        raise Unreadable(f"it is a feed of over {MAX_ENTRIES:,} items")


def _xml_feed(root: etree._Element) -> Feed:
    # At any depth, since an unclosed tag puts each item inside the one before.
    items = list(root.iter("{*}item", "{*}entry"))
    _few_enough(len(items))
    about = _item(next(root.iterchildren("{*}channel"), root))
    return Feed(about.title, about.link, list(map(_item, items)))


def _item(element: etree._Element) -> Item:
    found: dict[str, list[str]] = {}
    for child in element.iterchildren(*_NAMES):
        name = _NAMES[str(child.tag)]
        if text := _text(name, child).strip():
            found.setdefault(name, []).append(text)
    links = found.get("link") or [each for each in found.get("guid", ()) if "/" in each]
    dates = found.get("pubDate") or found.get("published") or found.get("updated")
    authors = (_EMAIL_ROUND_A_NAME.sub(r"\1", each) for each in found.get("author", ()))
    return Item(
        link=links[0] if links else "",
        date=dates[0] if dates else "",
        title=found.get("title", [""])[0],
        categories=found.get("category", []),
        authors=list(filter(None, authors)),
    )


def _text(name: str, element: etree._Element) -> str:
    """RSS has each value as an element's text. Atom has some in an attribute or a child."""
    if name == "link" and "href" in element.attrib:
        return element.get("href", "") if element.get("rel", "alternate") == "alternate" else ""
    if name == "category" and "term" in element.attrib:
        return element.get("label") or element.get("term", "")
    if name == "author" and len(element):
        return element.findtext("{*}name", "")
    return "".join(element.itertext()) if len(element) else element.text or ""


def _json_feed(data: bytes) -> Feed | None:
    try:
        feed = msgspec.json.decode(data.lstrip(_LEADING_BYTES))
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        raise Unreadable(f"it is a JSON feed that does not parse ({error})") from None
    items = [each for each in _list(feed.get("items")) if isinstance(each, dict)]
    _few_enough(len(items))
    return Feed(_string(feed, "title"), _string(feed, "home_page_url"), [*map(_json_item, items)])


def _json_item(item: dict[str, object]) -> Item:
    authors = _list(item.get("authors")) or [item.get("author")]  # the second is version 1.0's
    return Item(
        link=_string(item, "url") or _string(item, "id"),
        date=_string(item, "date_published"),
        title=html.escape(_string(item, "title"), quote=False),
        categories=[each for each in _list(item.get("tags")) if isinstance(each, str)],
        authors=[name for each in authors if (name := _string(each, "name"))],
    )


def _list(value: object) -> list[object]:
    return value if isinstance(value, list) else []


def _string(mapping: object, key: str) -> str:
    value = mapping.get(key) if isinstance(mapping, dict) else None
    return value.strip() if isinstance(value, str) else ""

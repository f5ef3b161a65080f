"""What a built page tells a search engine."""

import re
from typing import NamedTuple

from lxml import etree

from newssitemap.rules import urls

MAX_HEAD_BYTES = 2 * 1024 * 1024  # room for inlined styles, scripts and fonts
CRAWLERS = ("robots", "googlebot", "googlebot-news")

# The first two branches step over text in which `</head>` is not a tag.
_END_OF_HEAD = re.compile(
    rb"<(?:!--.*?(?:-->|\Z)|(script|style|title)\b.*?(?:</\1|\Z)|(?P<end>/head|body)[\s>])",
    re.I | re.S,
)
_REFRESH = re.compile(r"""\s*[\d.]+[\s;,]+(?:url\s*=\s*)?['"]?([^'"]*)""", re.I)


class Page(NamedTuple):
    """Addresses in it are absolute."""

    url: str
    noindex: bool = False
    redirect: str | None = None
    canonical: str | None = None
    image: str | None = None


def parse_html(markup: bytes) -> etree._Element:
    root = etree.fromstring(markup, etree.HTMLParser(encoding="utf-8"))
    return etree.Element("html") if root is None else root


def read_page(page: bytes, url: str) -> Page:
    end = next((tag.start() for tag in _END_OF_HEAD.finditer(page) if tag["end"]), len(page))
    root = parse_html(page[:end])
    noindex = False
    links: dict[str, str] = {}
    for tag in root.iter("meta", "link", "base"):
        name = (tag.get("property") or tag.get("name") or "").strip().lower()
        content = tag.get("content", "")
        if tag.tag == "base":
            links.setdefault("base", tag.get("href", ""))
        elif tag.tag == "link":
            if "canonical" in tag.get("rel", "").lower().split():
                links.setdefault("canonical", tag.get("href", ""))
        elif name in CRAWLERS:
            noindex |= forbids_indexing(content)
        elif name == "og:image":
            links.setdefault("image", content)
        elif target := _refresh_target(tag):
            links.setdefault("redirect", target)

    base = urls.resolve(url, links.pop("base")) or url if "base" in links else url
    found = {kind: urls.resolve(base, link) for kind, link in links.items() if link.strip()}
    redirect = found.get("redirect")
    if redirect and urls.same_page(redirect, url):
        redirect = None
    return Page(url, noindex, redirect, found.get("canonical"), found.get("image"))


def _refresh_target(meta: etree._Element) -> str | None:
    if meta.get("http-equiv", "").strip().lower() != "refresh":
        return None
    if next(meta.iterancestors("noscript"), None) is not None:
        return None
    refresh = _REFRESH.match(meta.get("content", ""))
    return refresh[1] if refresh else None


def forbids_indexing(directives: str) -> bool:
    words = re.findall(r"[\w-]+(?:\s*:\s*[\w-]+)?", directives.lower())  # max-image-preview: none
    return "noindex" in words or "none" in words

"""HTML as bytes and as a tree."""

import html
import re

from lxml import etree

MAX_PAGE_BYTES = 20 * 1024 * 1024

Element = etree._Element

_ATTRIBUTES = rb"""(?:[^>=]++|=\s*+"[^"]*+"|=\s*+'[^']*+'|=)*+>"""
# What HTML allows before the head ends, with or without its tags. lxml gives no byte offsets.
_HEAD = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:\s++|<(?:(?:html|head|meta|link|base)(?![\w-])%s"
    rb"|(?:script\b.*?</script|style\b.*?</style|title\b.*?</title"
    rb"|noscript\b.*?</noscript|template\b.*?</template)[^>]*+>"
    rb"|!(?=--).*?-->|(?:!doctype|\?)[^>]*+>))*+" % _ATTRIBUTES,
    re.I | re.S,
)
_OTHER_CHARSET = re.compile(rb"""<meta[^>]+charset\s*=\s*["']?(?!utf)\w""", re.I)
_DECLARED_WITHIN_BYTES = 1024  # the HTML standard's
# libxml2 reads a declared encoding itself, but takes a page that declares none for Latin-1.
_AS_DECLARED = etree.HTMLParser(huge_tree=True)
_AS_UTF8 = etree.HTMLParser(huge_tree=True, encoding="utf-8")

_DECORATION = (
    ".//svg | .//script | .//style | .//a[contains(@class, 'headerlink')]"
    " | .//a[contains(@class, 'footnote-ref')]"
    " | .//a[starts-with(@href, '#')][contains('#¶§🔗', normalize-space())]"
)


def end_of_head(page: bytes) -> int:
    """Where a browser ends the head: at `</head>`, or at the first thing that can't be in it."""
    head = _HEAD.match(page)
    return head.end() if head else 0


def parse_html(markup: bytes) -> Element:
    declared = _OTHER_CHARSET.search(markup, 0, _DECLARED_WITHIN_BYTES)
    root = etree.fromstring(markup, _AS_DECLARED if declared else _AS_UTF8)
    return etree.Element("html") if root is None else root


def heading_text(heading: Element) -> str:
    """A heading as markup with no tags, and without permalinks, icons or footnote marks."""
    for tag in heading.xpath(_DECORATION):
        tag.clear(keep_tail=True)
    for tag in heading.iter("br", "img"):
        is_emoji = "moji" in tag.get("class", "") and not tag.get("alt", "").isascii()
        tag.text = tag.get("alt") if is_emoji else " "
    etree.strip_elements(heading, etree.Comment, with_tail=False)
    return html.escape("".join(heading.itertext()), quote=False)

"""HTML as a tree, decoded and parsed as a browser does it."""

import html

import turbohtml
from turbohtml import Document, Element, Text

_DECORATION = "svg, script, style, a[class*=headerlink], a[class*=footnote-ref]"
_PERMALINK_MARKS = "#¶§🔗"


def parse_html(page: bytes | str, charset: str | None = None) -> Document:
    """`charset` is the one in the server's Content-Type header."""
    try:
        document = turbohtml.parse(page, encoding=charset, positions=False, scripting=True)
    except LookupError:  # browsers ignore a charset that they don't know
        return parse_html(page)
    return document.remove("template")  # a template's content is no part of the page


def heading_text(heading: Element) -> str:
    """A heading as HTML with no tags, and without permalinks, icons or footnote marks."""
    # Backwards, so that a link is judged after the pictures inside it.
    for tag in reversed(heading.remove(_DECORATION).select("a[href^='#'], br, img")):
        alt = tag.attr("alt") or ""
        if tag.tag != "a":
            is_emoji = "moji" in (tag.attr("class") or "") and not alt.isascii()
            tag.replace_with(Text(alt if is_emoji else " "))
        elif tag.text.strip() in _PERMALINK_MARKS:
            tag.clear()
    return html.escape(heading.text, quote=False).strip()


def first_heading(body: str) -> str:
    """Only a top-level one, since a section's heading is not the headline."""
    heading = parse_html(body).select_one("h1")
    return heading_text(heading) if heading else ""


def pictures_in(body: str) -> list[str]:
    return [each.attr("src") or "" for each in parse_html(body).select("img[src]")]


def refresh_target(document: Document) -> str:
    try:
        refresh = document.meta_refresh()
    except ValueError:  # its target is no address, so a browser stays on the page
        return ""
    return refresh[1] if refresh else ""


def refresh_header_target(header: str) -> str:
    """The header has the same syntax as the tag."""
    return refresh_target(parse_html(f'<meta http-equiv=refresh content="{html.escape(header)}">'))

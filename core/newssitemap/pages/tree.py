"""HTML as a tree, decoded and parsed as a browser does it."""

import html
import json
import re
from collections.abc import Iterable
from itertools import islice

import turbohtml
from turbohtml import Document, Element, Text, TokenType

from newssitemap.rules.pictures import MIN_PIXELS

JSON_LD = "script[type*='ld+json' i]"

_SIZE_IN_STYLE = re.compile(r"(?<![\w-])(width|height)\s*:\s*(\d{1,6})px")
_PIXELS = re.compile(r"\s*(\d{1,6})(?:px)?\s*")
_DECORATION = "svg, script, style, a[class*=headerlink], a[class*=footnote-ref]"
_PLAIN_NAME = re.compile(r"[A-Za-z_][\w-]*")
_MOST_STEPS_UP = 3
_PERMALINK_MARKS = "#¶§🔗"


def parse_html(page: bytes | str, charset: str | None = None, *, places: bool = False) -> Document:
    """`charset` is the one in the server's Content-Type header.

    With `places`, each tag knows where it stands in the page. That makes parsing much slower.
    """
    try:
        document = turbohtml.parse(
            page, encoding=charset, positions=places, source_locations=places, scripting=True
        )
    except LookupError:  # browsers ignore a charset that they don't know
        return parse_html(page, places=places)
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
    return picture_links(parse_html(body).select("img[src]"))


def picture_links(pictures: Iterable[Element]) -> list[str]:
    """Without those that are shown small, such as an avatar, however large their files are."""
    return [each.attr("src") or "" for each in pictures if not _is_shown_small(each)]


def _is_shown_small(picture: Element) -> bool:
    styled = dict(_SIZE_IN_STYLE.findall(picture.attr("style") or ""))
    stated = (styled.get(side) or picture.attr(side) or "" for side in ("width", "height"))
    sides = [int(size[1]) for size in map(_PIXELS.fullmatch, stated) if size]
    return bool(sides) and sides[0] * sides[-1] < MIN_PIXELS  # with one side, taken for a square


def selectors_for(element: Element) -> list[str]:
    """Ways to name an element: by itself, and then by its place below its nearest parents."""
    own = _names_of(element)
    selectors = [*own, "time"] if element.tag == "time" else [*own]
    paths = own[:2] or [element.tag]
    for parent in islice(element.ancestors, _MOST_STEPS_UP):
        if isinstance(parent, Element):
            names = _names_of(parent)[:2] or [parent.tag]
            selectors += (f"{name} > {path}" for name in names for path in paths)
            paths = [f"{parent.tag} > {path}" for path in paths]
    return selectors


def _names_of(element: Element) -> list[str]:
    forms = {"itemprop": "[itemprop={1}]", "id": "{0}#{1}", "class": "{0}.{1}"}
    words = (
        (form, word) for key, form in forms.items() for word in (element.attr(key) or "").split()
    )
    return [form.format(element.tag, word) for form, word in words if _PLAIN_NAME.fullmatch(word)]


def is_selector(text: str) -> bool:
    try:
        parse_html("").select(text)
    except ValueError:
        return False
    return True


def line_of_broken_json_ld(page: bytes) -> int | None:
    for script in parse_html(page, places=True).select(JSON_LD):
        try:
            json.loads(script.text)
        except (ValueError, RecursionError) as error:
            return (script.source_line or 1) + getattr(error, "lineno", 1) - 1
    return None


def meta_refresh(document: Document) -> tuple[float, str]:
    """After how many seconds, and where to. The link is empty where there is no such tag."""
    try:
        return document.meta_refresh() or (0, "")
    except ValueError:  # its target is no address, so a browser stays on the page
        return 0, ""


def refresh_header_target(header: str) -> str:
    """The header has the same syntax as the tag."""
    tag = f'<meta http-equiv=refresh content="{html.escape(header)}">'
    return meta_refresh(parse_html(tag))[1]


def text_in(markup: str) -> str:
    """With a space for each tag."""
    return " ".join(
        token.data or "" for token in turbohtml.tokenize(markup) if token.type is TokenType.TEXT
    )

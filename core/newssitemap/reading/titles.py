"""The headline alone, from a title or from the first heading."""

import html
from collections.abc import Iterable

from lxml import etree

from newssitemap.findings import Fault, quoted
from newssitemap.rules.head import parse_html
from newssitemap.rules.text import plain_text, without_suffix

MAX_TITLE_LENGTH = 1000
MAX_MARKUP_LENGTH = 20 * MAX_TITLE_LENGTH  # Typogrify wraps single words in spans

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_DECORATION = (
    ".//svg | .//script | .//style | .//a[contains(@class, 'headerlink')]"
    " | .//a[contains(@class, 'footnote-ref')]"
)


def read_title(markup: str, publications: Iterable[str]) -> str:
    title = plain_text(markup)
    for publication in publications:
        if (headline := without_suffix(title, publication)) != title:
            title = headline
            break
    if not title:
        problem = f"title {quoted(markup)} has no text" if markup else "no title and no heading"
        raise Fault("bad-title", f"{problem}, so it is not listed", "Give it a title.")
    if len(title) > MAX_TITLE_LENGTH:
        raise overlong_title(f"{quoted(title)} is over {MAX_TITLE_LENGTH:,} characters")
    return title


def overlong_title(problem: str) -> Fault:
    fix = "Shorten it, or give a news_title."
    return Fault("bad-title", f"title {problem}, so it is not listed", fix)


def first_heading(body: str) -> str:
    """The page's own heading as markup, without permalinks, icons or footnote marks."""
    root = parse_html(body.encode(errors="replace"))
    heading = min(root.iter(*_HEADINGS), key=lambda tag: tag.tag != "h1", default=None)
    if heading is None:
        return ""
    for tag in heading.xpath(_DECORATION):
        tag.clear(keep_tail=True)
    for tag in heading.iter("br", "img"):
        is_emoji = "moji" in tag.get("class", "") and not tag.get("alt", "").isascii()
        tag.text = tag.get("alt") if is_emoji else " "
    etree.strip_elements(heading, etree.Comment, with_tail=False)
    return html.escape("".join(heading.itertext()), quote=False)

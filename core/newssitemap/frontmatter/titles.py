"""The headline alone, from a title or from the first heading."""

import html
from collections.abc import Iterable

from lxml import etree

from newssitemap.errors import Fault, TooLarge
from newssitemap.frontmatter.lookup import Given
from newssitemap.frontmatter.values import leaves
from newssitemap.pages.facts import parse_html
from newssitemap.phrasing import quoted
from newssitemap.rules.text import plain_text, without_suffix

MAX_TITLE_LENGTH = 1000
MAX_MARKUP_LENGTH = 20 * MAX_TITLE_LENGTH  # Typogrify wraps single words in spans

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_DECORATION = (
    ".//svg | .//script | .//style | .//a[contains(@class, 'headerlink')]"
    " | .//a[contains(@class, 'footnote-ref')]"
)


def typed_title(given: Given) -> str:
    try:
        return " ".join(leaves(given.value(MAX_MARKUP_LENGTH)))
    except TooLarge as error:
        raise _overlong(error.problem) from None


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
        raise _overlong(f"{quoted(title)} is over {MAX_TITLE_LENGTH:,} characters")
    return title


def _overlong(problem: str) -> Fault:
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

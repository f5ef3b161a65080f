"""The headline alone, from a title or from the first heading."""

from collections.abc import Iterable

from newssitemap.errors import Fault, TooLarge
from newssitemap.frontmatter.lookup import Given
from newssitemap.frontmatter.values import leaves
from newssitemap.pages.markup import heading_text, parse_html
from newssitemap.phrasing import quoted
from newssitemap.rules.text import plain_text, without_suffix

MAX_TITLE_LENGTH = 1000
MAX_MARKUP_LENGTH = 20 * MAX_TITLE_LENGTH  # Typogrify wraps single words in spans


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
    """Only a top-level one, since a section's heading is not the headline."""
    heading = next(parse_html(body.encode(errors="replace")).iter("h1"), None)
    return "" if heading is None else heading_text(heading)

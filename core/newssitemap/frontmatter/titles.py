"""The headline alone, from a title as it was typed."""

from collections.abc import Iterable

from newssitemap.errors import Fault, TooLarge
from newssitemap.frontmatter.lookup import Given
from newssitemap.frontmatter.values import leaves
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
    title = without_suffix(plain_text(markup), publications)
    if not title:
        problem = f"title {quoted(markup)} has no text" if markup else "no title and no heading"
        raise Fault("bad-title", f"{problem}, so it is not listed", "Give it a title.")
    if len(title) > MAX_TITLE_LENGTH:
        raise _overlong(f"{quoted(title)} is over {MAX_TITLE_LENGTH:,} characters")
    return title


def _overlong(problem: str) -> Fault:
    fix = "Shorten it, or give a news_title."
    return Fault("bad-title", f"title {problem}, so it is not listed", fix)

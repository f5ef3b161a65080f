"""A story's headline: where it comes from, and when it may not be the one that was typed."""

import json
from collections.abc import Collection, Iterator

from newssitemap.errors import Fault
from newssitemap.findings import Note, ignore, new_finding
from newssitemap.frontmatter import values
from newssitemap.frontmatter.fields import read_authors, read_title, typed_title
from newssitemap.frontmatter.lookup import FrontMatter
from newssitemap.frontmatter.loose import headline_in, is_meant_as
from newssitemap.pages.facts import Page
from newssitemap.pages.tree import first_heading
from newssitemap.phrasing import quoted
from newssitemap.records import Article
from newssitemap.rules.text import last_part, plain_text, without_publication


def read_headline(
    article: Article, front: FrontMatter, page: Page, names: Collection[str], note: Note
) -> str:
    """`names` are the publication's. Raises `Fault`."""
    if given := front.first("title"):
        markup = typed_title(given)
        if given.header and given.header.may_have_comments:
            _note_a_cut(given.key, markup, article.typed(given.key) or "", note)
    elif "title" in front.fallbacks:
        markup = ""
    elif not (markup := first_heading(article.body())):
        # On a page with no title, a theme prints the site's name alone.
        markup = _shown_title(article) or ("" if plain_text(page.title) in names else page.title)
        _note_a_mistyped_key(markup, front, note)
    return _without_byline(read_title(markup, names), article, front, names)


def _note_a_cut(key: str, read: str, typed: str, note: Note) -> None:
    if typed.startswith(read) and typed.removeprefix(read).lstrip(" \t").startswith("#"):
        message = (
            f"YAML took the rest of its {key} for a comment, so it is listed as {quoted(read)}"
        )
        fix = f"Put it in quotes: `{key}: {json.dumps(typed, ensure_ascii=False)}`."
        note(new_finding("doubtful-title", message, fix))


def _note_a_mistyped_key(shown: str, front: FrontMatter, note: Note) -> None:
    for key in (key for key in front.own if is_meant_as(key, "title")):
        if isinstance(meant := front.own[key], str) and values.unquoted(meant) != shown:
            message = (
                f"it has the key {quoted(key)} but no title, so it is listed as {quoted(shown)}"
            )
            note(new_finding("doubtful-title", message, "Rename that key to title."))


def _without_byline(
    title: str, article: Article, front: FrontMatter, names: Collection[str]
) -> str:
    """A headline without a trailing ` | Author`."""
    headline, last = last_part(title)
    if not (headline and last):
        return title
    given = front.updated_with(article.credits()).first("authors")
    authors = read_authors(given.key, given.with_repeats().if_small(ignore)) if given else ()
    own = {each.name.casefold() for each in authors}
    named = {each.name.casefold() for each in read_authors("authors", last)}
    return without_publication(headline, names) if named and named <= own else title


def _shown_title(article: Article) -> str:
    """The generator's title for it; or its author's, where the generator has made no page."""
    is_unread = article.page is None or article.lost_header
    return (is_unread and headline_in(article.source_text())) or article.shown_title()


def typed_titles(article: Article, front: FrontMatter) -> Iterator[str]:
    """Each title that its source gives it, as typed, the strongest first. No page is read."""
    try:
        yield from map(typed_title, front.all("title"))
    except Fault:
        return
    yield _shown_title(article)

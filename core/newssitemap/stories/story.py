"""A `Story` is what is true of an article: checked, typed, and in no format. Writers start here."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import replace

from newssitemap.errors import Fault, TooLarge
from newssitemap.findings import Note, ignore
from newssitemap.frontmatter import values
from newssitemap.frontmatter.fields import (
    Author,
    Place,
    read_access,
    read_authors,
    read_genres,
    read_names,
    read_place,
    read_tickers,
    read_updated,
)
from newssitemap.frontmatter.lookup import FrontMatter
from newssitemap.frontmatter.publication import Publication
from newssitemap.pages.facts import Page
from newssitemap.records import Article
from newssitemap.rules import urls
from newssitemap.rules.dates import Moment
from newssitemap.rules.format import FIELDS, PLAIN_LISTS, Label
from newssitemap.rules.languages import Language
from newssitemap.rules.text import without_trailing_brackets
from newssitemap.sites import ReadySite
from newssitemap.stories.picture import read_image
from newssitemap.stories.titles import read_headline


class Story(msgspec.Struct, frozen=True, kw_only=True):
    url: str
    title: str
    date: Moment
    publication: str
    language: Language
    updated: Moment | None = None
    access: str = ""
    genres: tuple[str, ...] = ()
    tickers: tuple[str, ...] = ()
    geo_locations: Place = ()
    image: str | None = None
    authors: tuple[Author, ...] = ()
    lists: tuple[tuple[str, ...], ...]
    """One for each field of `PLAIN_LISTS`, such as its keywords."""
    translation_key: str | None = None
    translations: tuple[tuple[str, str], ...] = ()
    """The language tag and URL of each listed translation, itself included."""

    def value(self, field: str) -> Any:
        if field in PLAIN_LISTS:
            return self.lists[PLAIN_LISTS.index(field)]
        return getattr(self, field)

    @property
    def label(self) -> Label:
        return Label.of(self.publication, self.language.code, self.access, self.genres)


def read_story(
    article: Article,
    front: FrontMatter,
    published: Moment,
    page: Page,
    site: ReadySite,
    note: Note,
) -> Story:
    """A fault that leaves the article out is raised; one that costs a detail is noted."""
    fields, publication = site.fields, site.publication

    def wanted(field: str) -> object:
        given = front.first(field) if field in fields else None
        return given and given.with_repeats().if_small(note)

    page_language = article.language or (page.language if publication.asks_pages else None)
    language = publication.language(front, page_language, note)
    full_name = publication.name(front, language, note)
    name = without_trailing_brackets(full_name)
    names = (full_name, name, publication.site_name)
    dates = replace(site.dates, language=language.code)
    for finding in front.unknown_keys():
        note(finding)
    if site.settings.structured_data:
        front = front.updated_with(article.credits())
    return Story(
        url=page.url,
        date=published,
        publication=name,
        language=language,
        access=read_access(front.value("access", note), note) if "access" in fields else "",
        genres=_genres(front, note) if "genres" in fields else (),
        title=_title(article, front, page, names, site, note),
        geo_locations=read_place(wanted("geo_locations"), note),
        lists=tuple(_plain_list(each, front, fields, note) for each in PLAIN_LISTS),
        tickers=read_tickers(wanted("tickers"), note, strict=site.dialect.strict_tickers),
        updated=read_updated(front, published, dates, site.window.now, note),
        image=read_image(article, front, page, site, note) if "image" in fields else None,
        authors=_authors(front, names, site, note) if "authors" in fields else (),
        translation_key=article.translation_key() if "translations" in fields else None,
    )


def read_label(front: FrontMatter, page_language: str | None, publication: Publication) -> Label:
    """The little of a story that says which file it belongs in. Raises `Fault`."""
    language = publication.language(front, page_language, ignore)
    return Label.of(
        without_trailing_brackets(publication.name(front, language, ignore)),
        language.code,
        read_access(front.value("access", ignore), ignore),
        _genres(front, ignore),
    )


def _title(
    article: Article,
    front: FrontMatter,
    page: Page,
    names: Collection[str],
    site: ReadySite,
    note: Note,
) -> str:
    try:
        return read_headline(article, front, page, names, note)
    except Fault:
        if "title" in site.dialect.elements:
            raise
        return ""


def _genres(front: FrontMatter, note: Note) -> tuple[str, ...]:
    for given in front.all("genres"):
        if given.key != "genre":
            return read_genres(given.with_repeats().if_small(note), note)
        # Sites also use this key for music and books, so only Google's words count.
        if genres := read_genres(given.with_repeats().if_small(ignore), ignore):
            return genres
    return ()


def _plain_list(
    field: str, front: FrontMatter, wanted: Collection[str], note: Note
) -> tuple[str, ...]:
    if not (field in wanted and (given := front.first(field))):
        return ()
    if isinstance(given.raw, dict):
        note(given.too_large(TooLarge()))
        return ()
    value = given.with_repeats().if_small(note)
    if FIELDS[field].plain_list == "names":
        return tuple(read_names(given.key, value))
    return values.items(value, keep_commas=given.has_whole_items)


def _authors(
    front: FrontMatter, publications: tuple[str, ...], site: ReadySite, note: Note
) -> tuple[Author, ...]:
    if not (given := front.first("authors")):
        return ()
    value = given.with_repeats().if_small(note)
    return tuple(_as_shown(each, publications, site.url) for each in read_authors(given.key, value))


@lru_cache(maxsize=256)  # a site has many articles and few authors
def _as_shown(typed: Author, publications: tuple[str, ...], site_url: str) -> Author:
    """With a full address and no `mailto:` link. One named as the publication is no person."""
    link = typed.url or ""
    is_a_page = link and (urls.is_remote(link) or not re.match("[A-Za-z]+:", link))
    is_the_publication = typed.name.casefold() in map(str.casefold, publications)
    url = urls.join(site_url, link) if is_a_page else None
    return Author(typed.name, url, typed.is_organization or is_the_publication)

"""From a selected article's fields to its entry in the sitemap."""

import os.path
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import quote

import msgspec

from newssitemap.building.edition import Edition
from newssitemap.building.select import read_moment
from newssitemap.findings import Finding, quoted
from newssitemap.reading import images, titles, values, vocabulary
from newssitemap.reading.dates import Unreadable
from newssitemap.reading.front_matter import Found, FrontMatter
from newssitemap.reading.places import read_place
from newssitemap.reading.values import Oversized
from newssitemap.records import Article
from newssitemap.rules import urls
from newssitemap.rules.text import without_trailing_brackets
from newssitemap.rules.time import Moment


class Label(NamedTuple):
    """What the articles of one file share, where files are split by label."""

    name: str
    language: str
    access: str
    press_release: bool


class Entry(msgspec.Struct, frozen=True):
    """One <url>. With no label it is a plain one, for a file that has nothing fresh."""

    loc: str
    label: Label | None = None
    instant: float = 0
    news: dict[str, str] = {}
    """The text of each element after <news:publication>; empty where there is none."""
    lastmod: str | None = None
    image: str | None = None
    hreflang: str = ""
    translation_key: str | None = None
    alternates: tuple[tuple[str, str], ...] = ()


class Fields:
    """Reads one article's fields. A fault that leaves it out is raised; the rest are `notes`."""

    def __init__(self, article: Article, edition: Edition, front: FrontMatter) -> None:
        self.notes: list[Finding] = []
        self._article, self._edition, self._front = article, edition, front
        note = self.notes.append

        self._language = edition.masthead.language(front, article.language, note)
        self._full_name = values.one_text(self._optional("publication"))
        self._full_name = self._full_name or edition.masthead.name(self._language)
        access = ""
        self._genres: list[str] = []
        if edition.dialect.label_has_access_and_genre:
            access = vocabulary.read_access(self._optional("access"), note)
            self._genres = vocabulary.read_genres(self._list("genres"), note)
        name = without_trailing_brackets(self._full_name)
        self.label = Label(name, self._language.code, access, "PressRelease" in self._genres)

    def entry(self, loc: str, moment: Moment, page_image: str | None) -> Entry:
        dialect, settings = self._edition.dialect, self._edition.settings
        note = self.notes.append
        readers: dict[str, Callable[[], str]] = {
            "access": lambda: self.label.access,
            "genres": lambda: ", ".join(self._genres),
            "publication_date": lambda: str(moment),
            "title": self._title,
            "geo_locations": lambda: read_place(self._list("geo_locations"), note),
            "keywords": lambda: ", ".join(self._keywords()),
            "stock_tickers": lambda: ", ".join(
                vocabulary.read_tickers(self._list("tickers"), note, dialect)
            ),
        }
        news = {name: readers[name]() for name in dialect.elements if name in readers}
        with_image = settings.images and dialect.extensions and self._front.paths["image"]
        with_links = settings.hreflang and dialect.extensions
        return Entry(
            loc,
            self.label,
            moment.instant,
            news,
            lastmod=self._lastmod(),
            image=(self._image(loc) or page_image) if with_image else None,
            hreflang=self._language.tag,
            translation_key=self._article.translation_key() if with_links else None,
        )

    def _title(self) -> str:
        if found := self._front.first("title"):
            try:
                markup = " ".join(values.leaves(found.value(titles.MAX_MARKUP_LENGTH)))
            except Oversized as error:
                raise titles.overlong_title(str(error)) from None
        else:
            markup = titles.first_heading(self._article.body())
        names = (self._full_name, self.label.name, self._edition.masthead.site_name)
        return titles.read_title(markup, names)

    def _keywords(self) -> list[str]:
        found = self._front.first("keywords")
        if found and isinstance(found.raw, dict):
            self._drop(found, Oversized())
            return []
        return values.items(self._list("keywords"))

    def _lastmod(self) -> str | None:
        for found in self._front.all("updated"):
            try:
                if not (moment := read_moment(found, self._edition)).guessed:
                    return str(moment)
            except Unreadable as error:
                shown = quoted(values.one_text(found.value()))
                message = f"{found.key} {shown} {error.problem}, and was left out"
                self.notes.append(Finding("bad-updated", message, error.fix))
                break
            except Oversized as error:
                self._drop(found, error)
                break
        return None

    def _image(self, loc: str) -> str | None:
        for found in self._front.all("image"):
            for link in images.image_links(self._small(found)):
                url = urls.resolve(loc, link) if urls.is_remote(link) else self._built_file(link)
                if url and not urls.url_problem(url):
                    return url
                message = f"{found.key} {quoted(link)} is not in the built site and was left out"
                fix = "Give the path of a file that the build copies, or a full address."
                self.notes.append(Finding("missing-image", message, fix))
        return None

    def _built_file(self, link: str) -> str | None:
        paths = images.candidate_paths(self._article.plain_path(link), self._article.source)
        editions = dict.fromkeys([self._edition, self._edition.main])
        for path in paths:
            for edition in editions:
                if edition.site.static_url and (url := edition.site.static_url(path)):
                    return urls.join(edition.url, url)
        # A theme or another plugin may have put it there.
        for path in paths:
            for edition in editions:
                if os.path.isfile(edition.site.output / path):  # noqa: PTH113 - it never raises
                    return edition.url + quote(path)
        return None

    def _optional(self, field: str) -> object:
        found = self._front.first(field)
        return found and self._small(found)

    def _list(self, field: str) -> object:
        found = self._front.first(field)
        return found and self._small(found.with_repeats())

    def _small(self, found: Found) -> object:
        try:
            return found.value()
        except Oversized as error:
            self._drop(found, error)
            return None

    def _drop(self, found: Found, error: Oversized) -> None:
        message = f"{found.key} {error} and was left out"
        self.notes.append(Finding("field-too-large", message, "Give short text or a flat list."))

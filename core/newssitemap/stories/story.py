"""What is true of an article: checked, typed, and in no format. Every writer starts from it."""

import msgspec

from newssitemap.rules.format import Label
from newssitemap.rules.languages import Language
from newssitemap.rules.time import Moment


class Author(msgspec.Struct, frozen=True):
    name: str
    url: str | None
    is_organization: bool


class Story(msgspec.Struct, frozen=True, kw_only=True, gc=False):
    url: str
    title: str
    published: Moment
    publication: str
    language: Language
    updated: Moment | None = None
    access: str = ""
    genres: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    tickers: tuple[str, ...] = ()
    place: tuple[str, ...] = ()
    """Smallest part first."""
    image: str | None = None
    authors: tuple[Author, ...] = ()
    sections: tuple[str, ...] = ()
    translation_key: str | None = None
    translations: tuple[tuple[str, str], ...] = ()
    """The language tag and URL of each listed translation, itself included."""

    @property
    def label(self) -> Label:
        return Label.of(self.publication, self.language.code, self.access, self.genres)

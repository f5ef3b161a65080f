"""A built page as the core's record."""

import html
import os
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from newssitemap import Article, Finding, Page
from newssitemap.folder import addresses
from newssitemap.folder.files import read_page
from newssitemap.folder.stated import front_matter, plain_date

STAMPED_WITHIN_SECONDS = 120
TITLE_SEPARATORS = (" | ", " - ", " – ", " — ", " · ", " :: ", " • ")


class Folder(NamedTuple):
    root: Path
    url: str
    name: str


class BuiltArticle(Article, frozen=True, kw_only=True):
    """It keeps no page, so that memory does not grow with the pages' size."""

    folder: Folder
    publication: str = ""
    title: str = ""
    file_time: float = 0
    translations: str | None = None
    problem: str | None = None
    markup_error: str | None = None
    """Why the JSON-LD that alone has its date does not parse."""

    def body(self) -> str:
        headings = Page(read_page(self.folder.root, self.source)[0], self.folder.url).headings
        # Some themes make a heading of the site's name.
        own = (each for each in headings if html.unescape(each) != html.unescape(self.publication))
        return f"<h1>{next(own, '')}</h1>"

    def shown_title(self) -> str:
        for separator in TITLE_SEPARATORS:
            if self.title.endswith(suffix := separator + self.publication):
                return self.title.removesuffix(suffix)
        return self.title

    def plain_path(self, link: str) -> str:
        """A path was typed beside the source, which lay some folders above the page."""
        for above in () if link.startswith("/") else PurePosixPath(self.source).parents:
            if os.path.isfile(self.folder.root / above / link):  # noqa: PTH113 - it never raises
                return f"/{above / link}"
        return link

    def translation_key(self) -> str | None:
        return self.translations

    def faults(self) -> Iterator[Finding]:
        if self.markup_error:
            problem = f"its date is in JSON-LD that does not parse ({self.markup_error})"
            fix = "Print each value with a JSON filter."
            yield Finding("bad-front-matter", f"{problem}, so it is not listed", fix)

    def remarks(self) -> Iterator[Finding]:
        if self.problem:
            fix = "If it is no story, exclude it."
            yield Finding("unreadable-page", f"{self.problem}, so it was passed over", fix)
        elif self._is_stamped():
            message = f"its date, {self.meta['date']}, is the time of the build"
            fix = "If it is no story, exclude it; if it is one, give it a date of its own."
            yield Finding("doubtful-date", message, fix)

    def _is_stamped(self) -> bool:
        """Jekyll gives an undated page the build's time."""
        try:
            at = datetime.fromisoformat(str(self.meta.get("date")))
        except ValueError:
            return False
        return bool(at.tzinfo) and abs(at.timestamp() - self.file_time) <= STAMPED_WITHIN_SECONDS


def describe_page(folder: Folder, path: str, problem: str | None) -> BuiltArticle:
    try:
        if not problem:
            return _described(folder, path, *read_page(folder.root, path))
    except OSError as error:
        problem = f"it can't be read ({error.strerror})" if error.errno else error.strerror
    return BuiltArticle(
        source=path,
        url="",
        page=None,
        meta={},
        host_status="invalid",
        folder=folder,
        publication=folder.name,
        problem=problem,
    )


def _described(folder: Folder, path: str, data: bytes, file_time: float) -> BuiltArticle:
    usual = addresses.usual_url(path)
    page = Page(data, folder.url + usual)
    stated = (addresses.stated_url(link, folder.url, path) for link in own_links(page))
    url = next(filter(None, stated), usual)
    others = page.translations
    meta, markup_error = front_matter(page, data), None
    if "date" not in meta and len(lost := set(page.linked_data.lost_dates)) == 1:  # a list has more
        meta["date"], markup_error = plain_date(lost.pop()), page.linked_data.errors[0]
    return BuiltArticle(
        source=path,
        url=url,
        page=path,
        meta=meta,
        language=page.language or None,
        folder=folder,
        publication=stated_name(page) or folder.name,
        title=page.title,
        file_time=file_time,
        markup_error=markup_error,
        # The whole set, since some themes link every page to each language's home page.
        translations=" ".join(sorted({*map(addresses.stem, [page.url, *others])}))
        if others
        else None,
    )


def own_links(page: Page) -> Iterator[str | None]:
    yield page.canonical
    yield page.resolve(page.meta.get("og:url", [""])[0])


def stated_name(page: Page) -> str:
    if name := page.meta.get("og:site_name", [""])[0].strip():
        return name
    article = page.article()
    return article.publisher if article else ""

"""A built page as the core's record."""

import os
from collections.abc import Iterator, Mapping
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from newssitemap import Article, Finding, Page, page_key, plain_text
from newssitemap.folder import addresses, sources

STAMPED_WITHIN_SECONDS = 120


class Folder(NamedTuple):
    root: Path
    url: str
    name: str


class BuiltArticle(Article, frozen=True, kw_only=True):
    """It keeps no page, so that memory does not grow with the pages' size."""

    folder: Folder
    publication: str = ""
    stated: Mapping[str, object] = {}
    translations: str | None = None
    problem: str | None = None
    markup_error: str | None = None
    """Why the JSON-LD that alone has its date does not parse."""

    def fallbacks(self) -> Mapping[str, object]:
        return self.stated

    def plain_path(self, link: str) -> str:
        """A path was typed beside the source, which lay some folders above the page."""
        for above in () if link.startswith("/") else PurePosixPath(self.source).parents:
            if os.path.isfile(self.folder.root / above / link):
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
        date = str(self.meta.get("date") or self.stated.get("date"))
        if self.problem:
            fix = "If it is no story, exclude it."
            yield Finding("unreadable-page", f"{self.problem}, so it was passed over", fix)
        elif self._is_stamped(date):
            fix = "If it is no story, exclude it; if it is one, give it a date of its own."
            yield Finding("doubtful-date", f"its date, {date}, is the time of the build", fix)

    def _is_stamped(self, date: str) -> bool:
        """Jekyll gives an undated page the build's time."""
        try:
            at = datetime.fromisoformat(date)
        except ValueError:
            return False
        file_time = (self.folder.root / self.source).stat().st_mtime
        return bool(at.tzinfo) and abs(at.timestamp() - file_time) <= STAMPED_WITHIN_SECONDS


def describe_page(folder: Folder, path: str, problem: str | None) -> BuiltArticle:
    try:
        if not problem:
            return _described(folder, path, (folder.root / path).read_bytes())
    except OSError as error:
        problem = f"it can't be read ({error.strerror})"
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


def _described(folder: Folder, path: str, data: bytes) -> BuiltArticle:
    usual = addresses.usual_url(path)
    page = Page(data, folder.url + usual, site_url=folder.url)
    own_urls = (addresses.stated_url(link, folder.url, path) for link in own_links(page))
    others, name = page.translations, stated_name(page) or folder.name
    headings = (each for each in page.headings if plain_text(each) != plain_text(name))
    shown = sources.Stated(title=next(headings, page.title))
    meta, markup_error = sources.front_matter(page), None
    stated = sources.choose([*(source(page) for source in sources.ON_THE_PAGE), shown])
    lost = set(page.linked_data.lost_dates)
    if "date" not in stated | meta and len(lost) == 1:  # a list has more
        stated["date"], markup_error = sources.plain_date(lost.pop()), page.linked_data.errors[0]
    if "date" in stated | meta and page.has("#mkdocs-encrypted-content"):
        meta["password"] = True
    return BuiltArticle(
        source=path,
        url=next(filter(None, own_urls), usual),
        page=path,
        meta=meta,
        language=page.language or None,
        folder=folder,
        publication=name,
        stated=stated,
        markup_error=markup_error,
        # The whole set, since some themes link every page to each language's home page.
        translations=" ".join(sorted({*map(page_key, [page.url, *others])})) if others else None,
    )


def own_links(page: Page) -> Iterator[str | None]:
    yield page.canonical
    yield page.resolve(sources.first_content(page, "og:url"))


def stated_name(page: Page) -> str:
    article = page.article()
    return sources.first_content(page, "og:site_name") or (article.publisher if article else "")

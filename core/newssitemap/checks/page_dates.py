"""The date and headline that a page states, read as `newssitemap build` reads them."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from newssitemap.folder.selectors import in_language
from newssitemap.folder.stated import (
    first_content,
    front_matter,
    is_no_post,
    material,
    open_graph,
    plain_date,
    tagged_date,
)
from newssitemap.frontmatter.lookup import Lookup
from newssitemap.pages.facts import Page
from newssitemap.rules.dates import FIRST_YEAR, DateStyle, Moment, date_if_readable
from newssitemap.rules.text import plain_text
from newssitemap.rules.urls import key_of
from newssitemap.settings.model import Settings

_USUAL_KEYS = Lookup(Settings())
_HOME_OR_LATER_PAGE = re.compile(r"^$|(^|/)page/\d+$")


def read_page_date(text: str, page: Page) -> Moment | None:
    """A date in any form that a build reads. A time with no zone is `local`, and read as UTC."""
    moment = date_if_readable(plain_date(text), in_language(DateStyle(None), page.language))
    return moment if moment and moment.at.year >= FIRST_YEAR else None


def stated_date(page: Page) -> Moment | None:
    """As a build finds it, or as we marked it. None for a list that has a story's date."""
    if page.has(".md-post--excerpt"):
        return None
    for text in filter(None, _stated(page)):
        if date := read_page_date(text, page):
            return date
    date = read_page_date(material(page).date, page)
    return date and replace(date, local=True)  # Material marks every time as UTC


def _stated(page: Page) -> Iterator[str]:
    yield tagged_date(front_matter(page), _USUAL_KEYS)
    article = page.article(ours_too=True)
    is_a_list = first_content(page, "og:type") == "website" and not article
    is_no_story = is_a_list or is_no_post(page) or _HOME_OR_LATER_PAGE.search(key_of(page.url))
    if (article and article.is_ours) or not is_no_story:
        yield article.published if article else ""
        yield open_graph(page).date
        yield from page.linked_data.lost_dates[:1]


def shown_date(page: Page) -> Moment | None:
    """The first time that a lone story shows. Themes get its zone wrong, so that is not trusted."""
    is_lone = len(page.attributes("article", "id")) == 1
    times = page.attributes("article time[datetime]", "datetime") if is_lone else []
    date = read_page_date(times[0], page) if times else None
    return date and replace(date, local=True)


def headlines(page: Page) -> list[str]:
    """The likeliest first."""
    article = page.article(ours_too=True)
    tags = (first_content(page, name) for name in ("news_title", "og:title"))
    found = [article.headline if article else "", *tags, *page.headings[:1], page.title]
    return list(filter(None, map(plain_text, found)))

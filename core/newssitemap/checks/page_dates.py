"""The date that a page states, read as `newssitemap build` reads it, to compare with an entry's."""

from msgspec.structs import replace

from newssitemap.errors import BadValue
from newssitemap.folder.selectors import in_language
from newssitemap.folder.stated import (
    front_matter,
    json_ld,
    material,
    open_graph,
    plain_date,
    tagged_date,
)
from newssitemap.frontmatter.lookup import Lookup
from newssitemap.pages.facts import Page
from newssitemap.rules.dates import FIRST_YEAR, DateStyle, Moment, read_date
from newssitemap.settings.model import Settings


def read_page_date(text: str, page: Page) -> Moment | None:
    """A date in any form that a build reads. A time with no zone is `local`, and read as UTC."""
    try:
        moment = read_date(plain_date(text), in_language(DateStyle(None), page.language))
    except BadValue:
        return None
    return moment if moment.at.year >= FIRST_YEAR else None


def pages_date(page: Page) -> Moment | None:
    """As a build finds it; else as we marked it; else the first time that a lone story shows."""
    ours = page.article(ours_too=True)
    stated = [
        tagged_date(front_matter(page), Lookup(Settings())),
        json_ld(page).date,
        open_graph(page).date,
        ours.published if ours else "",
        *page.linked_data.lost_dates[:1],
    ]
    shown = [material(page).date]
    if len(page.attributes("article", "id")) == 1:
        shown += page.attributes("article time[datetime]", "datetime")[:1]
    for text in (*stated, *shown):
        if date := read_page_date(text, page):
            # Some themes mark every time that they show as UTC, so that zone is not trusted.
            return date if text in stated else replace(date, local=True)
    return None

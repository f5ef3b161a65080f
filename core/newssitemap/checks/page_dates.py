"""The publication date that a page states, and how it compares with a sitemap's."""

from datetime import UTC, date, datetime, time

from msgspec.structs import replace

from newssitemap.pages.facts import Page
from newssitemap.rules.dates import FIRST_YEAR, Moment


def stated_date(page: Page) -> Moment | None:
    """From its markup; else the first time that a page with a single story shows."""
    own = page.article(ours_too=True)
    tags = (*page.meta.get("news_date", ()), *page.meta.get("article:published_time", ()))
    for text in (own.published if own else "", *tags):
        if stated := read_page_date(text):
            return stated
    is_one_story = len(page.attributes("article", "id")) == 1
    times = page.attributes(":is(article, .md-content--post) time[datetime]", "datetime")
    shown = read_page_date(times[0]) if times and is_one_story else None
    # Material marks every time as UTC, so the zone of one that is only shown is not trusted.
    return shown and replace(shown, local=True)


def read_page_date(text: str) -> Moment | None:
    """ISO 8601. A time with no zone is `local`, and read as UTC."""
    text = text.strip().upper()
    try:
        if len(text) <= len("2026-03-10"):
            moment = Moment(datetime.combine(date.fromisoformat(text), time(), UTC), alone=True)
        else:
            at = datetime.fromisoformat(text)
            moment = Moment(at.replace(tzinfo=at.tzinfo or UTC), local=not at.tzinfo)
    except ValueError:
        return None
    return moment if moment.at.year >= FIRST_YEAR else None

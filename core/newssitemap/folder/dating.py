"""Which pages are articles, and what dates each."""

import re
from collections.abc import Collection, Sequence

import msgspec

from newssitemap import Finding
from newssitemap.folder.feed_items import Feeds, instant_of
from newssitemap.folder.sources import PageFacts, day_in_path, plain_date

ADD_A_DATE = '<meta name="news_date" content="2026-03-10T09:30:00+01:00">'
_ENOUGH_TO_SHOW_A_TEMPLATE = 3
_FEW_PAGES = 4
_MOST_ABOUT_PAGES = 20  # more than this at the top of a site are stories
_LATER_PAGE = re.compile(r"(^|/)(page[/_-]?|index[_-]?)\d+$")
_IF_NO_STORY = "If it is no story, name it in the setting exclude."
_IF_A_STORY = f"If it is a story, add {ADD_A_DATE} to it, with its own date."


class Dating(msgspec.Struct, frozen=True, gc=False):
    date: str = ""
    """Empty where front matter gives the date, or nothing does."""
    source: str = ""
    """What dated it, as the summary says it."""
    why_no_article: str = ""
    mismatch: Finding | None = None
    """How the page and the feeds disagree."""
    markup_error: str = ""
    """Why the JSON-LD that alone has its date does not parse."""

    @property
    def reason(self) -> tuple[str, str]:
        return self.why_no_article or "nothing on the site gives it a date", _IF_A_STORY


class Dater:
    """Themes date lists and About pages too, so a date is judged beside the rest of the site."""

    def __init__(self, pages: Sequence[PageFacts], feeds: Feeds, allowed: Collection[str]) -> None:
        self._feeds, self._allowed = feeds, allowed
        fed = [page for page in pages if page.path in feeds.pages]
        deep = [page for page in fed if _depth(page) > 1]
        at_top = len(fed) - len(deep)
        self._feeds_lie_deep = bool(fed) and not at_top
        self._feeds_lie_mostly_deep = at_top <= _MOST_ABOUT_PAGES and len(deep) > max(
            2 * at_top, _FEW_PAGES
        )
        self._template_dates = sum(map(self._states_a_date, deep)) >= _ENOUGH_TO_SHOW_A_TEMPLATE
        self._feeds_reach_back_to = min(
            (each.instant for each in feeds.pages.values()), default=None
        )
        self._says_article = any(page.kind == "article" for page in pages)
        dated = [page for page in pages if self._states_a_date(page) and not self._kind_of(page)]
        self._dates = {page.key: page.date for page in dated}
        self._dated_folders = {
            page.key[: slash.end()] for page in dated for slash in re.finditer("^|/", page.key)
        }

    def date(self, page: PageFacts) -> Dating:
        dating = self._date(page)
        # Hugo's main feed has every page that has a date, so it vouches for an About page too.
        is_odd = (
            self._feeds_lie_mostly_deep and _depth(page) == 1 and page.path in self._feeds.pages
        )
        if is_odd and dating.source and "date" not in page.front_matter:
            message = "it is listed since a feed names it, but most of the feeds' pages lie deeper"
            return msgspec.structs.replace(dating, mismatch=_mismatch(message, _IF_NO_STORY))
        return dating

    def _date(self, page: PageFacts) -> Dating:
        in_feed = self._feeds.pages.get(page.path)
        if self._states_a_date(page):
            return self._by_the_page(page, is_in_feed=bool(in_feed))
        if in_feed and not self._template_dates:
            return Dating(in_feed.stated.date, "a feed")
        if page.broken_date and "page" in self._allowed and not self._kind_of(page):
            date, error = page.broken_date
            return Dating(plain_date(date), "the page", markup_error=error)
        if in_feed:
            why = "it states no date, though the site's other articles do"
            mismatch = _mismatch(f"it is in a feed, but is not listed, since {why}", _IF_A_STORY)
            return Dating(in_feed.stated.date, why_no_article=why, mismatch=mismatch)
        if "path" in self._allowed and not self._feeds.pages and not self._kind_of(page):
            folder, day = day_in_path(page.key)
            if day and folder not in self._dated_folders:
                return Dating(day, "its path")
        return Dating(why_no_article=self._kind_of(page))

    def _states_a_date(self, page: PageFacts) -> bool:
        return "page" in self._allowed and bool(page.date or "date" in page.front_matter)

    def _by_the_page(self, page: PageFacts, *, is_in_feed: bool) -> Dating:
        is_vouched_for = is_in_feed or "date" in page.front_matter
        if not is_vouched_for and (why := self._kind_of(page) or self._continues_a_story(page)):
            return Dating(why_no_article=why)
        date = str(page.front_matter.get("date") or page.date)
        reach = self._feeds_reach_back_to
        is_missing = not is_in_feed and reach is not None and reach < instant_of(date)
        if not is_vouched_for and self._feeds_lie_deep and _depth(page) == 1:
            why = "it lies at the top of the site, and all the pages in the feeds lie deeper"
            mismatch = _mismatch(f"it states a date, but is not listed, since {why}", _IF_A_STORY)
            return Dating(page.date, why_no_article=why, mismatch=mismatch if is_missing else None)
        message = "it is listed by the date that it states, but is in none of the site's feeds"
        return Dating(
            page.date, "the page", mismatch=_mismatch(message, _IF_NO_STORY) if is_missing else None
        )

    def _kind_of(self, page: PageFacts) -> str:
        """What a page is, where it plainly is no article."""
        if not _depth(page):
            return "it is a home page"
        if page.key.rpartition("/")[2] == "404":
            return "it is the page for a missing address"
        if _LATER_PAGE.search(page.key):
            return "it is a later page of a list or a story"
        if page.key in self._feeds.lists:
            return "it is a list, with a feed of other pages beside it"
        if page.kind == "website" and self._says_article and not page.has_article:
            return "its og:type is website, where other pages say article"
        return ""

    def _continues_a_story(self, page: PageFacts) -> str:
        story, _, last = page.key.rpartition("/")
        is_later = last.isdecimal() and self._dates.get(story) == page.date
        return "it is a later page of a story" if is_later else ""


def _depth(page: PageFacts) -> int:
    """0 for the home page of the site or of a language, 1 for `about/`, 2 for `news/ferry/`."""
    steps = page.key.split("/") if page.key else []
    language = page.language.lower().replace("_", "-").partition("-")[0]
    is_in_language = bool(steps) and re.fullmatch(
        rf"{re.escape(language)}([_-]\w{{2,4}})?", steps[0]
    )
    return len(steps) - bool(is_in_language)


def _mismatch(message: str, fix: str) -> Finding:
    return Finding("feed-mismatch", message, fix)

"""What a deploy would do to the stories that are live."""

import shlex
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple
from urllib.parse import urlsplit

from msgspec.structs import replace

from newssitemap.checks.editions import Edition, Placed
from newssitemap.checks.page_dates import pages_date
from newssitemap.errors import Unavailable
from newssitemap.findings import Finding, new_finding
from newssitemap.pages.facts import Page
from newssitemap.rules import urls
from newssitemap.rules.dates import Moment, Window, is_earlier, may_agree
from newssitemap.sitemap.entries import Listing

_KEEP_THE_DATE = "Keep the date of first publication, and put the later one in updated."
_IF_WITHDRAWN = "If it is withdrawn, have its page say noindex; if not, ask explain why."


class Harm(NamedTuple):
    finding: Finding
    addresses: tuple[str, ...]
    """The story's, the live one first."""
    is_lasting: bool = True
    """Whether links break or a date moves, which the next deploy can't undo."""


class Comparison:
    """`target` names the new site, for a finding about what its sitemap lacks."""

    def __init__(self, new: Edition, live: Edition, window: Window, target: str) -> None:
        self._new, self._live, self._window, self._target = new, live, window, target
        self._server = live.origins[0].server
        self.unread_pages: dict[str, str] = {}
        """For each live page that could not be compared, why."""

    def changes(self, allowed: Collection[str]) -> Iterator[Harm]:
        """`allowed` has the addresses or paths of the stories that are changed on purpose."""
        for change in (*self._moved_site(), *self._moved_dates(), *self._lost_addresses()):
            if not any(_names(given, url) for given in allowed for url in change.addresses):
                flag = f"--allow {shlex.quote(change.addresses[0])}"
                fix = f"{change.finding.fix} If it is meant, give {flag} for this deploy."
                yield change._replace(finding=replace(change.finding, fix=fix, level="warning"))

    def _fresh_live_stories(self) -> Iterator[Listing]:
        """One whose date can't be read may be fresh."""
        stories = (each.listing for each in self._live.articles.values())
        return (each for each in stories if not each.has_expired(self._window))

    def _moved_site(self) -> Iterator[Harm]:
        new, live = self._new, self._live
        if not new.has_moved_from(live):
            return
        if not all(new.redirects(each.url, self._server) for each in self._fresh_live_stories()):
            message = f"the whole site moves from {live.home} to {new.home}, so each story is new"
            fix = "Correct the site's address, or have the old host redirect to the new one."
            yield Harm(
                new_finding("url-changed", message, fix, self._target), (live.home, new.home)
            )

    def _moved_dates(self) -> Iterator[Harm]:
        for listing, file in self._new.articles.values():
            if listing.published and (was := self._other_live_date(listing.url, listing.published)):
                message = (
                    f"{listing.url} is live with the date {was}, and now has {listing.published}"
                )
                finding = new_finding("date-moved", message, _KEEP_THE_DATE, file, listing.line)
                yield Harm(finding, (listing.url,))

    def _other_live_date(self, url: str, date: Moment) -> Moment | None:
        live_url = self._live.counterpart(url, self._new)
        if (entry := self._live.entry(live_url)) and (was := entry.listing.published):
            return None if _is_same_date(was, date) else was
        # An old story is in no sitemap, so only its page can show that it is being dated anew.
        try:
            page = self._live.page(live_url)
            was = _date_shown_by(page, url) if page else None
        except Unavailable as error:
            self.unread_pages[live_url] = str(error)
            return None
        return was if was and is_earlier(was, date) else None

    def _lost_addresses(self) -> Iterator[Harm]:
        new, live = self._new, self._live
        by_title, by_time = defaultdict[str, list[Placed]](list), dict[float, str]()
        for each in new.articles.values():
            added = each.listing
            if not live.entry(live.counterpart(added.url, new)):
                by_title[added.title].append(each)
                if added.published and not added.published.alone:
                    by_time[added.instant] = added.url
        for old in self._fresh_live_stories():
            url = new.counterpart(old.url, live)
            if new.entry(url) or new.redirects(url, self._server):
                continue
            namesakes = by_title.get(old.title, ()) if old.title else ()
            if moved := next((each for each in namesakes if _share_a_date(old, each)), None):
                yield _url_changed(old.url, url, moved)
            elif change := self._gone(old, url, by_time.get(old.instant)):
                yield change

    def _gone(self, old: Listing, url: str, retitled: str | None) -> Harm | None:
        """`retitled` is the address of a new story with the very same time."""
        page, date = self._new.page_if_readable(url), old.published
        may_have_just_expired = date and not self._window.fresh_everywhere(date)
        if may_have_just_expired or (page and page.is_noindex(self._window.now)):
            return None
        fix = _IF_WITHDRAWN
        if retitled:
            fix = f"It may have become {retitled}. {_how_to_redirect(url)}"
        message = f"{old.url} is live and still fresh, but is no longer listed"
        finding = new_finding("article-gone", message, fix, self._target)
        return Harm(finding, (old.url,), is_lasting=not page or bool(page.redirect))


def _url_changed(live_url: str, url: str, moved: Placed) -> Harm:
    listing, file = moved
    message = f"{live_url} is now {listing.url}, which Google News takes for a new story"
    finding = new_finding("url-changed", message, _how_to_redirect(url), file, listing.line)
    return Harm(finding, (live_url, listing.url))


def _how_to_redirect(url: str) -> str:
    line = f"moved_from: {urlsplit(url).path}"
    return f'Keep the old address, or add the line "{line}" to its front matter for a redirect.'


def _names(given: str, url: str) -> bool:
    """Whether an address, or a path from the host's root, names this story."""
    named = urls.resolve(url, given if urls.is_remote(given) else f"/{given.strip().lstrip('/')}")
    return bool(named and urls.same_address(named, url))


def _date_shown_by(page: Page, new_url: str) -> Moment | None:
    """Raises `Unavailable` for an answer that does not show whether the story has a date."""
    if page.redirect:
        raise Unavailable(f"redirects to {page.redirect}")
    if page.canonical and urls.key_of(page.canonical) not in map(urls.key_of, (page.url, new_url)):
        return None  # some hosts answer a missing address with another page
    if date := pages_date(page):
        return date
    if page.is_cut_short:
        raise Unavailable("is empty or cut short")
    return None


def _share_a_date(old: Listing, new: Placed) -> bool:
    dates = old.published, new.listing.published
    return not (dates[0] and dates[1]) or _is_same_date(dates[0], dates[1])


def _is_same_date(live: Moment, new: Moment) -> bool:
    """To give a date its time, or a time its zone, is no move."""
    if live.alone or new.alone:
        return live.at.date() == new.at.date()
    return may_agree(live, new) if live.local else live.instant == new.instant

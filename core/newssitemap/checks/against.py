"""What a deploy would do to the stories that are live."""

import shlex
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from newssitemap.findings import Finding, new_finding
from newssitemap.folder import sources
from newssitemap.pages.facts import Page, find_obstacle
from newssitemap.rules import urls
from newssitemap.rules.dates import Moment, Window, is_earlier
from newssitemap.sitemap.entries import Listing

_KEEP_THE_ADDRESS = "Keep the old address, with a slug of its own, or redirect it to the new one."
_KEEP_THE_DATE = "Keep the date of first publication, and put the later one in updated."
_IF_WITHDRAWN = "If it is withdrawn, have its page say noindex; if not, ask explain why."

_Change = tuple[Finding, tuple[str, ...]]
"""With the story's addresses, the live one first."""


class Edition(NamedTuple):
    """A site as it is live, or as it is about to be deployed."""

    articles: Mapping[str, tuple[str, Listing]]
    """By URL, each with its file's name."""
    page: Callable[[str], Page | None]
    redirects: Callable[[str], bool]
    """Whether a rule for the host redirects this address."""


def deploy_faults(
    new: Edition, live: Edition, window: Window, target: str, allowed: Collection[str]
) -> Iterator[Finding]:
    """`target` is the source of a finding about what the new sitemap lacks.

    `allowed` has the addresses or paths of the stories that are changed on purpose.
    """
    changes = (*_moved_dates(new, live, window.now), *_lost_addresses(new, live, window, target))
    for fault, addresses in changes:
        if not any(_names(given, url) for given in allowed for url in addresses):
            allow = f"If it is meant, give --allow {shlex.quote(addresses[0])} for this deploy."
            yield replace(fault, fix=f"{fault.fix} {allow}", level="warning")


def _names(given: str, url: str) -> bool:
    """Whether an address, or a path from the host's root, names this story."""
    named = urls.resolve(url, given if urls.is_remote(given) else f"/{given.strip().lstrip('/')}")
    return bool(named and urls.same_address(named, url))


def _moved_dates(new: Edition, live: Edition, now: float) -> Iterator[_Change]:
    for name, listing in new.articles.values():
        if listing.published and (was := _other_live_date(listing, live, now)):
            message = f"{listing.url} is live with the date {was}, and now has {listing.published}"
            yield (
                new_finding("date-moved", message, _KEEP_THE_DATE, name, listing.line),
                (listing.url,),
            )


def _other_live_date(listing: Listing, live: Edition, now: float) -> Moment | None:
    assert listing.published
    if listing.url in live.articles:
        was = live.articles[listing.url][1].published
        return was if was and not _is_same_date(was, listing.published) else None
    # An old story is in no sitemap, so only its page can show that it is being dated anew.
    page = live.page(listing.url)
    obstacle = page and find_obstacle(page, now, listing.url)
    is_its_own = not obstacle or obstacle.kind == "noindex"
    was = _stated_date(page) if page and is_its_own else None
    return was if was and is_earlier(was, listing.published) else None


def _lost_addresses(new: Edition, live: Edition, window: Window, target: str) -> Iterator[_Change]:
    added = [placed for url, placed in new.articles.items() if url not in live.articles]
    by_story = {(each.title, each.instant): (name, each) for name, each in added if each.title}
    by_time = {
        each.instant: each for _, each in added if each.published and not each.published.alone
    }
    for url, (_, old) in live.articles.items():
        if url in new.articles or not old.published or old.has_expired(window):
            continue
        page = new.page(url)
        if (page and page.redirect) or new.redirects(url):
            continue
        if moved := by_story.get((old.title, old.instant)):
            name, same = moved
            message = f"{url} is now {same.url}, which Google News takes for a new story"
            yield (
                new_finding("url-changed", message, _KEEP_THE_ADDRESS, name, same.line),
                (url, same.url),
            )
        # One that is fresh only in some zones may just have expired.
        elif window.fresh_everywhere(old.published) and not (page and page.is_noindex(window.now)):
            message = f"{url} is live and still fresh, but is no longer listed"
            gone = new_finding("article-gone", message, _IF_WITHDRAWN, target)
            if retitled := by_time.get(old.instant):
                gone = replace(gone, fix=f"It may have become {retitled.url}. {_KEEP_THE_ADDRESS}")
            yield gone, (url,)


def _stated_date(page: Page) -> Moment | None:
    """As a build reads it, or as we marked it; else the first time that a lone story shows."""
    own = page.article(ours_too=True)
    tagged, graph = sources.tagged_date(sources.front_matter(page)), sources.open_graph(page).date
    for text in (own.published if own else "", tagged, graph, *page.linked_data.lost_dates[:1]):
        if text and (stated := sources.read_page_date(text, page)):
            return stated
    is_one_story = len(page.attributes("article", "id")) == 1
    times = page.attributes(":is(article, .md-content--post) time[datetime]", "datetime")
    shown = sources.read_page_date(times[0], page) if times and is_one_story else None
    # Material marks every time as UTC, so the zone of one that is only shown is not trusted.
    return shown and replace(shown, local=True)


def _is_same_date(one: Moment, other: Moment) -> bool:
    """To give a date alone its time is no move."""
    if one.alone or other.alone:
        return one.at.date() == other.at.date()
    return one.instant == other.instant

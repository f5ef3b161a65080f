"""What a deploy would do to the stories that are live."""

import shlex
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlsplit

from msgspec.structs import replace

from newssitemap.checks.editions import Edition, Known
from newssitemap.checks.last_build import LastBuild
from newssitemap.checks.markup import letters_of
from newssitemap.checks.page_dates import shown_date, stated_date
from newssitemap.errors import Unavailable
from newssitemap.findings import Finding, new_finding
from newssitemap.origins.folder import Folder
from newssitemap.pages.facts import Page
from newssitemap.report.rows import Row
from newssitemap.rules import urls
from newssitemap.rules.dates import Moment, Window, is_earlier, may_agree, read_w3c

_KEEP_THE_DATE = "Keep the date of first publication, and put the later one in updated."
_TO_TAKE_IT_DOWN = "To take a story down, keep its source and give it draft: true."


class Harm(NamedTuple):
    finding: Finding
    addresses: tuple[str, ...]
    """The story's, the live one first."""
    is_lasting: bool = True
    """Whether links break or a date moves, which the next deploy can't undo."""


class Comparison:
    """`target` names the new site. `has_archive` says whether all the live pages are on disk."""

    def __init__(
        self,
        new: Edition,
        live: Edition,
        build: LastBuild,
        window: Window,
        target: str,
        *,
        has_archive: bool,
    ) -> None:
        self._new, self._live, self._build = new, live, build
        self._window, self._target = window, target
        self._shows_pages = any(each.address for each in new.origins)
        self._has_archive = has_archive and self._shows_pages
        is_githubs = not all(each.hosts for each in new.origins)
        first = live.origins[0]
        self._hosts = () if is_githubs and isinstance(first, Folder) else first.hosts
        self.unread_pages: dict[str, Unavailable] = {}
        """For each live page that could not be compared, why."""

    def changes(self, allowed: Collection[str]) -> Iterator[Harm]:
        """`allowed` has the addresses or paths of the stories that are changed on purpose."""
        stories = {urls.identity(each.url): each for each in self._live_stories()}
        harms = [*self._redated(stories), *filter(None, map(self._harm_to, stories.values()))]
        harms.sort(key=lambda harm: harm.finding.code != "date-moved")
        for harm in (*self._moved_site(), *harms):
            if not any(self._names(given, url) for given in allowed for url in harm.addresses):
                flag = f"--allow {shlex.quote(harm.addresses[0])}"
                fix = f"{harm.finding.fix} If it is meant, give {flag} for this deploy."
                yield harm._replace(finding=replace(harm.finding, fix=fix, level="warning"))

    def _live_stories(self) -> Iterator[Known]:
        """Those of its sitemap; and of an archive, those whose pages the deploy would change."""
        new, live = self._new, self._live
        for each in live.articles.values():
            if self._is_fresh(each) or new.entry(new.counterpart(each.url, live)):
                yield each
        homes = new.site_urls or [new.home]
        for url in live.pages_unlike(new) if self._has_archive else ():
            if any(urls.covers(home, new.counterpart(url, live)) for home in homes):
                try:
                    yield from filter(None, [live.story_at(url)])
                except Unavailable as error:
                    self.unread_pages[url] = error

    def _is_fresh(self, story: Known) -> bool:
        """An entry whose date can't be read may be."""
        return bool(story.file) and not (story.date and self._window.expired_everywhere(story.date))

    def _moved_site(self) -> Iterator[Harm]:
        new, live = self._new, self._live
        if not new.has_moved_from(live):
            return
        addresses = [each.url for each in live.articles.values() if self._is_fresh(each)]
        addresses += [live.home] if self._has_archive and not addresses else []
        if not all(new.redirect_target(url, self._hosts) for url in addresses):
            message = f"the whole site moves from {live.home} to {new.home}, so each story is new"
            fix = "Correct the site's address, or have the old host redirect to the new one."
            finding = new_finding("url-changed", message, fix, self._target)
            yield Harm(finding, (live.home, new.home))

    def _redated(self, known: Collection[str]) -> Iterator[Harm]:
        """An old story is in no sitemap, so only its live page shows that it is dated anew."""
        for story in self._new.articles.values():
            url = self._live.counterpart(story.url, self._new)
            if not story.date or urls.identity(url) in known:
                continue
            try:
                page = self._live.page(url)
                was = _date_shown_by(page, story.url) if page else None
            except Unavailable as error:
                self.unread_pages[url] = error
            else:
                if was and is_earlier(was, story.date):
                    yield self._date_moved(url, was, story)

    def _harm_to(self, old: Known) -> Harm | None:
        new, url = self._new, self._new.counterpart(old.url, self._live)
        entry, page = new.entry(url), None if new.entry(url) else new.page_if_readable(url)
        target = None if entry else new.redirect_target(url, self._hosts)
        is_there = entry or (page and not page.redirect)
        row = self._row_of(old, url, is_there=bool(is_there))
        if row and row.decision.status == "draft" and not entry:
            return None  # it was pulled on purpose
        if target and not urls.same_site(target, url):
            return None  # another site's date is not ours to read
        if target:
            is_a_merger = self._live.page_if_readable(target) or self._live.entry(target)
            is_excused = is_a_merger and not self._led_here(target)
            return None if is_excused else self._if_redated(old, target)
        if is_there and (moved := self._if_redated(old, url)):
            return moved
        if entry or (is_there and not self._is_fresh(old)):
            return None
        if namesake := self._namesake_of(old):
            return self._url_changed(old, url, namesake)
        may_have_expired = old.date and not self._window.fresh_everywhere(old.date)
        if page and is_there and (may_have_expired or page.is_noindex(self._window.now)):
            return None
        if may_have_expired and not self._shows_pages:
            return None
        return self._gone(old, url, row, has_page=bool(is_there))

    def _led_here(self, url: str) -> bool:
        """Whether the live site has a redirect at this address, as when a story moves back."""
        return bool((page := self._live.page_if_readable(url)) and page.redirect)

    def _row_of(self, old: Known, url: str, *, is_there: bool) -> Row | None:
        """By its address; else by its headline, and for a draft by its date too."""
        if (row := self._build.row_at(url)) or is_there:
            return row
        titles = set(map(letters_of, old.titles))
        rows = self._build.rows_without_a_page(
            lambda row: not titles.isdisjoint(map(letters_of, row.titles))
        )
        same_date = (row for row in rows if _is_same_date(old.date, read_w3c(row.date or "")))
        held = (row for row in rows if row.decision.status != "draft" and not row.url)
        return next(same_date, None) or next(held, None)

    def _if_redated(self, old: Known, url: str) -> Harm | None:
        story, row = self._new.story_at(url), self._build.row_at(url)
        if not (old.file or (story and story.file)) and self._build.takes_for_no_story(url):
            return None
        if not story and row and row.date:
            story = Known(url, read_w3c(row.date), row.titles)
        if not (story and story.date and old.date) or _is_same_date(old.date, story.date):
            return None
        is_still_to_come = not old.file and old.date.instant > self._window.now
        return None if is_still_to_come else self._date_moved(old.url, old.date, story)

    def _date_moved(self, live_url: str, was: Moment, story: Known) -> Harm:
        is_there = urls.key_of(live_url) == urls.key_of(story.url)
        now = "has" if is_there else f"leads to {story.url}, which has"
        message = f"{live_url} is live with the date {was}, and now {now} {story.date}"
        file = story.file or self._target
        finding = new_finding("date-moved", message, _KEEP_THE_DATE, file, story.line)
        return Harm(finding, (live_url, story.url))

    @cached_property
    def _added(self) -> dict[str, list[Known]]:
        """The stories at addresses that are not live, by headline."""
        new, live, added = self._new, self._live, defaultdict[str, list[Known]](list)
        addresses = [each.url for each in new.articles.values()]
        addresses += new.pages_unlike(live) if self._has_archive else ()
        for url in dict.fromkeys(addresses):
            was = live.counterpart(url, new)
            is_live = live.entry(was) or (not new.entry(url) and live.page_if_readable(was))
            with suppress(Unavailable):
                if not is_live and (story := new.story_at(url)):
                    added[letters_of("".join(story.titles[:1]))].append(story)
        return added

    def _namesake_of(self, old: Known) -> Known | None:
        title = letters_of("".join(old.titles[:1]))
        for story in self._added.get(title, ()) if title else ():
            if not (old.date and story.date) or _is_same_date(old.date, story.date):
                return story
        return None

    def _url_changed(self, old: Known, url: str, moved: Known) -> Harm:
        message = f"{old.url} is now {moved.url}, which Google News takes for a new story"
        file = moved.file or self._target
        finding = new_finding("url-changed", message, _how_to_redirect(url), file, moved.line)
        return Harm(finding, (old.url, moved.url))

    def _gone(self, old: Known, url: str, row: Row | None, *, has_page: bool) -> Harm:
        fate = "is no longer listed" if has_page else "would be gone"
        message, fix = f"{old.url} is live, but {fate}", _TO_TAKE_IT_DOWN
        added = (story for stories in self._added.values() for story in stories)
        is_timed = old.date and not old.date.alone
        retitled = (e for e in added if e.date and old.date and e.date.instant == old.date.instant)
        if row and (cause := _cause(row)):
            message, fix = f"{message}: {cause}", f"Mend that in {row.source}. {fix}"
        elif is_timed and (story := next(retitled, None)):
            fix = f"It may have become {story.url}. {_how_to_redirect(url)}"
        finding = new_finding("article-gone", message, fix, self._target)
        return Harm(finding, (old.url,), is_lasting=not has_page)

    def _names(self, given: str, url: str) -> bool:
        """Whether an address, or a path from the host's root or the site's, names this story."""
        homes = [urls.root_of(url), *self._new.site_urls]
        named = (urls.join(home, given.strip()) for home in homes)
        return any(each and urls.same_address(each, url) for each in named)


def _cause(row: Row) -> str:
    decision = row.decision
    if decision.is_held and decision.due and row.date:
        return f"its date is now {row.date}, so the embargo holds it back"
    if decision.findings:
        return decision.findings[0].message
    return decision.reason.cause if decision.reason else ""


def _how_to_redirect(url: str) -> str:
    line = f"moved_from: {urlsplit(url).path}"
    return f'Keep the old address, or add the line "{line}" to its front matter for a redirect.'


def _date_shown_by(page: Page, new_url: str) -> Moment | None:
    """Raises `Unavailable` for an answer that does not show whether the story has a date."""
    if page.redirect:
        raise Unavailable(f"redirects to {page.redirect}")
    if page.canonical and urls.key_of(page.canonical) not in map(urls.key_of, (page.url, new_url)):
        return None  # some hosts answer a missing address with another page
    if date := stated_date(page) or shown_date(page):
        return date
    if page.is_cut_short:
        raise Unavailable("is empty or cut short")
    return None


def _is_same_date(live: Moment | None, new: Moment | None) -> bool:
    """To give a date its time, or a time its zone, is no move."""
    if not (live and new):
        return False
    if live.alone or new.alone:
        return live.at.date() == new.at.date()
    return may_agree(live, new) if live.local or new.local else live.instant == new.instant

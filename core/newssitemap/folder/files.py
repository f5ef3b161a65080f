"""Reading a built folder: its files, its feeds, then its pages. Nothing outside it is read."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter
from pathlib import Path
from zoneinfo import ZoneInfo

from newssitemap import disk
from newssitemap.findings import Finding, new_finding
from newssitemap.folder import addresses
from newssitemap.folder.addresses import NOWHERE, PageFinder
from newssitemap.folder.feed_items import Feeds, links_in, match_items
from newssitemap.folder.feeds import Feed, Unreadable, read_feed
from newssitemap.folder.selectors import Selectors, in_language
from newssitemap.folder.stated import PageNotes, take_notes
from newssitemap.frontmatter.lookup import Lookup
from newssitemap.pages.facts import Page
from newssitemap.rules.dates import DateStyle
from newssitemap.rules.text import plain_text
from newssitemap.rules.urls import page_key
from newssitemap.settings.model import Settings, as_list
from newssitemap.sites import Filters

Progress = Callable[[Iterable[str], int], Iterable[str]]


class BuiltFolder:
    """Making one reads it, and raises `OSError` if the folder itself can't be read.

    A file that the settings exclude may be another site's, so it has no say in what we conclude.
    """

    def __init__(self, root: Path, settings: Settings, progress: Progress) -> None:
        self.root, self._filters = root, Filters(settings)
        zone = ZoneInfo(settings.timezone) if settings.timezone else None
        self.style = in_language(DateStyle(zone, settings.date_format), settings.language or "")
        self.dates_from = as_list(settings.dates_from)
        self.findings: list[Finding] = []
        found = dict(_find_files(root))
        self.files = list(found)
        self.problems = {path: problem for path, problem in found.items() if problem}
        """For each file that can't be read, why."""

        feeds = self._read_feeds(self._readable()) if "feed" in self.dates_from else {}
        paths = [path for path in self._readable() if _is_page(path) and path not in feeds]
        self.with_a_say = dict.fromkeys(filter(self._has_a_say, paths))
        """The paths of those pages, in order."""
        known_urls = self._find_address(settings.site_url or "", links_in(feeds))
        finder = PageFinder(paths)
        matched = match_items(feeds, known_urls, finder, self.style)
        named = {path: each for path, each in matched.pages.items() if path in self.with_a_say}
        self.feeds = Feeds(named, matched.lists)
        self.feed_title = next((plain_text(feed.title) for feed in feeds.values()), "")
        feeds.clear()  # a large site's items take much memory

        selectors = Selectors(settings.selectors, Lookup(settings), self.style)
        self.pages: list[PageNotes] = []
        for path in progress(paths, len(paths)):
            try:
                data = disk.read(f"{root}/{path}", Page.MAX_BYTES)
            except OSError as error:
                self.problems[path] = _cannot_be_read(error)
            else:
                self.pages.append(take_notes(data, path, known_urls[0], finder, selectors))
        found_by = {key for page in self.pages for key in page.selected.found_by}
        self.findings += selectors.faults(found_by)

    def _readable(self) -> list[str]:
        return [path for path in self.files if path not in self.problems]

    def _find_address(self, given: str, feed_links: Sequence[str]) -> list[str]:
        """Sets `url`, which the pages were built for, and returns each address of the site."""
        readable = self._readable()
        self.url = addresses.find_site_url(self.root, list(self.with_a_say), feed_links, readable)
        self.findings += addresses.local_address(self.url, given)
        return [f"{each.rstrip('/')}/" for each in (self.url, given) if each] or [NOWHERE]

    def _has_a_say(self, path: str) -> bool:
        """A site that lists one section alone is still known by its home page."""
        if not page_key(path):
            return not self._filters.is_named_in_exclude(path)
        return not self._filters.excluding_path(path)

    def _read_feeds(self, paths: Iterable[str]) -> dict[str, Feed]:
        """Also those outside `include`, since a section's stories are often in the site's feed."""
        feeds = {}
        for path in paths:
            if self._filters.is_named_in_exclude(path):
                continue
            try:
                if feed := read_feed(f"{self.root}/{path}"):
                    feeds[path] = feed
            except Unreadable as error:
                self._pass_over_feed(path, str(error))
            except OSError as error:
                if path.endswith((".xml", ".rss", ".atom")):
                    self._pass_over_feed(path, _cannot_be_read(error))
        self.findings += (
            _broken_feed(path, *feed.fault) for path, feed in feeds.items() if feed.fault
        )
        return feeds

    def _pass_over_feed(self, path: str, problem: str) -> None:
        self.problems[path] = problem
        if self._filters.excluding_path(path):  # its own row is `excluded`, and so has no finding
            self.findings.append(passed_over(path, problem))


def passed_over(path: str, problem: str) -> Finding:
    fix = "If no story depends on it, name it in the setting exclude."
    return new_finding("unreadable-page", f"{problem}, so it was passed over", fix, path)


def _broken_feed(path: str, error: str, line: int) -> Finding:
    message = f"this feed is not well-formed ({error}), so only its links and dates were used"
    fix = "Have its template escape each value. Until then, stories after that line may be missing."
    return new_finding("broken-markup", message, fix, path, line)


def _is_page(path: str) -> bool:
    return path.lower().endswith((".html", ".htm"))


def _find_files(root: Path) -> Iterator[tuple[str, str | None]]:
    """Each file's path, shallow ones first. A page or folder that can't be read comes with why."""
    real_root = os.path.realpath(root)
    folders = [""]
    for folder in folders:
        try:
            with os.scandir(f"{root}/{folder}") as listing:
                entries = sorted(listing, key=attrgetter("name"))
        except OSError as error:
            if not folder:
                raise
            yield folder, _cannot_be_read(error)
            continue
        for entry in (entry for entry in entries if not entry.name.startswith(".")):
            path = folder + entry.name
            if entry.is_dir(follow_symlinks=False):
                folders.append(f"{path}/")
            elif entry.is_symlink() and not Path(os.path.realpath(entry)).is_relative_to(real_root):
                if _is_page(path) or os.path.isdir(entry):
                    yield path, "it is a symbolic link that leaves the folder"
            elif entry.is_file(follow_symlinks=False) or os.path.isfile(entry):
                is_too_large = _is_page(path) and entry.stat().st_size > Page.MAX_BYTES
                yield path, f"it is over {Page.MAX_BYTES // 2**20} MB" if is_too_large else None
            elif _is_page(path):
                yield path, "it is no file, or a symbolic link that leads to none"


def _cannot_be_read(error: OSError) -> str:
    return f"it can't be read ({error.strerror})"

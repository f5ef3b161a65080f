"""A built folder as the core's sites: its feeds are read, then its pages, and then judged."""

import html
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from urllib.parse import unquote
from zoneinfo import ZoneInfo

from newssitemap import disk
from newssitemap.findings import Finding, new_finding
from newssitemap.folder import addresses
from newssitemap.folder.addresses import NOWHERE, PageFinder, commonest
from newssitemap.folder.dating import ADD_A_DATE, Dating, Evidence, Notices, date_of
from newssitemap.folder.feed_items import Feeds, links_in, match_items
from newssitemap.folder.feeds import Feed, Unreadable, read_feed
from newssitemap.folder.files import cannot_be_read, find_files, is_page
from newssitemap.folder.records import BuiltArticle, passed_over, unreadable
from newssitemap.folder.selectors import Selectors, in_language
from newssitemap.folder.sources import PageFacts, Stated, choose, read_facts
from newssitemap.folder.titles import Names
from newssitemap.frontmatter.lookup import Lookup
from newssitemap.pages.facts import Page
from newssitemap.records import Article, FolderSite
from newssitemap.rules.dates import DateStyle, instant_of
from newssitemap.rules.text import plain_text
from newssitemap.rules.urls import page_key
from newssitemap.settings.model import Settings, as_list
from newssitemap.sites import Filters

Progress = Callable[[Iterable[str], int], Iterable[str]]

_MOST_FOLDERS_SHOWN = 5
_SOURCES = {"page": "the page", "feed": "a feed", "path": "its path"}
_FLAGS = {
    "site_url": "--site-url",
    "publication_name": "--publication-name",
    "language": "--language",
}


def describe_folder(
    root: Path, options: Mapping[str, object], settings: Settings, progress: Progress
) -> list[FolderSite]:
    """A site for each name that the pages go by, the usual one first. Raises `OSError`.

    `options` are the settings as typed.
    """
    folder = _Folder(root, settings, progress)
    speaking = [page for page in folder.pages if page.path in folder.speakers]
    evidence = Evidence(speaking, folder.feeds, folder.dates_from)
    datings = [date_of(page, evidence) for page in folder.pages]
    heard = [
        each
        for page, each in zip(folder.pages, datings, strict=True)
        if page.path in folder.speakers
    ]
    notices = Notices(evidence, heard)

    speaking = [page for page in speaking if not page.is_redirect]
    stories = [page for page in speaking if date_of(page, evidence, with_tags=False).source]
    names = Names(speaking, stories or speaking, folder.feed_title, settings.publication_name)
    homes = [page for page in speaking if not evidence.depth(page)]
    site_wide_keywords = {"", *(page.keywords for page in homes)}
    by_name: dict[str, list[Article]] = defaultdict(list)
    by_name[names.usual] = [unreadable(*each) for each in folder.problems.items()]
    for page, dating in zip(folder.pages, datings, strict=True):
        keywords = "" if page.keywords in site_wide_keywords else page.keywords
        by_name[names.of(page)].append(folder.article(page, dating, names, keywords, notices))

    dating_fix = _dating_fix(
        page for page in speaking if page.date_selector and not evidence.is_no_story(page)
    )
    home_language = commonest(page.language for page in homes if not page.key)
    return [
        FolderSite(
            output=root,
            url=folder.url,
            name=html.escape(name, quote=False),
            language=home_language or commonest(page.language for page in speaking),
            articles=articles,
            options=options,
            host_names=_FLAGS,
            dating_fix=dating_fix,
            address_fix="" if folder.url else addresses.address_fix(root, list(folder.speakers)),
            findings=folder.findings,
            summary=partial(_summary, datings),
            may_repeat_stories=True,
            files=folder.files,
            has_articles=any(each.source for each in heard),
        )
        for name, articles in by_name.items()
    ]


class _Folder:
    """What a built folder holds. An excluded file may be another site's, so it has no say."""

    def __init__(self, root: Path, settings: Settings, progress: Progress) -> None:
        self._root, self._filters = root, Filters(settings)
        zone = ZoneInfo(settings.timezone) if settings.timezone else None
        self._style = in_language(DateStyle(zone, settings.date_format), settings.language or "")
        self.dates_from = as_list(settings.dates_from)
        self.findings: list[Finding] = []
        files = dict(find_files(root))
        self.files = list(files)
        self.problems = {path: problem for path, problem in files.items() if problem}
        """Why each file that can't be read can't."""
        readable = [path for path in files if path not in self.problems]
        feeds = self._read_feeds(readable) if "feed" in self.dates_from else {}
        paths = [
            path
            for path in readable
            if is_page(path) and not (path in feeds or path in self.problems)
        ]
        self.speakers = dict.fromkeys(filter(self._has_a_say, paths))

        given = settings.site_url or ""
        self.url = addresses.find_site_url(root, list(self.speakers), links_in(feeds), readable)
        self.findings += addresses.local_address(self.url, given)
        if "CNAME" in readable and not given:
            self.findings += addresses.other_address(root, self.url)
        known_urls = [f"{each.rstrip('/')}/" for each in (self.url, given) if each] or [NOWHERE]
        finder = PageFinder(paths)
        matched = match_items(feeds, known_urls, finder, self._style)
        self.feeds = Feeds(
            {path: each for path, each in matched.pages.items() if path in self.speakers},
            matched.lists,
        )
        self.feed_title = next((plain_text(feed.title) for feed in feeds.values()), "")
        feeds.clear()  # a large site's items take much memory

        selectors = Selectors(settings.selectors, Lookup(settings), self._style)
        self.pages: list[PageFacts] = []
        for path in progress(paths, len(paths)):
            try:
                self.pages.append(
                    read_facts(
                        disk.read(f"{root}/{path}", Page.MAX_BYTES),
                        path,
                        known_urls[0],
                        finder,
                        selectors,
                    )
                )
            except OSError as error:
                self.problems[path] = cannot_be_read(error)
        self.findings += selectors.faults(
            {key for page in self.pages for key in page.selected.found_by}
        )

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
                if feed := read_feed(f"{self._root}/{path}"):
                    feeds[path] = feed
            except Unreadable as error:
                self._pass_over_feed(path, str(error))
            except OSError as error:
                if path.endswith((".xml", ".rss", ".atom")):
                    self._pass_over_feed(path, cannot_be_read(error))
        self.findings += (
            _broken_feed(path, *feed.fault) for path, feed in feeds.items() if feed.fault
        )
        return feeds

    def _pass_over_feed(self, path: str, problem: str) -> None:
        self.problems[path] = problem
        if self._filters.excluding_path(path):  # its own row is `excluded`, and so has no finding
            self.findings.append(passed_over(path, problem))

    def article(
        self, page: PageFacts, dating: Dating, names: Names, keywords: str, notices: Notices
    ) -> Article:
        in_feed, style = self.feeds.pages.get(page.path), in_language(self._style, page.language)
        json_ld, open_graph, *weaker = page.sources
        values = choose(
            [
                json_ld,
                open_graph,
                Stated(keywords=keywords),
                *weaker,
                in_feed.stated if in_feed else Stated(),
            ]
        )
        # Hugo gives a scheduled story the day that it was written as the time of its last change.
        updated = str(values.get("updated", ""))
        if updated and instant_of(updated, style) < instant_of(dating.date, style) < math.inf:
            del values["updated"]
        headline = names.headline(page, in_feed.stated.title if in_feed else "")
        values |= {
            "date": dating.date,
            "title": html.escape(headline, quote=False),
            **page.selected.fields,
        }
        meta = {**page.selected.keys, **page.front_matter}
        if "page" not in self.dates_from:
            meta = {key: value for key, value in meta.items() if key not in ("date", "news_date")}
        is_served = in_feed and addresses.is_served_at(in_feed.url, page.path)
        return BuiltArticle(
            source=page.path,
            url=page.url
            or (in_feed.url if in_feed and is_served else addresses.usual_url(page.path)),
            page=page.path,
            meta={**meta, "password": True} if page.is_locked and dating.source else meta,
            language=page.language or None,
            host_status="undated" if dating.date and not dating.source else None,
            dated_by=dating.row.words if dating.row and dating.source else "",
            root=self._root,
            facts=page,
            values=values,
            dating=dating,
            style=style,
            notices=notices,
        )


def _broken_feed(path: str, error: str, line: int) -> Finding:
    message = f"this feed is not well-formed ({error}), so only its links and dates were used"
    fix = "Have its template escape each value. Until then, stories after that line may be missing."
    return new_finding("broken-markup", message, fix, path, line)


def _dating_fix(pages: Iterable[PageFacts]) -> str:
    if selector := commonest(page.date_selector for page in pages):
        line = f'selectors.date = "{selector}"'
        return f"To read the one date that each page shows, begin newssitemap.toml with {line}."
    return (
        "Name the element that shows a story's date in the setting selectors, or have the template "
        f"print {ADD_A_DATE} or article:published_time with each story's own date."
    )


def _summary(datings: Sequence[Dating], listed: Sequence[Article]) -> Iterator[str]:
    """What was taken for articles and why, so that a wrong guess shows on the first run."""
    sources = Counter(dating.source for dating in datings if dating.source)
    how = ", ".join(
        f"{count:,} dated by {_SOURCES[source]}" for source, count in sources.most_common()
    )
    yield f"Articles: {sources.total():,} of {len(datings):,} pages{f' ({how})' if how else ''}"
    urls = (addresses.usual_url(article.source).rstrip("/").partition("/") for article in listed)
    folders = Counter(f"{unquote(first)}/" if rest else "the top folder" for first, _, rest in urls)
    shown = [f"{count:,} in {folder}" for folder, count in folders.most_common(_MOST_FOLDERS_SHOWN)]
    if shown:
        yield f"Fresh: {', '.join(shown)}{', and others' * (len(folders) > len(shown))}"

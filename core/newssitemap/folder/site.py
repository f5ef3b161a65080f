"""A built folder as the core's sites: its feeds are read, then its pages, and then judged."""

import html
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from newssitemap import Article, Site, plain_text
from newssitemap.folder import addresses, titles
from newssitemap.folder.dating import Dater, Dating
from newssitemap.folder.feed_items import InFeed, instant_of, match_items
from newssitemap.folder.feeds import Feed, Unreadable, read_feed
from newssitemap.folder.files import cannot_be_read, find_files, is_page
from newssitemap.folder.records import BuiltArticle, unreadable
from newssitemap.folder.site_url import NOWHERE, address_fix, find_site_url, local_address
from newssitemap.folder.sources import PageFacts, choose, read_facts
from newssitemap.records import FolderSite

_MOST_FOLDERS_SHOWN = 5
_FLAGS = {
    "site_url": "--site-url",
    "publication_name": "--publication-name",
    "language": "--language",
}
_DATING_FIX = (
    'Add <meta property="article:published_time" content="2026-03-10T09:30:00+01:00">, with '
    "each article's own date, to the head of its template; or have the site write a feed."
)


def describe_folder(
    root: Path,
    options: Mapping[str, object],
    *,
    dates_from: Collection[str],
    has_a_say: Callable[[str], bool],
    progress: Callable[[Iterable[str], int], Iterable[str]],
) -> list[Site]:
    """A site for each name that the pages go by, the usual one first. Raises `OSError`.

    `has_a_say` is false for a file that the settings exclude, which may be another site's.
    """
    files = dict(find_files(root))
    problems = {path: problem for path, problem in files.items() if problem}
    readable = [path for path in files if path not in problems]
    feeds = _read_feeds(root, readable if "feed" in dates_from else (), problems)
    paths = [path for path in readable if is_page(path) and not (path in feeds or path in problems)]
    speakers = list(filter(has_a_say, paths))

    url, given = find_site_url(root, speakers, feeds, readable), str(options.get("site_url") or "")
    known_urls = [f"{each.rstrip('/')}/" for each in (url, given) if each] or [NOWHERE]
    finder = addresses.PageFinder(paths)
    in_feeds = match_items(feeds, known_urls, finder)
    feed = next((each for path, each in feeds.items() if has_a_say(path)), Feed("", "", []))
    feeds.clear()  # a large site's items take much memory
    pages = []
    for path in progress(paths, len(paths)):
        try:
            pages.append(read_facts((root / path).read_bytes(), path, known_urls[0], finder))
        except OSError as error:
            problems[path] = cannot_be_read(error)

    speaking = [page for page in pages if has_a_say(page.path) and not page.is_redirect]
    names = titles.Names(speaking, plain_text(feed.title), options.get("publication_name"))
    dater = Dater(speaking, in_feeds, dates_from)
    by_name: dict[str, list[Article]] = defaultdict(list)
    by_name[names.usual] = [unreadable(*each) for each in problems.items()]
    datings = []
    for page in pages:
        in_feed, dating = in_feeds.pages.get(page.path), dater.date(page)
        datings.append(dating)
        headline = names.headline(page, in_feed.stated.title if in_feed else "")
        meta = page.front_matter if "page" in dates_from else _undated(page.front_matter)
        by_name[names.of(page)].append(_article(root, page, meta, in_feed, dating, headline))

    home_language = titles.commonest(page.language for page in speaking if not page.key)
    return [
        FolderSite(
            output=root,
            url=url,
            name=html.escape(name, quote=False),
            language=home_language or titles.commonest(page.language for page in speaking),
            articles=articles,
            options=options,
            host_names=_FLAGS,
            dating_fix=_DATING_FIX,
            address_fix="" if url else address_fix(root, speakers),
            findings=local_address(url, given),
            summary=partial(_summary, datings),
            may_repeat_stories=True,
        )
        for name, articles in by_name.items()
    ]


def _read_feeds(root: Path, paths: Iterable[str], problems: dict[str, str]) -> dict[str, Feed]:
    """Adds those that can't be read to `problems`."""
    feeds = {}
    for path in paths:
        try:
            if feed := read_feed(f"{root}/{path}"):
                feeds[path] = feed
        except Unreadable as error:
            problems[path] = str(error)
        except OSError as error:
            if path.endswith((".xml", ".rss", ".atom")):
                problems[path] = cannot_be_read(error)
    return feeds


def _undated(front_matter: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in front_matter.items() if key not in ("date", "news_date")}


def _article(
    root: Path,
    page: PageFacts,
    meta: Mapping[str, object],
    in_feed: InFeed | None,
    dating: Dating,
    headline: str,
) -> Article:
    values = choose([*page.sources, *([in_feed.stated] if in_feed else [])])
    # Hugo gives a scheduled story the day that it was written as the time of its last change.
    if instant_of(str(values.get("updated"))) < instant_of(dating.date) < math.inf:
        del values["updated"]
    return BuiltArticle(
        source=page.path,
        url=page.url or (in_feed.url if in_feed else addresses.usual_url(page.path)),
        page=page.path,
        meta={**meta, "password": True} if page.is_locked and dating.source else meta,
        language=page.language or None,
        host_status="undated" if dating.date and not dating.source else None,
        root=root,
        values=values | {"date": dating.date, "title": html.escape(headline, quote=False)},
        dating=dating,
        translations=page.translations,
    )


def _summary(datings: Sequence[Dating], listed: Sequence[Article]) -> Iterator[str]:
    """What was taken for articles and why, so that a wrong guess shows on the first run."""
    sources = Counter(dating.source for dating in datings if dating.source)
    how = ", ".join(f"{count:,} dated by {source}" for source, count in sources.most_common())
    yield f"Articles: {sources.total():,} of {len(datings):,} pages{f' ({how})' if how else ''}"
    urls = (addresses.usual_url(article.source).rstrip("/").partition("/") for article in listed)
    folders = Counter(f"{unquote(first)}/" if rest else "the top folder" for first, _, rest in urls)
    shown = [f"{count:,} in {folder}" for folder, count in folders.most_common(_MOST_FOLDERS_SHOWN)]
    if shown:
        yield f"Fresh: {', '.join(shown)}{', and others' * (len(folders) > len(shown))}"

"""A built folder as the core's sites."""

import html
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from msgspec.structs import replace

from newssitemap.folder import addresses
from newssitemap.folder.addresses import NOWHERE, commonest
from newssitemap.folder.dating import ADD_A_DATE, Evidence, Notices, date_of
from newssitemap.folder.files import Progress, read_folder
from newssitemap.folder.records import built_article, unreadable
from newssitemap.folder.stated import PageNotes
from newssitemap.folder.titles import Names
from newssitemap.records import Article, Site
from newssitemap.rules.dates import Window, instant_of
from newssitemap.rules.urls import key_of
from newssitemap.settings.model import Settings

_FLAGS = {
    "site_url": "--site-url",
    "publication_name": "--publication-name",
    "language": "--language",
}


def describe_folder(
    root: Path, options: Mapping[str, object], settings: Settings, now: float, progress: Progress
) -> tuple[list[Site], bool]:
    """A site for each name that the pages go by, the usual one first; and whether any page is
    an article. `options` are the settings as typed. Raises `OSError`.
    """
    window = Window(now, settings.max_age_hours)
    folder = read_folder(root, settings, window, progress)
    heard = [page for page in folder.pages if page.path in folder.with_a_say]
    evidence = Evidence(heard, folder.feeds, folder.dates_from)
    datings = {page.path: date_of(page, evidence) for page in folder.pages}
    notices = Notices(evidence, [datings[page.path] for page in heard])
    has_articles = any(datings[page.path].source for page in heard)

    heard = [page for page in heard if not page.is_redirect]
    # Without the tags, so that adding one to a page can't rename the publication.
    stories = [page for page in heard if date_of(page, evidence, with_tags=False).source]
    names = Names(heard, stories or heard, folder.feed_title, settings.publication_name)
    homes = [page for page in heard if not evidence.depth(page)]
    sites_keywords = {page.keywords for page in homes}
    by_name: dict[str, list[Article]] = defaultdict(list)
    by_name[names.usual] = [unreadable(*each) for each in folder.problems.items()]
    for page in folder.pages:
        article = built_article(page, datings[page.path], folder, names, sites_keywords, notices)
        by_name[names.of(page)].append(article)

    undated = (page for page in heard if page.date_selector and not evidence.is_no_story(page))
    home_language = commonest(page.language for page in homes if not page.key)
    address_fix = "" if folder.url else addresses.address_fix(root, list(folder.with_a_say))
    site_url = settings.site_url or folder.url
    # Wire copy rightly names another site, but under another path.
    links = {
        page.path: page.canonical
        for page in heard
        if page.canonical and not page.canonical.startswith((site_url, NOWHERE))
        if key_of(page.canonical).endswith(page.key)
        if not page.key or window.holds(instant_of(datings[page.path].date, folder.style))
    }
    usual = Site(
        output=root,
        url=folder.url,
        name="",
        language=home_language or commonest(page.language for page in heard),
        articles=(),
        options=options,
        content=root,
        wording=_FLAGS | {"dating_fix": _dating_fix(undated), "address_fix": address_fix},
        findings=[*folder.findings, *addresses.other_address(links, site_url)],
    )
    sites = [
        replace(usual, name=html.escape(name, quote=False), articles=articles)
        for name, articles in by_name.items()
    ]
    return sites, has_articles


def _dating_fix(pages: Iterable[PageNotes]) -> str:
    if selector := commonest(page.date_selector for page in pages):
        line = f'selectors.date = "{selector}"'
        return f"To read the one date that each page shows, begin newssitemap.toml with {line}."
    return (
        "Name the element that shows a story's date in the setting selectors, or have the template "
        f"print {ADD_A_DATE} or article:published_time with each story's own date."
    )

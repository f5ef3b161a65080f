"""A built folder as the core's sites."""

import html
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from newssitemap.folder import addresses
from newssitemap.folder.addresses import NOWHERE, commonest
from newssitemap.folder.dating import Evidence, Notices, date_of
from newssitemap.folder.files import Progress, read_folder
from newssitemap.folder.records import built_article, unreadable
from newssitemap.folder.selectors import in_their_order
from newssitemap.folder.stated import PageNotes
from newssitemap.folder.suggestion import dating_fix
from newssitemap.folder.titles import Names
from newssitemap.frontmatter.keys import CANONICAL_KEYS, normal_key
from newssitemap.records import Article, Site
from newssitemap.rules.dates import Window, instant_of
from newssitemap.rules.urls import folder_url, key_of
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
    ordered = in_their_order(
        (datings[page.path].date for page in heard if not page.tagged_date), folder.style
    )
    datings = {path: replace(each, date=ordered(each.date)) for path, each in datings.items()}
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

    may_be_stories = [page for page in heard if not (has_articles or evidence.is_no_story(page))]
    home_language = commonest(page.language for page in homes if not page.key)
    address_fix = "" if folder.url else addresses.address_fix(root, list(folder.with_a_say))
    site_url = folder_url(settings.site_url or folder.url) or ""
    elsewhere = (page for page in heard if not page.canonical.startswith(site_url))
    links = {
        page.path: link
        for page in elsewhere
        if (link := _own_canonical_link(page, folder.url))
        and (not page.key or window.holds(instant_of(datings[page.path].date, folder.style)))
    }
    usual = Site(
        output=root,
        url=folder.url,
        name="",
        language=home_language or commonest(page.language for page in heard),
        articles=(),
        options=options,
        content=root,
        wording=_FLAGS
        | {"dating_fix": dating_fix(folder, may_be_stories), "address_fix": address_fix},
        findings=[*folder.findings, *addresses.other_address(links, site_url)],
    )
    sites = [
        replace(usual, name=html.escape(name, quote=False), articles=articles)
        for name, articles in by_name.items()
    ]
    return sites, has_articles


def _own_canonical_link(page: PageNotes, built_for: str) -> str:
    """Empty for a page that its link keeps out of the sitemap, as wire copy's does."""
    link = page.canonical or page.misplaced_canonical
    is_wire_copy = not set(map(normal_key, page.front_matter)).isdisjoint(CANONICAL_KEYS)
    is_listed = page.misplaced_canonical or (built_for and link.startswith(built_for))
    is_own = not page.key or (is_listed and not is_wire_copy and key_of(link).endswith(page.key))
    return link if is_own and not link.startswith(NOWHERE) else ""

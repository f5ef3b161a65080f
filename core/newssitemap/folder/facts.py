"""What is kept of each page, so that memory does not grow with the pages' size."""

import msgspec

from newssitemap import Page, page_key, plain_text
from newssitemap.folder import addresses, sources
from newssitemap.folder.addresses import PageFinder
from newssitemap.folder.sources import Stated, first_content

_LONGEST_TITLE_KEPT = 2000
_MOST_HEADINGS = 5  # of each level; a headline is among the first


class PageFacts(msgspec.Struct, frozen=True, kw_only=True, gc=False):
    path: str
    key: str
    url: str | None
    """Below the site's address, where the page states its own."""
    language: str
    front_matter: dict[str, object]
    sources: list[Stated]
    """The strongest first."""
    title: str
    headings: list[str]
    subheadings: list[str]
    site_name: str
    """Its `og:site_name`."""
    publisher: str
    kind: str
    """Its `og:type`."""
    has_article: bool
    is_locked: bool
    is_redirect: bool
    translations: str | None
    broken_date: tuple[str, str] | None
    """A date in JSON-LD that does not parse, and why it does not."""

    @property
    def date(self) -> str:
        """The one that the page states, in a source other than front matter."""
        return next((each.date for each in self.sources if each.date), "")


def read_facts(data: bytes, path: str, site_url: str, finder: PageFinder) -> PageFacts:
    usual = addresses.usual_url(path)
    page = Page(data, site_url + usual, site_url=site_url)
    own = (addresses.below(site_url, link.partition("#")[0]) for link in own_links(page))
    article, others, linked = page.article(), page.translations, page.linked_data
    lost_dates = set(linked.lost_dates)
    return PageFacts(
        path=path,
        key=page_key(usual),
        url=next((url for url in own if url is not None and finder.find(url) == path), None),
        language=page.language,
        front_matter=sources.front_matter(page),
        sources=[source(page) for source in sources.ON_THE_PAGE],
        title=_short(page.title),
        headings=list(map(_short, page.headings[:_MOST_HEADINGS])),
        subheadings=list(map(_short, page.subheadings[:_MOST_HEADINGS])),
        site_name=_name(first_content(page, "og:site_name")),
        publisher=_name(article.publisher) if article else "",
        kind=first_content(page, "og:type").lower(),
        has_article=bool(article),
        is_locked=page.has("#mkdocs-encrypted-content"),
        is_redirect=bool(page.redirect),
        # The whole set, since some themes link every page to each language's home page.
        translations=" ".join(sorted({*map(page_key, [page.url, *others])})) if others else None,
        # With several dates it is a list of stories.
        broken_date=(lost_dates.pop(), linked.errors[0]) if len(lost_dates) == 1 else None,
    )


def _short(markup: str) -> str:
    """An unclosed tag makes a heading of the whole page. What is kept is still too long to list."""
    return plain_text(markup)[:_LONGEST_TITLE_KEPT]


def _name(markup: str) -> str:
    """Some themes print the site's address where its name belongs."""
    name = plain_text(markup)
    return "" if name.startswith(("http://", "https://")) else name


def own_links(page: Page) -> list[str]:
    """The addresses that a page gives as its own."""
    return list(filter(None, [page.canonical, page.resolve(first_content(page, "og:url"))]))

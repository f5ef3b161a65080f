"""A site as it is live, or as it is about to be deployed: its stories, pages and redirects."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from newssitemap import disk
from newssitemap.checks.page_dates import headlines, stated_date
from newssitemap.errors import Absent, Elsewhere, Unavailable
from newssitemap.folder.addresses import usual_url
from newssitemap.folder.selectors import in_language
from newssitemap.origins.folder import Folder
from newssitemap.origins.origin import Origin, usual_root
from newssitemap.origins.redirects import Host, find_redirect
from newssitemap.origins.web import MAX_REDIRECTS, Web
from newssitemap.pages.facts import Page
from newssitemap.rules import urls
from newssitemap.rules.dates import DateStyle, Moment, date_if_readable
from newssitemap.rules.text import plain_text
from newssitemap.sitemap.entries import listings, urlsets


class Known(NamedTuple):
    """A story, as its entry in a sitemap or its page tells of it."""

    url: str
    date: Moment | None
    titles: Sequence[str]
    """The likeliest first."""
    file: str = ""
    """The sitemap that lists it, if one does."""
    line: int | None = None


class Edition(NamedTuple):
    origins: Sequence[Origin]
    articles: Mapping[str, Known]
    """Those that its sitemap lists, by `urls.identity`."""
    home: str
    """The folder that its sitemap covers, by the addresses in it. Empty if it has none."""

    @property
    def folders(self) -> list[Folder]:
        """Those of its origins that have its pages on disk."""
        return [each for each in self.origins if isinstance(each, Folder) and each.site_url]

    @property
    def site_urls(self) -> list[str]:
        return [str(each.site_url) for each in self.folders]

    def entry(self, url: str) -> Known | None:
        return self.articles.get(urls.identity(url))

    def has_moved_from(self, other: "Edition") -> bool:
        homes = self.home, other.home
        return all(homes) and urls.root_of(self.home) != urls.root_of(other.home)

    def counterpart(self, url: str, other: "Edition") -> str:
        """The address that one of the other edition's would have here, if the site has moved."""
        if not (self.has_moved_from(other) and urls.root_of(url) == urls.root_of(other.home)):
            return url
        same_path = urls.on_host_of(self.home, url)
        if self.entry(same_path) or not url.startswith(other.home):
            return same_path
        return self.home + url.removeprefix(other.home)  # it may have left a sub-path too

    def page(self, url: str) -> Page | None:
        """None where there plainly is none. Raises `Unavailable`."""
        for origin in self.origins:
            if isinstance(origin, Web):
                with suppress(Absent):
                    return _served_page(origin, urls.on_host_of(origin.name, url))
            else:
                origin.locate([url])  # for a folder whose sitemap has no article to place it by
                with suppress(Absent, Elsewhere):
                    return origin.page(url)
        return None

    def page_if_readable(self, url: str) -> Page | None:
        with suppress(Unavailable):
            return self.page(url)
        return None

    def pages_unlike(self, other: "Edition") -> Iterator[str]:
        """The address of each page on disk that the other edition lacks or has changed."""
        roots = [each.root for each in other.folders]
        for folder in self.folders:
            pages = (path for path in disk.files_below(folder.root) if path.endswith(Page.SUFFIXES))
            for path in pages:
                if not any(_is_same(f"{folder.root}/{path}", f"{root}/{path}") for root in roots):
                    yield f"{folder.site_url}{usual_url(path)}"

    def story_at(self, url: str) -> Known | None:
        """By its entry, else by a page that states a date. Raises `Unavailable`."""
        if entry := self.entry(url):
            return entry
        if not (page := self.page(url)) or page.redirect:
            return None
        link = page.canonical or url
        is_a_copy = urls.same_site(link, url) and urls.key_of(link) != urls.key_of(url)
        date = None if is_a_copy else stated_date(page)
        return Known(url, date, headlines(page)) if date else None

    def redirect_target(self, url: str, hosts: Sequence[Host]) -> str | None:
        """The other page at which this address ends, if that exists. `hosts` may serve the site."""
        targets = (self._followed(url, host) for host in hosts)
        return next(filter(None, targets), None) if hosts else self._followed(url, None)

    def _followed(self, url: str, host: Host | None) -> str | None:
        rules = [rule for each in self.origins if isinstance(each, Folder) for rule in each.rules]
        address, page = url, self.page_if_readable(url)
        for _ in range(MAX_REDIRECTS):
            by_rule = host and find_redirect(rules, address, host, has_page=bool(page))
            if not (address := by_rule or (page and page.redirect) or ""):
                break
            if not urls.same_site(address, self.home or url):
                return address  # a page on another site is not ours to read
            page = self.page_if_readable(address)
            if not page.redirect if page else self.entry(address):
                return None if urls.same_address(address, url) else address
        return None


def _is_same(one: str, other: str) -> bool:
    with suppress(OSError):
        return disk.read(one, Page.MAX_BYTES) == disk.read(other, Page.MAX_BYTES)
    return False


def _served_page(site: Web, url: str) -> Page:
    """A host may have its own spelling of the page's address, such as one without `.html`."""
    page = site.page(url)
    if (target := page.redirect) and site.holds(target) and urls.key_of(target) == urls.key_of(url):
        return site.page(target)
    return page


def read_edition(origins: Sequence[Origin], base: str = "") -> Edition:
    """`base` is the site's address, for any entry that leaves it out. Raises as `urlsets` does."""
    articles: dict[str, Known] = {}
    homes = []
    for origin in origins:
        entries = list(_entries(origin, base))
        stories = [story for _, story in entries if story]
        origin.locate((each.url for each in stories), (url for url, story in entries if not story))
        for each in stories:
            articles.setdefault(urls.identity(each.url), each)
        root = usual_root(url for url, _ in entries)
        is_placed = origin.address and root and origin.address.startswith(root)
        homes.append((is_placed and urls.resolve(origin.address or "", ".")) or root)
    return Edition(origins, articles, homes[0])


def _entries(origin: Origin, base: str) -> Iterator[tuple[str, Known | None]]:
    """A hand-made template may print any date or link, so each is read as a build would read it."""
    for sitemap, root in urlsets(origin):
        for each in listings(root):
            url = each.url or (each.loc and urls.resolve(base or origin.address or "", each.loc))
            if not url and each.is_article and base:
                raise Unavailable(f"{sitemap.name} has an article with no address that can be read")
            if not (date := each.published):
                style = in_language(DateStyle(None), each.language)
                date = date_if_readable(each.typed_date, style)
            if url:
                story = Known(url, date, [plain_text(each.title)], sitemap.name, each.line)
                yield url, story if each.is_article else None

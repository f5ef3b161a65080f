"""A site as it is live, or as it is about to be deployed: its stories, pages and redirects."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from newssitemap.errors import Absent, BadValue, Elsewhere, Unavailable
from newssitemap.origins.folder import Folder
from newssitemap.origins.origin import Origin, usual_root
from newssitemap.origins.redirects import find_redirect
from newssitemap.origins.web import MAX_REDIRECTS, Web
from newssitemap.pages.facts import Page
from newssitemap.rules import urls
from newssitemap.rules.dates import DateStyle, read_date
from newssitemap.rules.text import plain_text
from newssitemap.sitemap.entries import Listing, listings, urlsets


class Placed(NamedTuple):
    """A listing, with the name of the file that has it."""

    listing: Listing
    file: str


class Edition(NamedTuple):
    origins: Sequence[Origin]
    articles: Mapping[str, Placed]
    """By `urls.identity`."""
    home: str
    """The folder that its sitemap covers, by the addresses in it. Empty if it has none."""

    def entry(self, url: str) -> Placed | None:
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
            with suppress(Absent, Elsewhere):
                if isinstance(origin, Web):
                    return _served_page(origin, urls.on_host_of(origin.name, url))
                origin.locate([url])  # for a folder whose sitemap has no article to place it by
                return origin.page(url)
        return None

    def page_if_readable(self, url: str) -> Page | None:
        with suppress(Unavailable):
            return self.page(url)
        return None

    def redirects(self, url: str, server: str) -> bool:
        """Whether this address will lead to another page that exists. `server` will serve it."""
        address = url
        for _ in range(MAX_REDIRECTS):
            if not (address := self._next_address(address, server.lower())):
                break
            if self.entry(address) or not urls.same_site(address, self.home or url):
                return True  # a page on another site is not ours to read
            if (page := self.page_if_readable(address)) and not page.redirect:
                return urls.key_of(address) != urls.key_of(url)
        return False

    def _next_address(self, url: str, server: str) -> str:
        page = self.page_if_readable(url)
        if "github" not in server:  # GitHub Pages ignores the file
            folders = (each for each in self.origins if isinstance(each, Folder))
            rule = find_redirect("\n".join(each.redirect_rules for each in folders), url)
            if rule and (rule.is_forced or not (page and "netlify" in server)):
                return rule.target
        return (page and page.redirect) or ""


def _served_page(site: Web, url: str) -> Page:
    """A host may have its own spelling of the page's address, such as one without `.html`."""
    page = site.page(url)
    if (target := page.redirect) and site.holds(target) and urls.key_of(target) == urls.key_of(url):
        return site.page(target)
    return page


def read_edition(origins: Sequence[Origin], base: str = "") -> Edition:
    """`base` is the site's address, for any entry that leaves it out. Raises as `urlsets` does."""
    articles: dict[str, Placed] = {}
    homes = []
    for origin in origins:
        entries = list(_entries(origin, base))
        stories = [each for each in entries if each.listing.is_article]
        plain = (each.listing.url for each in entries if not each.listing.is_article)
        origin.locate((each.listing.url for each in stories), plain)
        for each in stories:
            articles.setdefault(urls.identity(each.listing.url), each)
        root = usual_root(each.listing.url for each in entries)
        is_placed = origin.address and root and origin.address.startswith(root)
        homes.append((is_placed and urls.resolve(origin.address or "", ".")) or root)
    return Edition(origins, articles, homes[0])


def _entries(origin: Origin, base: str) -> Iterator[Placed]:
    """A hand-made template may print any date or link, so each is read as a build would read it."""
    for sitemap, root in urlsets(origin):
        for each in listings(root):
            url = each.url or (each.loc and urls.resolve(base or origin.address or "", each.loc))
            if not url and each.is_article and base:
                raise Unavailable(f"{sitemap.name} has an article with no address that can be read")
            if not url:
                continue
            if each.typed_date and not each.published:
                with suppress(BadValue):
                    each = each._replace(published=read_date(each.typed_date, DateStyle(None)))
            yield Placed(each._replace(url=url, title=plain_text(each.title)), sitemap.name)

"""Between a page's path in the folder and the links that lead to it."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from urllib.parse import quote, unquote

from newssitemap import page_key

_INDEX = re.compile(r"(^|(?<=/))index\.html?$")
_SCHEME = re.compile(r"(?i)^(https?:)?//")


def usual_url(path: str) -> str:
    """Below the site's address."""
    return quote(os.fsencode(_INDEX.sub("", path)), "/:@!$&'()*+,;=")


def host_of(link: str) -> str:
    return _SCHEME.sub("", link).partition("/")[0].lower().removeprefix("www.")


def below(site_url: str, link: str) -> str | None:
    """What follows the site's address in a link, whatever its scheme, `www.` or query."""
    if host_of(link) != host_of(site_url):
        return None
    above = site_url.rstrip("/").split("/")[3:]
    steps = _SCHEME.sub("", link).partition("?")[0].split("/")[1:]
    is_inside = list(map(page_key, steps[: len(above)])) == list(map(page_key, above))
    return "/".join(steps[len(above) :]).lstrip("/") if is_inside else None


def splits(link: str) -> Iterator[tuple[str, str]]:
    """Each way to read an absolute link as a site's address and a path, the longest path first."""
    steps = re.split("[?#]", link)[0].split("/")
    for count in range(3, len(steps) + 1) if link.lower().startswith("http") else ():
        yield f"{'/'.join(steps[:count])}/", "/".join(steps[count:])


class PageFinder:
    def __init__(self, paths: Iterable[str]) -> None:
        self._by_key: dict[str, list[str]] = {}
        for path in paths:
            self._by_key.setdefault(page_key(quote(os.fsencode(path))), []).append(path)

    def find(self, url: str) -> str | None:
        """The page at an address below the site's. Of `A/` and `a/`, the one that is spelled so."""
        alike, spelled = self._by_key.get(page_key(url), []), unquote(url)
        exact = (path for path in alike if spelled in (path, _INDEX.sub("", path)))
        return next(exact, alike[0] if alike else None)

    def site_url_under(self, links: Iterable[str]) -> str:
        """The address under which most of these links find a page; empty if none does."""
        found = Counter(
            site_url
            for link in links
            for site_url, path in splits(link)
            if page_key(path) and self.find(path)  # cut to nothing, any link finds the home page
        )
        return max(found, key=lambda url: (found[url], -url.count("/")), default="")

"""Where a sitemap goes, and in which form."""

import posixpath
from pathlib import Path
from urllib.parse import quote

import msgspec

from newssitemap.rules.format import Dialect
from newssitemap.rules.urls import MIN_URL_LENGTH


class Layout(msgspec.Struct, frozen=True, kw_only=True):
    output: Path
    site_url: str
    filename: str
    dialect: Dialect
    urls_per_file: int
    by_label: bool
    images: bool

    @property
    def url(self) -> str:
        """The one address to submit."""
        return self.site_url + quote(self.filename)

    @property
    def scope(self) -> str:
        """The sitemap's own directory, which is all that it may cover."""
        return self.site_url + quote(posixpath.join(posixpath.dirname(self.filename), ""))

    @property
    def home_page(self) -> str:
        """That of the sitemap's own directory if it has one, else the site's."""
        has_own = (self.output / self.filename).with_name("index.html").is_file()
        url = self.scope if has_own else self.site_url
        return url if len(url) >= MIN_URL_LENGTH else f"{url}index.html"

"""A site's output folder, and the addresses of what is in it."""

import os.path
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from urllib.parse import quote, unquote

import msgspec

from newssitemap.rules import urls


class Output(msgspec.Struct, frozen=True, kw_only=True):
    folder: Path
    url: str
    generators_url: str | None
    """What the theme takes for the site's address, which `site_url` may have replaced."""
    static_url: Callable[[str], str | None] | None
    main: "Output | None"
    """That of the main site, whose files a subsite may use."""

    def file_url(self, paths: Sequence[str]) -> str | None:
        """The address of the first of these files of the content folder that was built."""
        outputs = [self, self.main] if self.main else [self]
        for path in paths:
            for output in outputs:
                if output.static_url and (url := output.static_url(path)):
                    return urls.join(output.url, url)
        # A theme or another plugin may have put it there.
        for path in paths:
            for output in outputs:
                if os.path.isfile(output.folder / path):  # which never raises
                    return output.url + quote(path)
        return None

    def file_at(self, url: str) -> str | None:
        """The path of the built file at this address, if there is one."""
        for output in filter(None, [self, self.main]):
            path = unquote(re.split("[?#]", url.removeprefix(output.url))[0])
            is_inside = url.startswith(output.url) and ".." not in path.split("/")
            if is_inside and os.path.isfile(file := f"{output.folder}/{path}"):
                return file
        return None

    def link_url(self, link: str) -> str | None:
        """The address of a link to another site, or to a page below this one's."""
        if not link or (re.match("[A-Za-z]+:", link) and not urls.is_remote(link)):  # mailto:
            return None
        return urls.join(self.url, link)

    def public_url(self, url: str) -> str:
        """An address that a theme made, moved to where the site really is."""
        themes = self.generators_url
        if themes and url.startswith(themes) and not url.startswith(self.url):
            return self.url + url.removeprefix(themes)
        return url

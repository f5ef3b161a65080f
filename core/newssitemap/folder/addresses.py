"""A file's path and its address."""

import os
import re
from urllib.parse import quote

from newssitemap import page_key

_INDEX = re.compile(r"(^|(?<=/))index\.html?$")


def usual_url(path: str) -> str:
    """Below the site's address."""
    return quote(os.fsencode(_INDEX.sub("", path)), "/:@!$&'()*+,;=")


def stated_url(link: str | None, site_url: str, path: str) -> str | None:
    """The link below the site's address, if it names this very file."""
    below = link.removeprefix(site_url) if link and link.startswith(site_url) else None
    return below if below is not None and page_key(below) == page_key(path) else None


def site_url_in(link: str, path: str) -> str | None:
    """What comes before a file's path in a link to it."""
    steps = link.split("/")
    for count in range(3, len(steps) + 1):
        if page_key("/".join(steps[count:])) == page_key(path):
            return f"{'/'.join(steps[:count])}/"
    return None

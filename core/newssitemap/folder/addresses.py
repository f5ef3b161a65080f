"""A file's path and its address."""

import os
import re
from urllib.parse import quote, unquote

_INDEX = re.compile(r"(^|(?<=/))index\.html?$")
_ENDING = re.compile(r"(^|/)index(\.html?)?$|\.html?$|/$")


def usual_url(path: str) -> str:
    """Below the site's address."""
    return quote(os.fsencode(_INDEX.sub("", path)), "/:@!$&'()*+,;=")


def stem(path: str) -> str:
    """What the spellings of one page's path or address share."""
    return _ENDING.sub("", path)


def stated_url(link: str | None, site_url: str, path: str) -> str | None:
    """The link below the site's address, if it names this very file."""
    below = link.removeprefix(site_url) if link and link.startswith(site_url) else None
    return below if below is not None and stem(unquote(below)) == stem(path) else None


def site_url_in(link: str, path: str) -> str | None:
    """What comes before a file's path in a link to it."""
    steps = stem(link).split("/")
    own = stem(path).split("/") if stem(path) else []
    above, below = steps[: len(steps) - len(own)], steps[len(steps) - len(own) :]
    return f"{'/'.join(above)}/" if len(above) > 2 and list(map(unquote, below)) == own else None

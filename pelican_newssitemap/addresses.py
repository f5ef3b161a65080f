"""Pelican has a URL and a file name for each page, and takes care of neither."""

import re
from typing import Any
from urllib.parse import quote

from newssitemap import page_key

_OVERRIDES = {"override_url", "override_save_as"}


def url_of(content: Any, file: str) -> str:
    """An article's URL, escaped. `file` is the path at which it was saved."""
    # Pelican works a URL out anew each time, which is a fifth of our work on an archive.
    if content.status == "published" and _OVERRIDES.isdisjoint(vars(content)):
        kind = "ARTICLE" if content.in_default_lang else "ARTICLE_LANG"
        url, save_as = content.settings[f"{kind}_URL"], content.settings[f"{kind}_SAVE_AS"]
        if save_as == url:
            return escaped(file, file)
        if save_as == f"{url}index.html":
            return escaped(file.removesuffix("index.html"), file)
    return escaped(str(content.url), file)


def escaped(url: str, file: str | None) -> str:
    """The URL with `%`, `?` and `#` escaped where they are part of the file's name."""
    if not file:
        return url
    if "%" in file and not _reaches(url, file, prefixed=True):
        url = url.replace("%", "%25")
    for character in "?#":
        if character in file:
            url = url.replace(character, quote(character))
    return url


def serves(url: str, file: str, *, prefixed: bool) -> bool:
    """Whether a web server would answer the URL with the file, perhaps under a prefix."""
    return _reaches(re.split("[?#]", url)[0], file, prefixed=prefixed)


def _reaches(path: str, file: str, *, prefixed: bool) -> bool:
    shorter, longer = sorted((page_key(path), page_key(quote(file))), key=len)
    return shorter == longer or (prefixed and longer.endswith(f"/{shorter}"))

"""Pelican has a URL and a file name for each page, and takes care of neither."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote, unquote

_ENDINGS = ("", ".html", "index.html", "/index.html")


class UsualUrls:
    """Pelican works `content.url` out anew each time, which costs more than all else that we do."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        url, file = str(settings["ARTICLE_URL"]), str(settings["ARTICLE_SAVE_AS"])
        self._ending = file.removeprefix(url)
        self._depth = file.count("/") if self._ending in _ENDINGS and file.startswith(url) else None

    def of(self, content: Any, page: str | None) -> str | None:
        """The URL that a written page's path gives away, where the settings tie the two."""
        # Another depth means that an empty or odd value changed the path.
        if not page or page.count("/") != self._depth or not page.endswith(self._ending):
            return None
        is_own = hasattr(content, "override_url") or hasattr(content, "override_save_as")
        is_usual = content.in_default_lang and content.status != "draft" and not is_own
        return page.removesuffix(self._ending) if is_usual else None


def escaped(url: str, file: str | None) -> str:
    """The URL with `%`, `?` and `#` escaped where they are part of the file's name."""
    if not file:
        return url
    if "%" in file and not _reaches(unquote(url), file, prefixed=True):
        url = url.replace("%", "%25")
    for character in "?#":
        if character in file:
            url = url.replace(character, quote(character))
    return url


def serves(url: str, file: str, *, prefixed: bool) -> bool:
    """Whether a web server would answer the URL with the file, perhaps under a prefix."""
    return _reaches(unquote(re.split("[?#]", url)[0]), file, prefixed=prefixed)


def _reaches(path: str, file: str, *, prefixed: bool) -> bool:
    shorter, longer = sorted((_stem(path), _stem(file)), key=len)
    return shorter == longer or (prefixed and longer.endswith(f"/{shorter}"))


def _stem(path: str) -> str:
    return re.sub(r"(^|/)index\.html?$|\.html?$", "", path.removeprefix("./")).strip("/")

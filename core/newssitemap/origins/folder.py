"""A built site's folder as an origin."""

import os
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from urllib.parse import quote, unquote, urlsplit

from newssitemap.errors import Unavailable
from newssitemap.origins.origin import Sitemap
from newssitemap.pages.facts import MAX_HEAD_BYTES, Page, read_page
from newssitemap.rules import urls
from newssitemap.rules.format import MAX_FILE_BYTES


class Folder:
    """A built site. Nothing outside it is ever read."""

    def __init__(self, target: Path, filename: str, site_url: str | None) -> None:
        parts = PurePosixPath(filename).parts
        if os.path.isdir(target):  # noqa: PTH112 - it never raises
            self._root, self.entry_file = target, target / filename
        elif target.parts[-len(parts) :] == parts:
            self._root, self.entry_file = target.parents[len(parts) - 1], target
        else:
            self._root, self.entry_file = target.parent, target
        self.name, self._url = str(self.entry_file), site_url
        below = self.entry_file.relative_to(self._root).as_posix()
        self.address = site_url and site_url + quote(below, errors="replace")

    def first(self) -> Sitemap:
        return Sitemap(self.name, _read(self.entry_file, MAX_FILE_BYTES + 1))

    def part(self, url: str, index_host: urls.Host) -> Sitemap:
        if not self._url and urls.host_of(url) != index_host:
            raise Unavailable("is on another host than the other parts")
        steps = self._steps(url)
        # Without the site's address, any number of the first steps may be its sub-path.
        starts = range(1 if self._url else len(steps))
        path = self._first_file(steps[start:] for start in starts)
        return Sitemap(str(path), _read(path, MAX_FILE_BYTES + 1))

    def page(self, url: str) -> Page:
        steps = self._steps(url)
        spellings = [[*steps, "index.html"], [*steps, "index.htm"]]
        if steps and not urlsplit(url).path.endswith("/"):
            spellings = [steps, *spellings, [*steps[:-1], f"{steps[-1]}.html"]]
        return read_page(_read(self._first_file(spellings), MAX_HEAD_BYTES), url)

    def robots(self) -> bytes:
        path = self._root / "robots.txt"
        at_root = not self._url or urlsplit(self._url).path == "/"
        return _read(path, MAX_HEAD_BYTES) if at_root and path.is_file() else b""

    def _steps(self, url: str) -> list[str]:
        if self._url and not urls.covers(self._url, url):
            raise Unavailable(f"is outside {self._url}")
        steps = _path_steps(url)[len(_path_steps(self._url or "")) :]
        if ".." in steps:
            raise Unavailable("is outside the folder")
        return steps

    def _first_file(self, candidates: Iterable[list[str]]) -> Path:
        for path in (self._root.joinpath(*steps) for steps in candidates):
            if os.path.isfile(path):  # noqa: PTH113 - it never raises
                if not path.resolve().is_relative_to(self._root.resolve()):
                    raise Unavailable("is a link to a file outside the folder")
                return path
        raise Unavailable(f"has no file in {self._root}")


def _path_steps(url: str) -> list[str]:
    return [step for step in unquote(urlsplit(url).path).split("/") if step]


def _read(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(limit)
    except OSError as error:
        raise Unavailable(f"can't be read: {error.strerror}") from None

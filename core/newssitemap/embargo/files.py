"""Which photos and documents belong to held stories alone.

A file counts as named wherever its name stands in a text, so no link syntax needs to be known.
"""

import html
import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from newssitemap import disk
from newssitemap.pages.facts import Page

TEXT_SUFFIXES = (".html", ".htm", ".css", ".js", ".json", ".xml", ".svg", ".txt", ".rss", ".atom")

# Browsers, crawlers and hosts ask for these by name, with no link to them.
_NEVER_HELD = re.compile(
    r"robots\.txt|ads\.txt|security\.txt|cname|_redirects|_headers|\..*|favicon\..*"
    r"|apple-touch-icon.*|index\.html?|404\.html|sitemap\.xml"
)
_LONGEST_FOLDER = 500
_BEFORE_A_PATH = re.compile(r"""[\s"'`()<>\[\]{}|=,]""")
_PART_OF_A_NAME = re.compile(r"[\w.-]")
_GOES_ON = re.compile(r"[\w-]|\.\w")


def only_named_by(
    held: Mapping[str, str], published: Iterable[tuple[str, str]], static: Mapping[str, Path]
) -> set[str]:
    by_name: dict[str, list[str]] = defaultdict(list)
    for path in static:
        if not _NEVER_HELD.fullmatch(name := _plain(posixpath.basename(path))):
            by_name[name].append(path)

    def named_by(texts: Iterable[tuple[str, str]], passed_over: Iterable[str] = ()) -> set[str]:
        """Also through another file, as a chart's page names its data."""
        found, seen = set[str](), set(passed_over)
        while new := {path for each in texts for path in _named_in(*each, by_name)} - found:
            found |= new
            texts, seen = list(_texts_of(new - seen, static)), seen | new
        return found

    suspects = named_by(held.items())
    if not suspects:
        return suspects
    by_name = {name: paths for name, paths in by_name.items() if not suspects.isdisjoint(paths)}
    others = static.keys() - suspects
    return suspects - named_by(published, others) - named_by(_texts_of(others, static), others)


def _texts_of(paths: Iterable[str], static: Mapping[str, Path]) -> Iterator[tuple[str, str]]:
    for path in paths:
        if path.lower().endswith(TEXT_SUFFIXES):
            with suppress(OSError):
                yield path, disk.read(static[path], Page.MAX_BYTES).decode(errors="replace")


def _named_in(source: str, text: str, by_name: Mapping[str, list[str]]) -> Iterator[str]:
    text, folder = _plain(html.unescape(unquote(text))), _plain(posixpath.dirname(source))
    for name in (name for name in by_name if name in text):
        for found in re.finditer(re.escape(name), text):
            before = text[max(found.start() - _LONGEST_FOLDER, 0) : found.start()]
            if not (_PART_OF_A_NAME.match(before[-1:]) or _GOES_ON.match(text, found.end())):
                link = _BEFORE_A_PATH.split(before)[-1] + name
                yield from _meant_by(link, folder, by_name[name])


def _meant_by(link: str, folder: str, paths: list[str]) -> list[str]:
    """Of files with one name, such as each story's `cover.jpg`, those that a link may mean."""
    beside = posixpath.normpath(posixpath.join(folder, link))
    if exact := [path for path in paths if _plain(path) == beside]:
        return exact
    shared = {path: _steps_in_common(_plain(path), link) for path in paths}
    return [path for path in paths if shared[path] == max(shared.values())]


def _steps_in_common(path: str, link: str) -> int:
    """Counted from the end."""
    pairs = zip(reversed(path.split("/")), reversed(link.split("/")), strict=False)
    same = [one == other for one, other in pairs]
    return [*same, False].index(False)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", text).lower().replace("\\", "/")

"""Which photos and documents belong to held stories alone.

A file counts as named wherever its path stands in a text, so no link syntax needs to be known.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath

from newssitemap import disk
from newssitemap.embargo.words import Text, plain
from newssitemap.records import Site

# Browsers, crawlers and hosts ask for these at the top of a site, with no link to them.
_NEVER_HELD = re.compile(
    r"(?i)robots\.txt|ads\.txt|security\.txt|cname|_redirects|_headers|\..*|favicon\.\w+"
    r"|apple-touch-icon[^/]*|index\.html?|404\.html|sitemap\.xml"
)
_PHOTOS = (".jpg", ".jpeg", ".png", ".webp")  # they name no file, and a site has thousands
_LONGEST_FOLDER = 500
_PATH = re.compile(r"""[^\s"'`()<>\[\]{}|=,]*""")
_BEFORE_A_LINK = ('"', "'", "(", "=", ", ")
_PART_OF_A_NAME = re.compile(r"[a-z0-9_.-]")  # in Chinese, no space stands before a name
_NAME_ENDS = r"(?![a-z0-9_-]|\.[a-z0-9]|\][(\[]|</a>)"  # a link's label is not where it leads
_LINK_WITH_NO_SUFFIX = r"""(?:(?<=[^<]/)|(?<=\]\()|(?<==["']))[^\s/()"'<>.#?]++(?=/?[\s)"'>#?])"""
_HOST = re.compile(r"(?:https?:)?//(?:www\.)?")
_INDEX = re.compile(r"/index\.html?$")


class FileFinder:
    """Finds the files that a text names, by path in the content folder or by address."""

    def __init__(self, paths: Iterable[str], site: Site) -> None:
        self._home = f"{_HOST.sub('//', plain(site.url)).rstrip('/')}/"
        self._by_path: dict[str, set[str]] = defaultdict(set)
        self._by_ending: dict[str, set[str]] = defaultdict(set)
        for path in paths:
            spellings = {plain(path), plain(address_of(path, site) or path)}
            for spelling in spellings | {_INDEX.sub("", each) for each in spellings}:
                self._by_path[spelling].add(path)
                steps = spelling.split("/")
                # The name index.html alone could be any page's.
                for first in range(len(steps) - bool(_INDEX.search(spelling))):
                    self._by_ending["/".join(steps[first:])].add(path)
        self._lengths = sorted(set(map(len, self._by_ending)), reverse=True)
        suffixes = {posixpath.splitext(each)[1] for each in self._by_path}
        ends = [re.escape(each) + _NAME_ENDS if each else _LINK_WITH_NO_SUFFIX for each in suffixes]
        self._name_ends = re.compile("|".join(ends) or "(?!)")

    def maybe_named_by(self, source: str, text: str) -> Iterator[str]:
        """Each file that a source may mean."""
        for _, above, ending in self._links(plain(text)):
            link = above + ending
            by_its_end = self._by_ending.get(link.lstrip("./"), ())
            yield from self._at(link, source) or by_its_end or self._by_path.get(ending, ())

    def surely_named_by(self, source: str, text: str) -> Iterator[str]:
        """Each file that a source names by a path that can mean no other."""
        for _, above, ending in self._links(plain(text)):
            is_relative = not (above.startswith("/") or above.strip("./"))
            alone = self._by_ending[ending] if is_relative else ()
            yield from self._at(above + ending, source) or (alone if len(alone) == 1 else ())

    def linked_by(self, page: str, text: Text) -> Iterator[str]:
        """Each file that a browser may fetch from this file of the output."""
        for before, above, ending in self._links(text.whole):
            link = above + ending
            if link.startswith(("/", "http:", "https:")) or before.endswith(_BEFORE_A_LINK):
                yield from self._by_path.get(self._places(link, page)[0], ())

    def _links(self, text: str) -> Iterator[tuple[str, str, str]]:
        """For each link in a `plain` text: what precedes it, its folders, and its known ending."""
        for end in (found.end() for found in self._name_ends.finditer(text)):
            for length in self._lengths:
                if length <= end and (ending := text[end - length : end]) in self._by_ending:
                    before = text[max(end - length - _LONGEST_FOLDER, 0) : end - length]
                    if not _PART_OF_A_NAME.match(before[-1:]):
                        above = _path_at_end_of(before) if before.endswith("/") else ""
                        yield before.removesuffix(above), above, ending
                        break

    def _at(self, link: str, source: str) -> Collection[str]:
        places = (place for place in self._places(link, source) if place in self._by_path)
        return self._by_path.get(next(places, ""), ())

    def _places(self, link: str, source: str) -> list[str]:
        """Where a browser would look for it; and then where else a generator may."""
        if _HOST.match(link):
            return [_HOST.sub("//", link, count=1).removeprefix(self._home)]
        if link.startswith("/"):
            sub_path = self._home.removeprefix("//").partition("/")[2]
            return [link.removeprefix(f"/{sub_path}"), link[1:]]
        beside = posixpath.join(posixpath.dirname(plain(source)), link)
        return [posixpath.normpath(beside), link]


def address_of(path: str, site: Site) -> str | None:
    """Below the site's address. None for a file that the generator does not copy by itself."""
    return site.static_url(path) if site.static_url else path


def files_of_each(
    held: Mapping[str, str], published: Iterable[str], static: Mapping[str, Path], site: Site
) -> dict[str, set[str]]:
    """For each held source, the files that it names and those in a folder of its own."""
    finder = FileFinder(static, site)
    shared = {folder for source in published for folder in _folders_above(source)}
    own = {source: _own_folder(source) for source in held}
    inside: dict[str, set[str]] = {each: set() for each in own.values() if each not in shared}
    for path in static:
        for folder in inside.keys() & _folders_above(path):
            inside[folder].add(path)
    found = {}
    for source, text in held.items():
        named = {*finder.maybe_named_by(source, text), *inside.get(own[source], ())}
        named = with_all_they_name(named, finder.maybe_named_by, static)
        named |= static.keys() & {path + suffix for path in named for suffix in disk.TWINS}
        found[source] = {
            path for path in named if not _NEVER_HELD.fullmatch(address_of(path, site) or path)
        }
    return found


def only_named_by(
    held: Mapping[str, str], published: Mapping[str, str], static: Mapping[str, Path], site: Site
) -> set[str]:
    suspects = set[str]().union(*files_of_each(held, published, static, site).values())
    if not suspects:
        return suspects
    named_by = FileFinder(static, site).surely_named_by
    public = {path for path in static.keys() - suspects if address_of(path, site)}
    public.update(path for each in published.items() for path in named_by(*each))
    public = with_all_they_name(public, named_by, static)
    return suspects - public - {path + suffix for path in public for suffix in disk.TWINS}


def with_all_they_name(
    paths: set[str], named_by: Callable[[str, str], Iterable[str]], static: Mapping[str, Path]
) -> set[str]:
    """Also through another file, as a chart's page names its data."""
    found, waiting = set(paths), list(paths)
    for path in waiting:
        if not path.endswith(_PHOTOS) and (text := disk.read_text(static[path])):
            waiting += (new := set(named_by(path, text)) - found)
            found |= new
    return found


def _path_at_end_of(text: str) -> str:
    backwards = _PATH.match(text[::-1])
    return backwards[0][::-1] if backwards else ""


def _own_folder(source: str) -> str:
    """The folder whose index it is, or else the one beside it that has its name."""
    folder, name = posixpath.split(source)
    stem = PurePosixPath(name).stem
    is_index = stem.partition(".")[0].lower() in ("index", "readme")  # or index.fr
    return folder if is_index else posixpath.join(folder, stem)


def _folders_above(path: str) -> list[str]:
    return [path[: slash.start()] for slash in re.finditer("/", path)]

"""A folder as the core's sites: its address, name and language are worked out from its pages."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from newssitemap import Page, Site, split_title
from newssitemap.folder import addresses
from newssitemap.folder.files import find_pages
from newssitemap.folder.records import (
    BuiltArticle,
    Folder,
    describe_page,
    own_links,
    stated_name,
)

Found = tuple[str, str | None]
Progress = Callable[[Iterable[Found], int], Iterable[Found]]

_HOME_PAGES = ("index.html", "index.htm")
_SAMPLE = 30
_NOWHERE = "https://nowhere.invalid/"  # for reading pages while the address is unknown
_FLAGS = {
    "site_url": "--site-url",
    "publication_name": "--publication-name",
    "language": "--language",
}
_DATING_FIX = (
    'Add <meta property="article:published_time" content="2026-03-10T09:30:00+01:00">, '
    "with each article's own date, to the head of its template."
)


def describe_folder(
    root: Path,
    options: Mapping[str, object],
    is_excluded: Callable[[str], bool],
    progress: Progress,
) -> list[Site]:
    """A site for each name that its pages state, the usual one first. Raises `OSError`."""
    found = list(find_pages(root))
    sample = dict(
        _sample(root, [path for path, problem in found if not (problem or is_excluded(path))])
    )
    home = next((sample[path] for path in _HOME_PAGES if path in sample), None)
    url = _address(sample)
    chosen = f"{str(options.get('site_url') or _NOWHERE).rstrip('/')}/"
    folder = Folder(root, url or chosen, _name(list(sample.values()), home))

    by_name: dict[str, list[BuiltArticle]] = defaultdict(list, {folder.name: []})
    for path, problem in progress(found, len(found)):
        article = describe_page(folder, path, problem)
        by_name[article.publication].append(article)
    return [
        Site(
            output=root,
            url=url,
            name=name,
            language=(home and home.language) or _commonest(each.language for each in articles),
            articles=articles,
            options=options,
            host_names=_FLAGS,
            dating_fix=_DATING_FIX,
        )
        for name, articles in by_name.items()
    ]


def _sample(root: Path, paths: Sequence[str]) -> Iterator[tuple[str, Page]]:
    """The home page, and pages from all over the site. A redirect says nothing of itself."""
    spread = paths[:: len(paths) // _SAMPLE + 1]
    for path in dict.fromkeys([*(path for path in _HOME_PAGES if path in paths), *spread]):
        with suppress(OSError):
            page = Page((root / path).read_bytes(), _NOWHERE + addresses.usual_url(path))
            if not page.redirect:
                yield path, page


def _address(sample: Mapping[str, Page]) -> str:
    stated = {}
    for path, page in sample.items():
        links = (link for link in own_links(page) if link and not link.startswith(_NOWHERE))
        stated[path] = addresses.site_url_in(next(links, ""), path)
    return _commonest(map(stated.get, _HOME_PAGES)) or _commonest(stated.values())


def _name(pages: Sequence[Page], home: Page | None) -> str:
    if name := _commonest(map(stated_name, pages)) or _commonest(map(_after_headline, pages)):
        return name
    if not home:
        return ""
    # `Home - The Times`, where other titles end alike.
    last = [("", home.title), *split_title(home.title)][-1][1]
    is_shared = any(page.title.endswith(f" {last}") for page in pages if page is not home)
    return last if is_shared else home.title


def _after_headline(page: Page) -> str:
    headlines = (*page.meta.get("og:title", ()), *page.headings)
    return next((rest for first, rest in split_title(page.title) if first in headlines), "")


def _commonest(values: Iterable[str | None]) -> str:
    counts = Counter(filter(None, values))
    return max(counts, key=counts.__getitem__, default="")

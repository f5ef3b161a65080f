"""Telling the site's name from each page's headline."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain

from newssitemap import plain_text, split_title
from newssitemap.folder.sources import PageFacts

_FEW_PAGES = 3  # so many may share a headline, as copies of one story
_HOME = "home homepage index welcome accueil inicio startseite 首页 ホーム".split()  # noqa: SIM905
_CURLED_QUOTES = str.maketrans("“”„«»", '"""""')


def commonest(values: Iterable[str | None]) -> str:
    counts = Counter(filter(None, values))
    return max(counts, key=counts.__getitem__, default="")


class Names:
    """What a site calls itself. `chosen` is the setting `publication_name`."""

    def __init__(self, pages: Sequence[PageFacts], feed_title: str, chosen: object) -> None:
        self._times_stated = Counter(page.site_name for page in pages)
        suffix = commonest(_after_headlines(pages))
        self.usual = (
            self._stated_in(pages) or suffix or _name_in_home_title(pages, feed_title) or feed_title
        )
        languages = {page.language for page in pages}
        self._by_language = {
            language: self._name_in([page for page in pages if page.language == language])
            for language in (languages if len(languages) > 1 else ())
        }
        given = chosen.values() if isinstance(chosen, dict) else [chosen or ""]
        names = [self.usual, feed_title, *self._by_language.values(), *map(str, given)]
        self._names = set(map(_comparable, [*names, suffix]))
        self._site_wide = self._names | set(map(_comparable, _site_wide_texts(pages)))

    def of(self, page: PageFacts) -> str:
        return self._stated_by(page) or self._by_language.get(page.language) or self.usual

    def headline(self, page: PageFacts, feed_title: str) -> str:
        """The first that another source confirms, else the first. Empty where there is none."""
        own_names = {_comparable(self._stated_by(page)), _comparable(page.publisher)}
        affixes = self._site_wide | own_names
        stated = map(plain_text, [*(each.title for each in page.sources), feed_title])
        texts = (text for text in (*stated, *page.headings, page.title) if text)
        headlines = [
            (each, _comparable(each)) for each in (_without_names(text, affixes) for text in texts)
        ]
        votes = Counter([*(key for _, key in headlines), *map(_comparable, page.subheadings)])
        # What most pages share is a headline only where the page has nothing else.
        ranked = sorted(
            headlines, key=lambda each: (each[1] in self._site_wide, votes[each[1]] < 2)
        )
        best = next((text for text, key in ranked if key not in self._names), "")
        # A theme may change the letter case of one of them.
        return commonest(text for text, _ in headlines if text.lower() == best.lower())

    def _name_in(self, pages: Sequence[PageFacts]) -> str:
        return self._stated_in(pages) or commonest(_after_headlines(pages))

    def _stated_in(self, pages: Sequence[PageFacts]) -> str:
        publishers = (page.publisher for page in pages)
        return commonest(map(self._stated_by, pages)) or commonest(publishers)

    def _stated_by(self, page: PageFacts) -> str:
        """Its og:site_name, unless its theme prints each page's own title there."""
        if not page.key or self._times_stated[page.site_name] > 1:
            return page.site_name
        titles = (*_ends(page.title)[::2], *page.headings, *(each.title for each in page.sources))
        return "" if page.site_name in titles else page.site_name


def _name_in_home_title(pages: Sequence[PageFacts], feed_title: str) -> str:
    """The whole title, unless a part of it is what the site goes by elsewhere."""
    title = next((page.title for page in pages if not page.key), "")
    used = Counter(part for page in pages if page.key for part in _ends(page.title))
    used[feed_title] += len(pages)
    if shared := [part for part in _ends(title) if part and used[part]]:
        return max(shared, key=lambda part: (used[part], len(part)))
    return "" if _comparable(title) in _HOME else _without_names(title, _HOME)


def _site_wide_texts(pages: Sequence[PageFacts]) -> Iterator[str]:
    """What most pages have for a heading, or at one end of their title: a name or a motto."""
    used = Counter(text for page in pages for text in {*_ends(page.title), *page.headings})
    yield from (text for text, count in used.items() if count > max(len(pages) / 2, _FEW_PAGES))


def _after_headlines(pages: Sequence[PageFacts]) -> Iterator[str]:
    """What follows the headline in each <title>."""
    # In `The Times | Ferry lines merge`, the name may be a heading too. It begins other titles.
    openings = Counter(part for page in pages for part in _ends(page.title)[::2])
    home_titles = {page.title for page in pages if not page.key}
    for page in pages:
        stated = (plain_text(each.title) for each in page.sources)
        headlines = {*map(_comparable, chain(stated, page.headings, page.subheadings))}
        for first, rest in split_title(page.title):
            is_name = first in home_titles or openings[first] > max(len(pages) / 2, 1)
            if _comparable(first) in headlines and not is_name:
                yield rest
                break


def _ends(title: str) -> list[str]:
    """Each beginning and end that its separators mark, by turns; and last, the whole."""
    return [*chain.from_iterable(split_title(title)), title]


def _without_names(text: str, names: Collection[str]) -> str:
    for first, rest in split_title(text):
        if _comparable(rest) in names:
            return _without_names(first, names)
    for first, rest in reversed(split_title(text)):
        if _comparable(first) in names:
            return rest
    return text


@lru_cache(maxsize=256)  # a page repeats its headline, and every page repeats the site's name
def _comparable(text: str) -> str:
    """Its letters and double quote marks, which are all that a theme's typography leaves alone."""
    plain = unicodedata.normalize("NFKC", text).casefold().translate(_CURLED_QUOTES)
    return re.sub(r'[^\w"]', "", plain) or text

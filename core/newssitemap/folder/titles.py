"""Telling the site's name from each page's headline."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from itertools import chain

from newssitemap.folder.addresses import commonest, evenly_spread
from newssitemap.folder.stated import PageNotes
from newssitemap.rules.text import plain_text, split_title

_PAGES_ASKED = 500
_FEW_PAGES = 3  # so many may share a headline, as copies of one story
_HOME = "home homepage index welcome accueil inicio startseite 首页 ホーム".split()  # noqa: SIM905
_splits = lru_cache(maxsize=16)(split_title)  # a page has its headline in several places
_CURLED_QUOTES = str.maketrans("“”„«»", '"""""')


class Names:
    """What a site calls itself. `chosen` is the setting `publication_name`."""

    def __init__(
        self,
        pages: Sequence[PageNotes],
        articles: Sequence[PageNotes],
        feed_title: str,
        chosen: object,
    ) -> None:
        self._times_stated = Counter(page.site_name for page in pages)
        suffix = _after_headlines(articles, pages)
        self.usual = self._stated_in(pages) or _agreed_name(pages, suffix, feed_title)
        languages = {page.language for page in pages}
        self._by_language = {
            language: self._name_in(language, pages, articles)
            for language in (languages if len(languages) > 1 else ())
        }
        given = chosen.values() if isinstance(chosen, dict) else [chosen or ""]
        names = [self.usual, feed_title, *self._by_language.values(), *map(str, given)]
        self._names = set(map(_comparable, [*names, suffix]))
        self._in_most_titles = self._names | _on_most(pages, lambda page: _ends(page.title))
        self._on_most_pages = self._in_most_titles | _on_most(
            pages, lambda page: (*_ends(page.title), *page.headings, *page.subheadings)
        )

    def of(self, page: PageNotes) -> str:
        return self._stated_by(page) or self._by_language.get(page.language) or self.usual

    def headline(self, page: PageNotes, feed_title: str) -> str:
        """The first that another source confirms, else the first. Empty where there is none."""
        own_names = {_comparable(self._stated_by(page)), _comparable(page.publisher)}
        # A side bar shows the newest story's headline on most pages, but not in their titles.
        its_own = set(map(_comparable, _ends(page.title))) - self._in_most_titles
        site_wide = self._on_most_pages - its_own
        affixes = site_wide | own_names
        stated = [
            _without_names(plain_text(each.title), affixes) for each in page.stated if each.title
        ]
        shown = [_without_names(text, affixes) for text in (*page.headings, page.title)]
        fed = _without_names(plain_text(feed_title), affixes)
        if fed and fed not in shown:  # a feed often loses or changes punctuation
            fed = next((text for text in shown if _letters(text) == _letters(fed)), fed)
        headlines = [(text, _comparable(text)) for text in (*stated, fed, *shown) if text]
        votes = [*(key for _, key in headlines), *map(_comparable, page.subheadings)]
        # What most pages share is a headline only where the page has no other, even in an <h2>.
        if all(key in site_wide for _, key in headlines):
            headlines += ((text, _comparable(text)) for text in page.subheadings)
        ranked = sorted(
            headlines, key=lambda each: (each[1] in site_wide, votes.count(each[1]) < 2)
        )
        best = next((text for text, key in ranked if key not in self._names), "")
        # A theme may change the letter case of one of them.
        spellings = [text for text, _ in headlines if text.lower() == best.lower()]
        return max(spellings, key=spellings.count, default="")

    def _name_in(
        self, language: str, pages: Sequence[PageNotes], articles: Sequence[PageNotes]
    ) -> str:
        pages, articles = (
            [each for each in some if each.language == language] for some in (pages, articles)
        )
        return self._stated_in(pages) or _after_headlines(articles, pages)

    def _stated_in(self, pages: Sequence[PageNotes]) -> str:
        publishers = (page.publisher for page in pages)
        return commonest(map(self._stated_by, pages)) or commonest(publishers)

    def _stated_by(self, page: PageNotes) -> str:
        """Its og:site_name, unless its theme prints each page's own title there."""
        if not page.key or self._times_stated[page.site_name] > 1:
            return page.site_name
        titles = (*_ends(page.title)[::2], *page.headings, *(each.title for each in page.stated))
        return "" if page.site_name in titles else page.site_name


def _agreed_name(pages: Sequence[PageNotes], suffix: str, feed_title: str) -> str:
    """What most of the site's own texts agree on. Each may have the name as one of its parts."""
    home = next((page for page in pages if not page.key), None)
    home_titles = [home.title, *(plain_text(each.title) for each in home.stated)] if home else []
    used = Counter(part for page in _sample(pages) if page.key for part in _ends(page.title))
    fed = _names_in(feed_title)
    offers = [[suffix], [name for title in home_titles for name in _names_in(title)], fed]
    votes = Counter(name for names in offers for name in {*map(_comparable, filter(None, names))})

    def support(name: str) -> tuple[int, bool, bool, int]:
        return votes[_comparable(name)], used[name] > 1, name in fed[:1], used[name]

    return max((name for names in offers for name in names if name), key=support, default="")


def _names_in(title: str) -> list[str]:
    """The whole title first, and never a word such as Home."""
    names = (_without_names(title, _HOME), *_ends(title)[:-1])
    return [name for name in names if _comparable(name) not in _HOME]


def _on_most(pages: Sequence[PageNotes], texts: Callable[[PageNotes], Iterable[str]]) -> set[str]:
    """The texts that most pages share, such as a name or a motto."""
    pages = _sample(pages)
    used = Counter(text for page in pages for text in set(texts(page)))
    return {_comparable(text) for text in used if used[text] > max(len(pages) / 2, _FEW_PAGES)}


def _after_headlines(articles: Sequence[PageNotes], pages: Sequence[PageNotes]) -> str:
    """What follows the headline in their <title>s, unless most of them have nothing there."""
    names = {page.title for page in pages if not page.key}
    articles, pages = _sample(articles), _sample(pages)
    # In `The Times | Ferry lines merge`, the name may be a heading too. It begins other titles.
    openings = Counter(part for page in pages for part in _ends(page.title)[::2])
    names |= {part for part, count in openings.items() if count > max(len(pages) / 2, 1)}
    suffixes = Counter[str]()
    for page in articles:
        stated = (plain_text(each.title) for each in page.stated)
        headlines = {*map(_comparable, chain(stated, page.headings, page.subheadings))}
        splits = ((first, rest) for first, rest in split_title(page.title) if first not in names)
        suffixes[next((rest for first, rest in splits if _comparable(first) in headlines), "")] += 1
    suffix = max(suffixes, key=lambda each: (suffixes[each], bool(each)), default="")
    # A tag's page may have `water - Topic - Harbour`, whose last part ends more titles.
    endings = Counter(part for page in pages for part in [page.title, *_ends(page.title)[1::2]])
    return max([suffix, *_ends(suffix)[1::2]], key=lambda end: (end in names, endings[end]))


def _sample(pages: Sequence[PageNotes]) -> Sequence[PageNotes]:
    """Enough to show what most of them do."""
    return evenly_spread(pages, _PAGES_ASKED)


def _ends(title: str) -> list[str]:
    """Each beginning and end that its separators mark, by turns; and last, the whole."""
    return [*chain.from_iterable(_splits(title)), title]


def _without_names(text: str, names: Collection[str]) -> str:
    splits = _splits(text)
    for first, rest in splits:
        if _comparable(rest) in names:
            return _without_names(first, names)
    for first, rest in reversed(splits):
        if _comparable(first) in names:
            return rest
    return text


@lru_cache(maxsize=256)  # a page repeats its headline, and every page repeats the site's name
def _comparable(text: str) -> str:
    """Its letters and double quote marks, which are all that a theme's typography leaves alone."""
    plain = unicodedata.normalize("NFKC", text).casefold().translate(_CURLED_QUOTES)
    return re.sub(r'[^\w"]', "", plain) or text


def _letters(text: str) -> str:
    return _comparable(text).replace('"', "")

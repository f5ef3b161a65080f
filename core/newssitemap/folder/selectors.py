"""The setting `selectors`: values from the elements that readers see, above all their dates."""

import html
import re
from collections.abc import Callable, Iterable, Iterator, Mapping

import msgspec
from msgspec.structs import replace

from newssitemap.findings import Finding, new_finding
from newssitemap.folder.datelines import first_date
from newssitemap.frontmatter.keys import OPT_OUT_KEYS, normal_key
from newssitemap.frontmatter.lookup import Lookup
from newssitemap.pages.facts import Page, shown_values
from newssitemap.phrasing import quoted
from newssitemap.rules.dates import MAX_DATE_LENGTH, DateStyle, date_if_readable
from newssitemap.rules.format import PLAIN_LISTS
from newssitemap.rules.languages import read_language

_LISTS = (*PLAIN_LISTS, "tickers", "genres", "authors")
_MOST_DATES_READ = 5  # of a page's elements; that is enough to tell a list
_YEAR_LAST = re.compile(r"^(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4})(?!\d)")


class Selected(msgspec.Struct, frozen=True):
    """What the selectors found in one page."""

    fields: Mapping[str, object] = {}
    keys: Mapping[str, object] = {}
    """Front matter that is no field's, such as `noindex`."""
    date: str = ""
    shows_several_dates: bool = False
    found_by: tuple[str, ...] = ()
    """The keys whose selectors found an element."""


_NOTHING = Selected()


class Selectors:
    def __init__(self, setting: Mapping[str, str], lookup: Lookup, style: DateStyle) -> None:
        self._selectors = {normal_key(key): selector for key, selector in setting.items()}
        self._fields = {key: lookup.field_of(key) for key in self._selectors}
        self._style, self.lookup = style, lookup

    def read(self, page: Page, language: str) -> Selected:
        if not self._selectors:
            return _NOTHING
        found = {key: shown_values(page, selector) for key, selector in self._selectors.items()}
        fields: dict[str, object] = {}
        keys: dict[str, object] = {}
        dates: list[str] = []
        style = in_language(self._style, language)
        for key, texts in found.items():
            field, texts = self._fields[key], list(filter(None, texts))
            if field == "date":
                dates = _dates_in(texts, style, self._style.language)
            elif field == "updated":
                fields[field] = next(iter(_dates_in(texts, style, self._style.language)), "")
            elif field == "image":
                fields[field] = list(filter(None, map(page.resolve, texts)))
            elif field and texts:
                escaped = [html.escape(text, quote=False) for text in texts]
                fields[field] = escaped if field in _LISTS else escaped[0]
            elif texts:
                keys[key] = texts[0]
        is_list = not all(_agree(dates[0], other, style) for other in dates[1:])
        return Selected(
            {field: value for field, value in fields.items() if value},
            keys,
            dates[0] if dates and not is_list else "",
            is_list,
            tuple(key for key in found if found[key]),
        )

    def faults(self, found_by: set[str]) -> Iterator[Finding]:
        """`found_by` has the keys whose selectors found an element in some page."""
        for key, selector in self._selectors.items():
            if not (self._fields[key] or key in OPT_OUT_KEYS):
                message = "no such front matter key"
                fix = "Use one such as date, title or keywords."
                yield new_finding("unknown-setting", message, fix, f"selectors.{key}")
            elif key not in found_by:
                message = f"{quoted(selector)} finds no element in any page"
                fix = "Compare it with a built page's HTML; what a script adds later is not there."
                yield new_finding("unused-setting", message, fix, f"selectors.{key}")


def in_their_order(dates: Iterable[str], style: DateStyle) -> Callable[[str], str]:
    """A function that rewrites a date such as 3/10/2026 in the order that a site's dates show.

    That is where one of them shows an order, as 12/25/2026 does, and none shows the other.
    A `date_format` beats this.
    """
    numbers = [found for found in map(_YEAR_LAST.match, dates) if found and not style.pattern]
    is_day_first, is_month_first = (any(int(each[n]) > 12 for each in numbers) for n in (1, 2))
    if is_day_first == is_month_first:
        return str
    form = "{2}-{1:0>2}-{0:0>2}" if is_day_first else "{2}-{0:0>2}-{1:0>2}"
    return lambda date: _YEAR_LAST.sub(lambda found: form.format(*found.groups()), date, count=1)


def in_language(style: DateStyle, tag: str) -> DateStyle:
    language = read_language(tag) if tag else None
    return replace(style, language=language.code) if language else style


def _dates_in(texts: list[str], style: DateStyle, sites_language: str) -> list[str]:
    """The whole dates among them. With none, the first text with digits, to be refused."""
    numbered = [text[:MAX_DATE_LENGTH] for text in texts if re.search(r"\d", text)]
    first_few = list(dict.fromkeys(numbered))[:_MOST_DATES_READ]
    dates = [first_date(text, style.pattern, style.language, sites_language) for text in first_few]
    return list(filter(None, dates)) or numbered[:1]


def _agree(one: str, other: str, style: DateStyle) -> bool:
    first, second = date_if_readable(one, style), date_if_readable(other, style)
    if not (first and second):
        return one == other
    return first.at.date() == second.at.date() if first.alone != second.alone else first == second

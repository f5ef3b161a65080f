"""The setting `selectors`: values from the elements that readers see, above all their dates."""

import html
import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from newssitemap.errors import BadValue
from newssitemap.findings import Finding, new_finding
from newssitemap.frontmatter.lookup import OPT_OUT_KEYS, Lookup
from newssitemap.frontmatter.values import normal_key
from newssitemap.pages.facts import Page, shown_values
from newssitemap.phrasing import quoted
from newssitemap.rules.dates import MAX_DATE_LENGTH, DateStyle, instant_of, read_date
from newssitemap.rules.languages import read_language
from newssitemap.rules.text import ascii_digits

_LISTS = ("keywords", "tickers", "genres", "authors", "section", "image")
_MOST_DATES_READ = 5  # of a page's elements; that is enough to tell a list
_LIKELY_SELECTORS = ("[itemprop=datePublished]", "[itemprop~=datePublished]", "time")
_TIME = r"\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm]\b)?(?:Z| ?[+-]\d\d:?\d\d\b(?!:))?"
_IN_NUMBERS = re.compile(
    r"(?<!\d)(?:(?P<year>\d{4})\s*[-/.年년]\s*(?P<month>\d\d?)\s*[-/.月월]\s*(?P<day>\d\d?)"
    rf"|(?P<year_last>\d\d?[-/.] ?\d\d?[-/.] ?\d{{4}}))(?!\d)"
    rf"(?:\D{{1,12}}?(?P<time>{_TIME}))?"
)
# Without these, dateparser fills gaps from today, and reads "2 hours ago".
_WHOLE_DATES_ONLY = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}


class Selected(msgspec.Struct, frozen=True, gc=False):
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
        self._style = style

    def read(self, page: Page) -> Selected:
        if not self._selectors:
            return _NOTHING
        found = {key: shown_values(page, selector) for key, selector in self._selectors.items()}
        fields: dict[str, object] = {}
        keys: dict[str, object] = {}
        dates: list[str] = []
        style = in_language(self._style, page.language)
        for key, texts in found.items():
            field, texts = self._fields[key], list(filter(None, texts))
            if field == "date":
                dates = _dates_in(texts, style)
            elif field == "updated":
                fields[field] = next(iter(_dates_in(texts, style)), "")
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
                message, fix = (
                    "no such front matter key",
                    "Use one such as date, title or keywords.",
                )
                yield new_finding("unknown-setting", message, fix, f"selectors.{key}")
            elif key not in found_by:
                message = f"{quoted(selector)} finds no element in any page"
                fix = "Compare it with a built page's HTML; what a script adds later is not there."
                yield new_finding("unused-setting", message, fix, f"selectors.{key}")


def suggested_selector(page: Page) -> str:
    """One that finds a single element here, which is likely to show the page's date."""
    return next((each for each in _LIKELY_SELECTORS if len(page.attributes(each, "id")) == 1), "")


def in_language(style: DateStyle, tag: str) -> DateStyle:
    language = read_language(tag) if tag else None
    return replace(style, language=language.code) if language else style


def _dates_in(texts: list[str], style: DateStyle) -> list[str]:
    """The whole dates among them. With none, the first text with digits, to be refused."""
    numbered = [text[:MAX_DATE_LENGTH] for text in texts if re.search(r"\d", text)]
    dates = [_first_date(text, style) for text in list(dict.fromkeys(numbered))[:_MOST_DATES_READ]]
    return list(filter(None, dates)) or numbered[:1]


def _agree(one: str, other: str, style: DateStyle) -> bool:
    try:
        first, second = read_date(one, style), read_date(other, style)
    except BadValue:
        return one == other
    return first.at.date() == second.at.date() if first.alone != second.alone else first == second


@lru_cache(maxsize=4096)  # a list repeats the dates of its stories
def _first_date(text: str, style: DateStyle) -> str:
    """In a form that `read_date` takes. Numbers stay as they are, so that it judges their order."""
    if instant_of(text, style) < math.inf:
        return text
    numbers = _IN_NUMBERS.search(text := ascii_digits(text))
    if in_words := _with_a_months_name(
        text[: numbers.start()] if numbers else text, style.language
    ):
        return in_words
    if not numbers:
        return ""
    day = numbers["year_last"] or "{year}-{month:0>2}-{day:0>2}".format(**numbers.groupdict())
    return f"{day} {numbers['time'] or ''}".strip()


def _with_a_months_name(text: str, language: str) -> str:
    if not re.search(r"\d{4}", text):
        return ""
    from dateparser.search import search_dates

    # Many themes print English months on a page in another language.
    for code in dict.fromkeys([language.partition("-")[0], "en"]):
        with suppress(ValueError, OverflowError):  # a language that it does not know
            for words, at in search_dates(text, [code], _WHOLE_DATES_ONLY) or ():
                if str(at.year) in words and re.search(r"[^\W\d]", words):
                    return str(at.isoformat() if re.search(r"\d:\d\d", words) else at.date())
    return ""

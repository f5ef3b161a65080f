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
from newssitemap.frontmatter.lookup import Lookup
from newssitemap.frontmatter.opt_outs import OPT_OUT_KEYS
from newssitemap.frontmatter.values import normal_key
from newssitemap.pages.facts import Page, shown_values
from newssitemap.phrasing import quoted
from newssitemap.rules.dates import MAX_DATE_LENGTH, DateStyle, instant_of, read_date
from newssitemap.rules.format import PLAIN_LISTS
from newssitemap.rules.languages import read_language
from newssitemap.rules.text import ascii_digits

_LISTS = (*PLAIN_LISTS, "tickers", "genres", "authors")
_MOST_DATES_READ = 5  # of a page's elements; that is enough to tell a list
_LIKELY_SELECTORS = ("[itemprop=datePublished]", "[itemprop~=datePublished]", "time")
_IN_NUMBERS = re.compile(
    r"(?<!\d)(?:(?P<year>\d{4})\s*[-/.年년]\s*(?P<month>\d\d?)\s*[-/.月월]\s*(?P<day>\d\d?)"
    r"|(?P<year_last>\d\d?[-/.] ?\d\d?[-/.] ?\d{4}))(?!\d)"
)
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
_DAY = re.compile(r"(?<!\d)\d\d?(?!\d)")
_MOST_WORDS_OF_A_DATE = 5  # 10 de marzo de 2026
_TIME = re.compile(
    r"(?i)(?P<before>\D{1,12}?)(?P<clock>\d\d?:\d\d(?::\d\d)?)(?: ?(?P<half>[ap])\.?m\b\.?)?"
    r"(?:(?P<offset>Z\b| ?[+-]\d\d:?\d\d\b(?!:)| (?:UTC|GMT)(?:[+-][\d:]+)?)"
    r"|(?P<zone_name> (?-i:[A-Z]{2,4})\b))?"
)
_AFTERNOON = re.compile("下午|晚上|午後|오후")  # which stands before the time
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
    for year in _YEAR.finditer(text, 0, numbers.start() if numbers else len(text)):
        if day := _with_a_months_name(text[: year.end()], text[year.start() :], style.language):
            return day + _time_at_start_of(text[year.end() :])
    if not numbers:
        return ""
    day = numbers["year_last"] or "{year}-{month:0>2}-{day:0>2}".format(**numbers.groupdict())
    return day + _time_at_start_of(text[numbers.end() :])


def _with_a_months_name(up_to_year: str, from_year: str, language: str) -> str:
    """The fewest words beside a year that make a whole date, so that no other number joins it."""
    import dateparser

    before, after = up_to_year.split(), from_year.split()
    phrases = [before[-count:] for count in range(1, _MOST_WORDS_OF_A_DATE + 1)] + [after[:3]]
    for phrase in dict.fromkeys(map(" ".join, phrases)):
        if not (_DAY.search(phrase) and re.search(r"[^\W\d]", phrase)):
            continue
        # Many themes print English months on a page in another language.
        for code in dict.fromkeys([language.partition("-")[0], "en"]):
            with suppress(ValueError, OverflowError):  # a language that it does not know
                if at := dateparser.parse(phrase, languages=[code], settings=_WHOLE_DATES_ONLY):
                    return str(at.date())
    return ""


def _time_at_start_of(rest: str) -> str:
    """With a space before it. Empty for none, and for one in an unclear zone such as EST."""
    if not (time := _TIME.match(rest)) or time["zone_name"]:
        return ""
    half = time["half"] or ("p" if _AFTERNOON.search(time["before"]) else "")
    return f" {time['clock']}{half and f' {half}m'}{time['offset'] or ''}"

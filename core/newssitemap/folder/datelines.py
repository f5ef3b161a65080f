"""The first date in a text that readers see. Where its time is in doubt, the day alone."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import lru_cache

from newssitemap.rules.dates import is_iso
from newssitemap.rules.text import ascii_digits

_IN_NUMBERS = re.compile(
    r"(?<!\d)(?:(?P<year>\d{4})\s*[-/.年년]\s*(?P<month>\d\d?)\s*[-/.月월]\s*(?P<day>\d\d?)"
    r"|(?P<year_last>\d\d?[-/.] ?\d\d?[-/.] ?\d{4}))(?!\d)[日일]?"
)
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
_DAY = re.compile(r"(?<!\d)\d\d?(?!\d)")
_MOST_WORDS_OF_A_DATE = 5  # 10 de marzo de 2026
# Without these, dateparser fills gaps from today, and reads "2 hours ago".
_WHOLE_DATES_ONLY = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
# A date's phrase ends at a bar or a bullet. `09:30-11:00` is a range, and has no offset.
_CLOCK = re.compile(
    r"(?P<before>[^\d|·•]*)(?P<hour>\d\d?)(?P<rest>:[0-5]\d(?::[0-5]\d)?)(?:\.\d+)?"
    r"(?P<after>[^\d|·•]*?)(?:(?P<utc>Z|UTC|GMT)\)?\s*(?:[|·•]|$)|(?:[|·•]|$)"
    r"|(?:(?:UTC|GMT) ?|(?=\+|-\d{4})|(?<=:\d\d:\d\d))(?P<offset>[+-]\d\d?(?::?\d\d)?)(?![\d:]))"
)


@lru_cache(maxsize=4096)  # a list repeats the dates of its stories
def first_date(text: str, pattern: str | None, *languages: str) -> str:
    """In a form that `read_date` takes. Numbers stay as they are, so that it judges their order."""
    text = ascii_digits(text)
    with suppress(ValueError):
        if (is_iso(text) and "T" in text) or (pattern and datetime.strptime(text, pattern)):
            return text
    numbers = _IN_NUMBERS.search(text)
    for year in _YEAR.finditer(text, 0, numbers.start() if numbers else len(text)):
        if day := _with_a_months_name(text[: year.end()], text[year.start() :], languages):
            return day + _time_at_start_of(text[year.end() :], languages)
    if not numbers:
        return ""
    day = numbers["year_last"] or "{year}-{month:0>2}-{day:0>2}".format(**numbers.groupdict())
    return day + _time_at_start_of(text[numbers.end() :], languages)


def _locales(languages: Sequence[str]) -> list[str]:
    """dateparser's names for them, and for English, which many themes print on any page."""
    from dateparser.data import language_order

    codes = [{"no": "nb"}.get(each, each.partition("-")[0]) for each in (*languages, "en")]
    return [name for code in codes for name in language_order if name.partition("-")[0] == code]


def _with_a_months_name(up_to_year: str, from_year: str, languages: Sequence[str]) -> str:
    """The fewest words beside a year that make a whole date, so that no other number joins it."""
    import dateparser

    before, after = up_to_year.split(), from_year.split()
    phrases = [before[-count:] for count in range(1, _MOST_WORDS_OF_A_DATE + 1)] + [after[:3]]
    for phrase in dict.fromkeys(map(" ".join, phrases)):
        if _DAY.search(phrase) and re.search(r"[^\W\d]", phrase):
            for name in dict.fromkeys(_locales(languages)):
                with suppress(ValueError, OverflowError):
                    if at := dateparser.parse(phrase, languages=[name], settings=_WHOLE_DATES_ONLY):
                        return str(at.date())
    return ""


def _time_at_start_of(rest: str, languages: Sequence[str]) -> str:
    """With a space before it. Empty unless every word beside the clock is understood."""
    if not (clock := _CLOCK.match(rest)):
        return ""
    joined = re.sub(r"(?<=\b\w)\. ?(?=\w\b)", "", f"{clock['before']} {clock['after']}")  # p. m.
    words = re.findall(r"[^\s,.()，،–—@-]+", joined)
    meanings = {_meaning(word, languages) for word in words} - {"skip"}
    hour = int(clock["hour"])
    if meanings == {"pm"} and hour:
        hour = hour % 12 + 12
    elif meanings == {"am"} and hour <= 12:
        hour %= 12
    elif meanings:
        return ""
    zone = f" GMT{clock['offset'] or ''}" if clock["utc"] or clock["offset"] else ""
    return f" {hour:02}{clock['rest']}{zone}" if int(clock["hour"]) < 24 else ""


def _meaning(word: str, languages: Sequence[str]) -> str | None:
    """`am`, `pm`, or `skip` for a word such as "at". In capitals, that may be a zone instead."""
    from dateparser.languages.loader import default_loader

    for kind in ("am", "pm") if word.isupper() else ("am", "pm", "skip"):
        for name in _locales(languages):
            if word.lower() in " ".join(default_loader.get_locale(name).info.get(kind, ())).split():
                return kind
    return None

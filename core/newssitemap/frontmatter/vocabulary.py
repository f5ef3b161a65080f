"""Fields whose words Google prescribes. A word that it would refuse is dropped, with a note."""

import re
import unicodedata

from msgspec.structs import replace

from newssitemap.findings import Finding, Note
from newssitemap.frontmatter import values
from newssitemap.rules import format

_OPEN = ("open", "free", "public")


def read_tickers(value: object, note: Note, *, strict: bool) -> tuple[str, ...]:
    tickers = []
    for ticker in values.distinct(map(_spelled_ticker, values.items(value))):
        if fault := format.ticker_fault(ticker, strict=strict):
            note(_left_out(fault))
        else:
            tickers.append(ticker)
    if fault := format.ticker_count_fault(tickers, strict=strict):
        note(replace(fault, message=f"{fault.message}, so the first were kept"))
        return tuple(tickers[: format.MAX_TICKERS])
    return tuple(tickers)


def read_genres(value: object, note: Note) -> tuple[str, ...]:
    genres = []
    for word in values.items(value):
        if genre := format.spelled_as_in(format.GENRES, word):
            genres.append(genre)
        else:
            note(_left_out(format.genre_fault(word)))
    return tuple(values.distinct(genres))


def read_access(value: object, note: Note) -> str:
    if not (word := values.one_text(value)):
        return ""
    access = format.spelled_as_in(format.ACCESS, word)
    if not access and not format.spelled_as_in(_OPEN, word):
        note(_left_out(format.access_fault(word)))
    return access or ""


def _spelled_ticker(item: str) -> str:
    return re.sub(r"\s*:\s*", ":", unicodedata.normalize("NFKC", item)).upper()


def _left_out(fault: Finding) -> Finding:
    return replace(fault, message=f"{fault.message} and was left out")

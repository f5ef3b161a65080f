"""The news sitemap format: namespaces, limits, fields, dialects and vocabularies."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

import msgspec

from newssitemap.errors import Fault
from newssitemap.findings import Finding, new_finding
from newssitemap.phrasing import quoted

SITEMAP_NS = "http://www.sitemaps.org/schemas/sitemap/0.9"
NEWS_NS = "http://www.google.com/schemas/sitemap-news/0.9"
IMAGE_NS = "http://www.google.com/schemas/sitemap-image/1.1"
XHTML_NS = "http://www.w3.org/1999/xhtml"

# As lxml spells a tag: f"{NEWS}title".
S, NEWS, IMAGE, XHTML = (f"{{{uri}}}" for uri in (SITEMAP_NS, NEWS_NS, IMAGE_NS, XHTML_NS))
URLSET, INDEX = f"{S}urlset", f"{S}sitemapindex"

# The protocol at sitemaps.org.
MAX_ENTRIES = 50_000
MAX_FILE_BYTES = 50 * 1024 * 1024
MAX_URL_LENGTH = 2047
# Ours: fifty for each entry of the fullest file. A tree of 50 MB of `<a/>` would take gigabytes.
MAX_TAGS = 50 * MAX_ENTRIES
# Google's guide to news sitemaps.
MAX_ARTICLES = 1000
MAX_AGE_HOURS = 48
# Google's schema, sitemap-news.xsd.
MAX_TICKERS = 5
GENRES = ("PressRelease", "Satire", "Blog", "OpEd", "Opinion", "UserGenerated")
ACCESS = ("Subscription", "Registration")
REQUIRED_ELEMENTS = ("publication", "publication_date", "title")

DEFAULT_FILENAME = "news-sitemap.xml"
DEFAULT_DIALECT = "2012"


class Label(msgspec.Struct, frozen=True):
    """What the articles of one file share, where files are split by label."""

    name: str
    language: str
    access: str = ""
    press_release: bool = False

    @classmethod
    def of(cls, name: str, language: str, access: str, genres: Sequence[str]) -> "Label":
        return cls(name, language, access, "PressRelease" in genres)


class Field(msgspec.Struct, frozen=True):
    """A value that front matter can give. For a plain list, its row here is all that it takes.

    Any other has a reader of its own, and an attribute of the same name in `Story`.
    """

    keys: tuple[str, ...]
    """Where it is looked for, after `news_<field>`."""
    element: str = ""
    """Its child of <news:news>, if it has one."""
    dialects: tuple[str, ...] = ()
    """Those that have that element."""
    schema_property: str = ""
    """Its property in a NewsArticle, where the value goes there as it is."""
    plain_list: Literal["words", "names"] | None = None
    """For a list that needs no checking. A name may hold a comma; words are parted at each."""


# The elements stand in the order of Google's schema.
FIELDS = {
    "publication": Field((), "publication", ("2012", "minimal")),
    "language": Field(("lang", "language")),
    "access": Field(("access",), "access", ("2012",)),
    "genres": Field(("genres", "genre"), "genres", ("2012",), "genre"),
    "date": Field(("date",), "publication_date", ("2006", "2012", "minimal")),
    "title": Field(("title",), "title", ("2012", "minimal")),
    "geo_locations": Field(("geo_locations", "geo_location"), "geo_locations", ("2012",)),
    "keywords": Field(("keywords", "tags"), "keywords", ("2006", "2012"), "keywords", "words"),
    "tickers": Field(("tickers", "stock_tickers", "ticker"), "stock_tickers", ("2006", "2012")),
    "updated": Field(("updated", "modified", "date.updated")),
    "image": Field(("image", "cover", "og_image", "featured_image")),
    "moved_from": Field(("moved_from",)),
    "authors": Field(("authors", "author")),
    "section": Field(
        ("category", "categories"), schema_property="articleSection", plain_list="names"
    ),
}
PLAIN_LISTS = tuple(name for name, field in FIELDS.items() if field.plain_list)


class Dialect(msgspec.Struct, frozen=True):
    elements: dict[str, str]
    """The children of <news:news>, in order, each with its field."""
    label_has_access_and_genre: bool = True
    one_label_a_file: bool = False
    strict_tickers: bool = True
    extensions: bool = True
    """Whether images and hreflang links may stand beside <news:news>."""

    def file_label(self, label: Label) -> Label:
        return label if self.label_has_access_and_genre else Label(label.name, label.language)


def _elements(dialect: str) -> dict[str, str]:
    return {field.element: name for name, field in FIELDS.items() if dialect in field.dialects}


DIALECTS = {
    "2006": Dialect(
        _elements("2006"), one_label_a_file=True, strict_tickers=False, extensions=False
    ),
    "2012": Dialect(_elements("2012")),
    "minimal": Dialect(_elements("minimal"), label_has_access_and_genre=False),
}

SIGNATURE = "Written by newssitemap for "


def signature(filename: str) -> str:
    """The comment by which we know our own files. XML allows no `--` inside one."""
    return f"<!-- {SIGNATURE}{filename.replace('--', '-%2D')} -->"


def file_too_large(problem: str = f"is over {MAX_FILE_BYTES // 2**20} MB unpacked") -> Fault:
    return Fault("file-too-large", f"the file {problem}", "Split it into several under an index.")


# Google's schema refuses `.` and `-`, but real symbols have them: NYSE:BRK.B, INDEXSP:.INX.
_TICKER = re.compile(r"(?:([A-Z0-9]+):)?([.-]?[A-Z0-9][A-Z0-9.-]*)")


# Wire copy names the exchange in a suffix, as in AAPL.O. These are Google Finance's names.
_REUTERS_SUFFIXES = {"O": "NASDAQ", "OQ": "NASDAQ", "N": "NYSE", "TO": "TSE", "L": "LON"}
_REUTERS_SUFFIXES |= {"PA": "EPA", "DE": "ETR", "AS": "AMS", "MI": "BIT", "MC": "BME"}
_REUTERS_SUFFIXES |= {"T": "TYO", "HK": "HKG", "AX": "ASX", "NS": "NSE"}
# What exchanges call themselves in press releases, where Google Finance has another name.
_OTHER_NAMES = {"NASD": "NASDAQ", "LSE": "LON", "XETRA": "ETR"}


@lru_cache(maxsize=1024)
def ticker_fault(ticker: str, *, strict: bool) -> Finding | None:
    parts = _TICKER.fullmatch(ticker.upper())
    named, _, symbol = ticker.upper().partition(":")
    if symbol and (googles := _OTHER_NAMES.get(re.sub(r"\W", "", named))):
        problem = "is unknown to Google Finance"
        fix = f"Write it as {googles}:{symbol.rstrip('.')}."
    elif not parts:
        problem = "is not in a form that Google takes"
        fix = "Copy EXCHANGE:SYMBOL from Google Finance; an exchange has only letters and digits."
    elif not parts[1] and strict:
        symbol, _, suffix = parts[2].rpartition(".")
        exchange = _REUTERS_SUFFIXES.get(suffix) if symbol else None
        advised = f"{exchange}:{symbol}" if exchange else f"EXCHANGE:{parts[2]}"
        problem, fix = "has no exchange", f"Write it as {advised}."
    elif parts[1] == "BOM" and not parts[2].isdigit():  # Google's schema names this mistake
        problem, fix = "is unknown to Google Finance", "Use its number, as in BOM:500325."
    else:
        return None
    return new_finding("bad-ticker", f"ticker {quoted(ticker)} {problem}", fix)


def ticker_count_fault(tickers: Sequence[str], *, strict: bool) -> Finding | None:
    if len(tickers) <= MAX_TICKERS or not strict:
        return None
    message = f"there are {len(tickers)} tickers, and Google takes {MAX_TICKERS}"
    return new_finding("too-many-tickers", message, "Keep those that the story is mainly about.")


def spelled_as_in(vocabulary: Sequence[str], word: str) -> str | None:
    """The vocabulary's spelling of a word typed in any case, with spaces or hyphens."""
    letters = re.sub(r"[\W_]", "", word).lower()
    return next((known for known in vocabulary if known.lower() == letters), None)


def genre_fault(genre: str) -> Finding:
    fix = f"Use {', '.join(GENRES[:-1])} or {GENRES[-1]}."
    return new_finding("bad-genre", f"genre {quoted(genre)} is not one of Google's", fix)


def access_fault(access: str) -> Finding:
    fix = f"Use {' or '.join(ACCESS)}, or nothing for an open article."
    return new_finding("bad-access", f"access {quoted(access)} is not one of Google's", fix)

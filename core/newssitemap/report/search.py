"""Finding a story by what an editor remembers of it. The report's page searches the same way."""

import re
import unicodedata
from urllib.parse import unquote

from newssitemap.report.model import Row
from newssitemap.rules.text import QUOTE_MARKS

IGNORED = f"[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u200b-\u200f\u202a-\u202e{QUOTE_MARKS}]"
"""Accents, Hebrew and Arabic points, direction marks and quote marks."""
SPELLED_AS = dict(zip("ßæœøłđðþıς‐‑–—", "ss ae oe o l d d th i σ - - - -".split(), strict=True))  # noqa: SIM905
"""Letters that are no base letter with an accent, and dashes."""

_SPELLINGS = str.maketrans(SPELLED_AS)


def folded(text: str) -> str:
    return re.sub(IGNORED, "", unicodedata.normalize("NFKD", text).lower()).translate(_SPELLINGS)


def places(row: Row) -> list[str]:
    url = row.url or ""
    return list(dict.fromkeys([row.source, url, unquote(url)]))


def matches(row: Row, text: str) -> bool:
    """Whether its path or URL contains the text, or its headline has all the words."""
    wanted = text.casefold()
    if any(wanted in each.casefold() for each in places(row)):
        return True
    as_the_shell_completes_it = wanted.replace("\\", "/").endswith(f"/{row.source.casefold()}")
    words, headline = folded(text).split(), folded(row.headline)
    return as_the_shell_completes_it or (bool(words) and all(word in headline for word in words))

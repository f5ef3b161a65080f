"""The one kind of message that builds and `check` give, and the table of its codes."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

import msgspec

Level = Literal["error", "warning", "notice", "ignore"]

MAX_SHOWN_PER_CODE = 20
MAX_QUOTED_LENGTH = 120


class Levels(NamedTuple):
    """How grave a code is in each place, or None where it does not occur."""

    build: Level | None = None
    check: Level | None = None


CODES = {
    "bad-setting": Levels(build="error"),
    "write-failed": Levels(build="error"),
    "unknown-setting": Levels(build="warning"),
    "bad-site-url": Levels(build="warning"),
    "file-exists": Levels(build="warning"),
    "bad-front-matter": Levels(build="warning"),
    "guessed-date": Levels(build="warning"),
    "bad-title": Levels(build="warning"),
    "internal-error": Levels(build="warning"),
    "no-site-url": Levels(build="notice"),
    "nothing-listed": Levels(build="notice"),
    "doubtful-language": Levels(build="notice"),
    "too-many-places": Levels(build="notice"),
    "missing-image": Levels(build="notice"),
    "bad-updated": Levels(build="notice"),
    "field-too-large": Levels(build="notice"),
    "bad-date": Levels(build="warning", check="error"),
    "bad-language": Levels(build="warning", check="error"),
    "bad-url": Levels(build="warning", check="error"),
    "not-canonical": Levels(build="warning", check="error"),
    "duplicate-url": Levels(build="warning", check="warning"),
    "future-date": Levels(build="notice", check="warning"),
    "bad-ticker": Levels(build="notice", check="error"),
    "too-many-tickers": Levels(build="notice", check="error"),
    "bad-genre": Levels(build="notice", check="error"),
    "bad-access": Levels(build="notice", check="error"),
    "bad-xml": Levels(check="error"),
    "bad-namespace": Levels(check="error"),
    "missing-tag": Levels(check="error"),
    "unknown-tag": Levels(check="error"),
    "too-many-urls": Levels(check="error"),
    "file-too-large": Levels(check="error"),
    "nested-index": Levels(check="error"),
    "missing-sitemap": Levels(check="error"),
    "no-page": Levels(check="error"),
    "noindex": Levels(check="error"),
    "redirect": Levels(check="error"),
    "blocked-page": Levels(check="error"),
    "bad-order": Levels(check="warning"),
    "stale-article": Levels(check="warning"),
    "empty-sitemap": Levels(check="warning"),
    "escaped-twice": Levels(check="warning"),
    "bad-name": Levels(check="warning"),
}


class Finding(msgspec.Struct, frozen=True):
    """What is wrong, and how to mend it. The build or the check fills in where, and how grave."""

    code: str
    message: str
    fix: str
    source: str = ""
    line: int | None = None
    level: Level | None = msgspec.field(default=None, name="severity")

    @property
    def text(self) -> str:
        """One line, for where the source is named already."""
        return printable(f"{self.message}. {self.fix} [{self.code}]")

    def __str__(self) -> str:
        place = f"{self.source}:{self.line}" if self.line else self.source
        return f"{printable(place)}: {self.text}" if place else self.text


Note = Callable[[Finding], None]
"""Takes a finding that costs an article a detail, but not its place."""


class Fault(Exception):
    """Raised for a value that can't be used."""

    def __init__(
        self, code: str, message: str, fix: str, source: str = "", line: int | None = None
    ) -> None:
        self.finding = Finding(code, message, fix, source, line)
        super().__init__(self.finding)


def abridged(findings: Iterable[Finding]) -> Iterator[Finding]:
    """The first findings of each code, then one that counts the rest."""
    seen = Counter[tuple[str, Level | None]]()
    for finding in findings:
        seen[finding.code, finding.level] += 1
        if seen[finding.code, finding.level] <= MAX_SHOWN_PER_CODE:
            yield finding
    for (code, level), count in seen.items():
        if count > MAX_SHOWN_PER_CODE:
            message = f"{count - MAX_SHOWN_PER_CODE} more of this kind"
            yield Finding(code, message, "Mend those above to see them.", level=level)


def quoted(text: str) -> str:
    """A user's value as a message shows it."""
    more = "…" if len(text) > MAX_QUOTED_LENGTH else ""
    return f'"{printable(text[:MAX_QUOTED_LENGTH])}{more}"'


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def printable(text: str) -> str:
    """One line, without controls or direction overrides that could steer a terminal."""
    if text.isprintable():
        return text
    unprintable = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
    return re.sub(unprintable, lambda found: f"\\u{ord(found[0]):04x}", text)


def log_line(text: str) -> str:
    """A printable line that a CI runner will not take for one of its commands."""
    text = printable(text).replace("##[", "##\\u005b").replace("##vso[", "##vso\\u005b")
    return text.replace(":", "\\u003a", 1) if text.lstrip().startswith("::") else text

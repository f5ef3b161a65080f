"""A source file, read again for what Pelican's readers don't keep."""

import re
from datetime import datetime
from difflib import get_close_matches
from functools import lru_cache
from typing import Literal

from dateutil.parser import parse
from pelican.utils import get_date

from newssitemap import Page, mend_header

# Python-Markdown's rules: a header is the first block, as far as each line is a key or indented.
_BLOCK = re.compile(r"(?sm)-{3}\s*?\n(.*?)^(?:-{3}|\.{3})|(.*?)(?:\n[ \t]*\n|\Z)")
_KEPT = re.compile(r"(?a)(?P<last_key> {0,3}[\w-]+:).*\n(?:(?: {4}|\t| {1,3}\t).*\S.*\n)*")
_UNPUBLISHED = re.compile(r"(?im)^\s*status\s*:\s*(draft|hidden|skip)\b")
_QUOTED_WHOLE = re.compile(r"""^(["'])((?:(?!\1).)*)\1$""")
_SUFFIXES_THAT_WE_READ = ("md", "markdown", "mkd", "mdown", "rst", "html", "htm")
_SYNTAXES: dict[str, Literal["lines", "yaml"]] = {
    "MarkdownReader": "lines",
    "YAMLMetadataReader": "yaml",
}
_STATUSES = ("published", "draft", "hidden", "skip")
_DEFAULTS = datetime(2000, 1, 1), datetime(2004, 3, 20)


class Source:
    def __init__(self, text: str, suffix: str) -> None:
        self._text, self._suffix = text, suffix
        block = _BLOCK.match(self._text)
        self._header = (block[1] or block[2] or "") if block else ""

    def typed(self, key: str) -> str | None:
        """A key's first line."""
        if self._suffix == "rst":
            found = re.search(rf"(?im)^:{key}:(.*)", self._text)
        elif self._suffix in ("html", "htm"):
            page = Page(self._text.encode("ascii", "xmlcharrefreplace"), "")
            return (key == "title" and page.title) or page.meta.get(key, [None])[0]
        else:
            found = re.search(rf"(?im)^ {{0,3}}{key}:(.*)", self._header)
        return _QUOTED_WHOLE.sub(r"\2", found[1].strip()) if found else None

    def why_refused(self, reader: str) -> tuple[str, str] | None:
        """The usual causes for which Pelican logs an error and drops a source, with the fix."""
        if "\ufffd" in self._text:
            line = self._text.partition("\ufffd")[0].count("\n") + 1
            return f"line {line} is not in UTF-8", "Save the file as UTF-8."
        if self._suffix not in _SUFFIXES_THAT_WE_READ:
            return None
        if syntax := _SYNTAXES.get(reader):
            syntax = syntax if self._text.lstrip().startswith("--") else "lines"
            return mend_header(self._text, syntax, required=("Title", "Date"), repair=_repaired)
        for key in ("Status", "Date", "Modified"):
            typed = self.typed(key.lower())
            if typed is not None and (repaired := _repaired(key.lower(), typed)) != typed:
                fix = f"Write it as {repaired}." if repaired else "Take that key out."
                return f'Pelican can\'t read its {key}, "{typed}"', fix
        if not self.typed("title") and self._suffix != "rst":  # where a heading is the title
            return "Pelican found no title in its header", "Give it one."
        if not self.typed("date"):
            return "Pelican found no date in its header", "Give it one like {now}."
        return None

    def _unread_lines(self) -> tuple[str, str]:
        """The header from the first line that Python-Markdown can't read, and the key above."""
        rest, last_key = f"{self._header}\n", ""
        while kept := _KEPT.match(rest):
            rest, last_key = rest[kept.end() :], kept["last_key"]
        return rest, last_key

    def why_unpublished(self, status: str) -> tuple[str, str]:
        if self.typed("status"):
            return f"it has Status: {status}", "To publish it, change that to Status: published."
        cause = f"the site's settings or a plugin give it the status {status}"
        return cause, "To publish it, add the line Status: published."

    def cut_header(self) -> str:
        """The lines of a Markdown header from the first that Python-Markdown can't read."""
        rest, last_key = self._unread_lines()
        is_wrapped_title = last_key.strip().lower() == "title:" and rest.strip()
        if is_wrapped_title or re.match(r"( +|- )\S", rest):  # that key lost the rest of its value
            rest = f"{last_key}\n{rest}"
        return _UNPUBLISHED.sub("draft: true", rest).strip()


@lru_cache(maxsize=1)  # the core asks several things of one article in a row
def read_source(path: str) -> Source:
    try:
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            return Source(file.read(), path.rpartition(".")[2].lower())
    except OSError:  # a plugin made the article up
        return Source("", "")


def _repaired(key: str, value: str) -> str | None:
    """A value that Pelican takes for this key. None where the key is better left out."""
    bare = value.strip("\"'“”‘’ ")
    if key == "status" and value and value.lower() not in _STATUSES:
        return next(iter(get_close_matches(bare.lower(), _STATUSES)), "published")
    if key in ("date", "modified") and not _is_a_date(value):
        if key == "modified" and not bare:
            return None
        return bare if _is_a_date(bare) else "{now}"
    return value


def _is_a_date(text: str) -> bool:
    try:
        return bool(get_date(text))
    except (ValueError, ArithmeticError):
        return False


def is_partial(date: str) -> bool:
    """Whether Pelican took its day, month or year from today's."""
    if not date or re.match(r"\d{4}-\d\d-\d\d", date):
        return False
    try:
        one, other = (parse(date, default=default, ignoretz=True) for default in _DEFAULTS)
    except (ValueError, ArithmeticError):
        return False  # then it is not what Pelican read
    return one != other

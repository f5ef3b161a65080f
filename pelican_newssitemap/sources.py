"""A source file, read again for what Pelican's readers don't keep."""

import re
from datetime import datetime
from functools import lru_cache

from dateutil.parser import parse
from pelican.utils import get_date

from newssitemap import Page

# Python-Markdown's rules: a header is the first block, as far as each line is a key or indented.
_BLOCK = re.compile(r"(?sm)-{3}\s*?\n(.*?)^(?:-{3}|\.{3})|(.*?)(?:\n[ \t]*\n|\Z)")
_KEPT = re.compile(r"(?a)(?P<last_key> {0,3}[\w-]+:).*\n(?:(?: {4}|\t| {1,3}\t).*\S.*\n)*")
_UNPUBLISHED = re.compile(r"(?im)^\s*status\s*:\s*(draft|hidden|skip)\b")
_QUOTED_WHOLE = re.compile(r"""^(["'])((?:(?!\1).)*)\1$""")
_DEFAULTS = datetime(2000, 1, 1), datetime(2004, 3, 20)


class Source:
    def __init__(self, path: str) -> None:
        try:
            with open(path, encoding="utf-8-sig", errors="replace") as file:
                self._text = file.read()
        except OSError:  # a plugin made the article up
            self._text = ""
        self._suffix = path.rpartition(".")[2].lower()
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

    def why_refused(self) -> tuple[str, str] | None:
        """The usual causes for which Pelican logs an error and drops a source, with the fix."""
        date_fix = "Write it like 2026-03-10T09:30:00+01:00."
        for key in ("date", "modified"):
            try:
                get_date(self.typed(key) or "2000-01-01")
            except (ValueError, ArithmeticError):
                return f'Pelican can\'t read its {key.title()}, "{self.typed(key)}"', date_fix
        if not self.typed("title") and self._suffix != "rst":  # where a heading is the title
            return "Pelican found no Title in its header", "Add a Title line."
        if not self.typed("date"):
            return "Pelican found no Date in its header", f"Add a Date line. {date_fix}"
        return None

    def why_unpublished(self, status: str) -> tuple[str, str]:
        if self.typed("status"):
            return f"it has Status: {status}", "To publish it, change that to Status: published."
        cause = f"the site's settings or a plugin give it the status {status}"
        return cause, "To publish it, add the line Status: published."

    def cut_header(self) -> str:
        """The lines of a Markdown header from the first that Python-Markdown can't read."""
        rest, last_key = f"{self._header}\n", ""
        while kept := _KEPT.match(rest):
            rest, last_key = rest[kept.end() :], kept["last_key"]
        if re.match(r"( +|- )\S", rest):  # that key lost the rest of its value
            rest = f"{last_key}\n{rest}"
        return _UNPUBLISHED.sub("draft: true", rest).strip()


read_source = lru_cache(maxsize=1)(Source)
"""The core asks several things of one article in a row."""


def is_partial(date: str) -> bool:
    """Whether Pelican took its day, month or year from today's."""
    if re.match(r"\d{4}-\d\d-\d\d", date):
        return False
    try:
        one, other = (parse(date, default=default, ignoretz=True) for default in _DEFAULTS)
    except (ValueError, ArithmeticError):
        return False  # then it is not what Pelican read
    return one != other

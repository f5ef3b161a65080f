"""One of Pelican's articles as the core's record."""

import html
import re
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from datetime import datetime, time, timezone
from functools import lru_cache
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import msgspec
from markupsafe import Markup
from pelican.utils import get_date

from newssitemap import Article, Finding, Moment
from pelican_newssitemap import addresses

_MIDNIGHT = time()
_NAMED_OFFSET = re.compile(r"(?:GMT|UTC)([+-])\d")


class PelicanArticle(Article, frozen=True, kw_only=True):
    content: Any = None
    """Pelican's article, where it has made one."""
    text: str = ""
    """Its source, where we have read that already."""
    settings: Mapping[str, Any] = {}
    """The generator's: a cached article keeps those of an earlier build."""
    built_pages: Container[object] = ()
    author_urls: dict[str, str | None] = msgspec.field(default_factory=dict)
    """By name. A site's articles share it."""

    def dates(self, *, reread: bool) -> Mapping[str, object]:
        dates: dict[str, object] = {}
        read = self.meta.get("date")
        if isinstance(at := getattr(self.content, "date", read), datetime):
            dates["date"] = self._moment(at, read)
        if not reread:
            return dates
        # Not the article's attribute, which a plugin may have set to the time of a commit.
        if isinstance(modified := self.meta.get("modified"), datetime):
            dates["modified"] = self._moment(modified, modified)
        dates |= self._with_the_offset_as_typed()
        if self.meta.get("reader") == "myst":  # which cuts the time off a date
            for key in ("date", "modified"):
                if ":" in (text := (self.typed(key) or "").partition(" #")[0]):
                    dates[key] = text
        return dates

    @property
    def _path(self) -> str:
        return getattr(self.content, "source_path", "") or f"{self.settings['PATH']}/{self.source}"

    def source_text(self) -> str:
        return self.text or saved_text(self._path)

    def typed(self, key: str) -> str | None:
        return super().typed(key) or self._in_path(key) or ""

    def _moment(self, at: datetime, read: object) -> Moment:
        """`read` is what Pelican read in the source, or made up for it."""
        local = isinstance(read, datetime) and not read.tzinfo
        if not at.tzinfo:
            zone = self.meta.get("timezone") or self.settings.get("TIMEZONE", "UTC")
            at, local = at.replace(tzinfo=ZoneInfo(str(zone))), True
        guessed = read is None
        if self.settings.get("DEFAULT_DATE") and isinstance(read, datetime):
            guessed = self._is_default(read)
        return Moment(at, local and at.time() == _MIDNIGHT, local, guessed)

    def _is_default(self, read: datetime) -> bool:
        default = self.settings["DEFAULT_DATE"]
        if isinstance(default, str) and default != "fs":
            return bool(read == get_date(default))
        if type(read) is not datetime:  # a date that Pelican parsed from text is of a subclass
            return False
        if default != "fs":
            return read == datetime(*default)
        # The fraction gives away a file time that a cache kept from before a checkout.
        with suppress(OSError):
            if read == datetime.fromtimestamp(Path(self._path).stat().st_mtime):
                return True
        return bool(read.microsecond)

    def _with_the_offset_as_typed(self) -> dict[str, Moment]:
        """Pelican reads `UTC+2` as POSIX does, which is two hours west of Greenwich."""
        turned: dict[str, Moment] = {}
        for key in ("date", "modified"):
            read = self.meta.get(key)
            if not (isinstance(read, datetime) and (offset := read.utcoffset())):
                continue
            if sign := _NAMED_OFFSET.search(self.typed(key) or ""):
                meant = abs(offset) if sign[1] == "+" else -abs(offset)
                if meant != offset:
                    turned[key] = Moment(read.replace(tzinfo=timezone(meant)))
        return turned

    def findings(self) -> Iterator[Finding]:
        yield from self._address_faults()
        for key, meant in self._with_the_offset_as_typed().items():
            message = (
                f"its {key.title()} is listed as {meant}, but Pelican reverses the sign after "
                "UTC or GMT, so its page may show another time"
            )
            yield Finding("doubtful-date", message, f"Write it as {meant}.")

    def _in_path(self, key: str) -> str | None:
        for setting in ("FILENAME_METADATA", "PATH_METADATA"):
            if key in (pattern := re.compile(self.settings.get(setting) or "")).groupindex:
                text = self.source if setting == "PATH_METADATA" else Path(self.source).stem
                if (found := pattern.match(text)) and found[key]:
                    return found[key]
        return None

    def cut_header(self) -> str:
        return self.lines_after_a_slip() if self.meta.get("reader") == "markdown" else ""

    def body(self) -> str:
        if self.embargoed:
            return ""
        # Under RELATIVE_URLS, `content` has links that suit whichever page was written last.
        return str(self.content.get_content(self.settings["SITEURL"] or ""))

    def texts(self) -> Iterator[str]:
        if self.meta.get("reader") in ("yamlmetadata", "myst"):  # Pelican's own change no value
            yield self.source_text()

    def credits(self) -> Mapping[str, object]:
        authors = [
            {"name": str(author), "url": self._page_url(author)}
            for author in getattr(self.content, "authors", ())
        ]
        category = str(getattr(self.content, "category", ""))
        made_up = self.settings.get("DEFAULT_CATEGORY"), *self.source.split("/")[-2:-1]
        if category in made_up and not self.typed("category"):
            category = ""
        return {"authors": authors, "category": [category]}

    def _page_url(self, author: Any) -> str | None:
        """Pelican works an address out anew each time, and a site has few authors."""
        if (name := str(author)) not in self.author_urls:
            page = getattr(author, "save_as", None)
            is_built = page in self.built_pages
            self.author_urls[name] = addresses.escaped(author.url, page) if is_built else None
        return self.author_urls[name]

    def translation_key(self) -> str | None:
        """Articles that share a slug are translations to Pelican, even each day's of a column."""
        if not self.built_pages:  # Pelican has not paired any yet
            return getattr(self.content, "slug", None)
        group = (self.content, *self.content.translations)
        is_a_series = len({each.lang for each in group}) < len(group)
        day = self.content.date.date() if is_a_series else ""
        return f"{min(str(each.source_path) for each in group)} {day}"

    def reason(self) -> tuple[str, str] | None:
        if not self.host_status:
            return None
        status = self.meta.get("status") or self.content.status
        if self.typed("status"):
            return f"it has Status: {status}", "To publish it, change that to Status: published."
        cause = f"the site's settings or a plugin give it the status {status}"
        return cause, "To publish it, add the line Status: published."

    def _address_faults(self) -> Iterator[Finding]:
        overrides = ("url" in self.meta) + ("save_as" in self.meta)
        if not overrides or not self.page:
            return
        usual = self.settings["ARTICLE_URL"], self.settings["ARTICLE_SAVE_AS"]
        prefixed = overrides == 2 or not addresses.serves(*map(str, usual), prefixed=False)
        if not addresses.serves(self.url, self.page, prefixed=prefixed):
            message = (
                f'its Url is "{self.url}" but it is saved as "{self.page}", so it is not listed'
            )
            yield Finding("bad-url", message, "Set Url and Save_as to the same page.")


def front_matter(content: Any, settings: Mapping[str, Any]) -> Mapping[str, object]:
    """Its metadata, with the title as a plugin may have changed it."""
    meta: Mapping[str, object] = content.metadata
    title = getattr(content, "title", None)
    if title and "title" in settings["FORMATTED_FIELDS"]:  # so it is HTML, blocks and all
        title = html.escape(Markup(title).striptags(), quote=False)
    if title is meta.get("title") and "date" in meta:
        return meta
    return {"date": None, **meta, "title": title}  # None says that only a plugin gave it a date


@lru_cache(maxsize=1)  # the core asks several things of one article in a row
def saved_text(path: str | Path) -> str:
    with suppress(OSError), open(path, "rb", buffering=0) as file:
        return file.read().decode("utf-8-sig", "replace").replace("\r\n", "\n")
    return ""  # a plugin made the article up

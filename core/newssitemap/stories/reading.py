"""An article's front matter as it was typed, and the date that counts: what every status needs."""

import math
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, time
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from newssitemap.errors import Fault
from newssitemap.findings import Finding, ignore, new_finding
from newssitemap.frontmatter.fields import UnreadableDate, read_lost_header, read_published
from newssitemap.frontmatter.lookup import read_cut_header
from newssitemap.records import Article
from newssitemap.rules.dates import EASTMOST, DateStyle, Moment, read_date
from newssitemap.sites import ReadySite

# The most by which a generator misreads a date: the widest offset, with its sign turned round.
_LONGEST_CORRECTION = 2 * EASTMOST


class Reading:
    def __init__(self, article: Article, site: ReadySite, *, at_any_age: bool) -> None:
        self.article, self.site = article, site
        self.front = site.lookup.front_matter(article)
        self.notes: list[Finding] = []
        """What there is to say of it if it is listed."""
        self.doubts: tuple[Finding, ...] = ()
        """What there is to say of it even though it has expired."""
        self.cut_keys: Collection[str] = ()
        """Those that stood below a line at which the generator ended its header."""
        if (text := article.lost_header()) and (lost := read_lost_header(text, self.front)):
            self.front, unreadable = lost
            self._take_date(unreadable)
            return
        self._take_date(self._read_date())
        if self.instant >= site.window.start and self.is_dated_by_a_plugin():
            self._undo_a_renewal()
        may_be_fresh = self.instant >= site.window.start - _LONGEST_CORRECTION
        if isinstance(self.date, Moment) and (may_be_fresh or at_any_age):
            self._read_source_again()

    def _read_date(self) -> Moment | UnreadableDate | None:
        """Its language is looked up only for a date that is unclear without it."""
        front, site = self.front, self.site
        if isinstance(date := read_published(front, site.dates), UnreadableDate):
            with suppress(Fault):
                language = site.publication.language(front, self.article.language, ignore)
                return read_published(front, replace(site.dates, language=language.code))
        return date

    def _take_date(self, date: Moment | UnreadableDate | None) -> None:
        self.date = date
        self.published = date if isinstance(date, Moment) and not date.guessed else None
        self.instant = date.instant if isinstance(date, Moment) else -math.inf

    def _undo_a_renewal(self) -> None:
        """A plugin may adjust a date, but one that dates by git makes a whole archive look new."""
        site, typed = self.site, self.article.meta["date"]
        if not (self.published and isinstance(typed, datetime)):
            return
        zone = ZoneInfo(site.given.timezone) if site.given.timezone else site.dates.zone
        own = read_date(typed, DateStyle(zone))
        own = replace(own, alone=own.local and typed.time() == time())
        if own.instant < site.window.start:
            message = f"a plugin dates it {self.published}, but its source has {own}"
            fix = "If it is new, correct the date in its source. If not, nothing needs doing."
            self.doubts = (new_finding("doubtful-date", f"{message}, so it is not listed", fix),)
            self.front = self.front.updated_with({"date": own})
            self._take_date(own)

    def is_dated_by_a_plugin(self) -> bool:
        """Whether the generator's date for it is not the one that it read in the source."""
        date, meta = self.date, self.article.meta
        if not (isinstance(date, Moment) and date is self.front.own.get("date") and "date" in meta):
            return False
        typed = meta["date"]
        if not isinstance(typed, datetime):
            return typed is None
        return typed.replace(tzinfo=typed.tzinfo or date.at.tzinfo) != date.at

    def _read_source_again(self) -> None:
        """For its values as they were typed. That is costly, so most old articles go without."""
        typed = self.front.as_typed(self.article)
        if text := self.article.cut_header():
            whole = typed
            typed, finding = read_cut_header(text, whole)
            self.cut_keys = {key for key in typed.own if typed.own[key] is not whole.own.get(key)}
            self.notes += filter(None, [finding])
        if typed is not self.front:
            self.front = typed
            self._take_date(self._read_date())

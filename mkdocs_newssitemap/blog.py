"""A post of Material's blog plugin, or of MaterialX's, as the core's record."""

from collections.abc import Mapping
from datetime import UTC, date, datetime
from typing import Any
from zoneinfo import ZoneInfo

import yaml
from mkdocs.utils.meta import get_data

from mkdocs_newssitemap.records import MkDocsArticle
from newssitemap import Moment


class Post(MkDocsArticle, frozen=True, kw_only=True, gc=False):
    post: Any
    zone: str | None
    """Our setting `timezone`."""
    holds_future_posts: bool
    """Whether the blog has `draft_if_future_date`."""
    invents_dates: bool
    """MaterialX dates an undated post by git or its file time, even over `.meta.yml`."""

    def computed(self) -> Mapping[str, object]:
        computed = dict(super().computed())
        given = self.meta.get("date")
        if self.host_status == "held":  # the blog lets it go by its own reading of the date
            computed["date"] = Moment(self.post.config.date.created)
        elif self.invents_dates and isinstance(given, datetime) and given.tzinfo:
            computed["date"] = given if self._typed_date() else self._inherited_date(given)
        elif self.zone and isinstance(given, dict) and (typed := self._typed_date()):
            computed["date"] = given | {"created": typed}  # the blog has marked it as UTC
        return computed

    def _typed_date(self) -> object:
        typed = get_data(self.text())[1].get("date")
        return typed.get("created") if isinstance(typed, dict) else typed

    def _inherited_date(self, invented: datetime) -> object:
        inherited = [(yaml.safe_load(text) or {}).get("date") for text in self.inherited()]
        return next(filter(None, reversed(inherited)), Moment(invented, guessed=True))

    def reason(self) -> tuple[str, str] | None:
        if self.host_status != "draft":
            return None
        return (
            "it has draft: true",
            "To publish it, remove that from its front matter or .meta.yml.",
        )

    def credits(self) -> Mapping[str, object]:
        # A post's own `authors` are ids, which lead to the entries of `.authors.yml`.
        keys = ("name", "url", "type")
        return {"authors": [{key: each.get(key) for key in keys} for each in self.post.authors]}

    def how_to_hold(self, due: Moment) -> str:
        if not self.holds_future_posts:
            return "To hold the page back, give the blog plugin draft_if_future_date: true."
        if self.meta.get("draft") is False:
            return "To hold the page back, remove its draft: false."
        if due.local and due.at.utcoffset():
            return _read_as_utc(due.at)
        return "The blog holds a post back by the real clock alone."

    def zone_warning(self) -> str | None:
        """For a held post that the blog will let go at another time than its author meant."""
        typed = self._typed_date() if self.host_status == "held" else None
        if not (self.zone and isinstance(typed, date)) or getattr(typed, "tzinfo", None):
            return None
        meant = self.post.config.date.created.astimezone(UTC).replace(tzinfo=ZoneInfo(self.zone))
        return _read_as_utc(meant) if meant.utcoffset() else None


def _read_as_utc(meant: datetime) -> str:
    return (
        f"The blog reads a date with no offset as UTC, and not as {meant.tzinfo}. "
        f"To publish the page on time, write it as {meant.isoformat()}."
    )

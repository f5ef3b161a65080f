"""A post of Material's blog plugin, or of MaterialX's, as the core's record."""

from collections.abc import Mapping
from datetime import datetime
from typing import TYPE_CHECKING, Any

import yaml
from mkdocs.utils.meta import get_data

from mkdocs_newssitemap.records import MkDocsArticle
from newssitemap import Moment

if TYPE_CHECKING:
    from mkdocs.config.defaults import MkDocsConfig


def blog_plugins(config: "MkDocsConfig") -> list[Any]:
    return [plugin for name, plugin in config.plugins.items() if "/blog" in name]


class Post(MkDocsArticle, frozen=True, kw_only=True):
    post: Any
    zone: str | None
    """Our setting `timezone`."""
    invents_dates: bool
    """MaterialX dates an undated post by git or its file time, even over `.meta.yml`."""

    def dates(self, *, reread: bool) -> Mapping[str, object]:
        given = self.meta.get("date")
        if self.host_status == "held":  # the blog lets it go by its own reading of the date
            return {"date": Moment(self.post.config.date.created)}
        if self.invents_dates and isinstance(given, datetime) and given.tzinfo:
            return {"date": given if self._typed_date() else self._inherited_date(given)}
        if self.zone and isinstance(given, dict) and (typed := self._typed_date()):
            return {"date": given | {"created": typed}}  # the blog has marked it as UTC
        return {}

    def _typed_date(self) -> object:
        typed = get_data(self._text())[1].get("date")
        return typed.get("created") if isinstance(typed, dict) else typed

    def _inherited_date(self, invented: datetime) -> object:
        inherited = [(yaml.safe_load(text) or {}).get("date") for text in list(self.texts())[1:]]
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

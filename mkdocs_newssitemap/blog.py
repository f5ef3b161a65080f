"""A post of Material's blog plugin, or of MaterialX's, as the core's record."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml
from mkdocs.utils.meta import get_data

from mkdocs_newssitemap.records import MkDocsArticle
from newssitemap import Moment, mend_header

if TYPE_CHECKING:
    from mkdocs.config.defaults import MkDocsConfig

_REFUSED_POST = re.compile(r"Error reading metadata .*?of post '(?P<post>.+)' in '(?P<folder>.+)':")


def blog_plugins(config: "MkDocsConfig") -> list[Any]:
    return [plugin for name, plugin in config.plugins.items() if "/blog" in name]


def how_to_mend(error: str) -> str:
    """What to type in a header that stopped the blog, whose error says only where YAML gave up."""
    if found := _REFUSED_POST.search(error):
        with suppress(OSError, ValueError):
            text = Path(found["folder"], found["post"]).read_text("utf-8-sig")
            if mended := mend_header(text, "yaml", required=("date",), repair=_repaired):
                return f"In {found['post']}, {mended[0]}. {mended[1]}"
    return ""


def _repaired(key: str, value: str) -> str:
    """The blog takes only YAML's own dates, which have no quotes, and seconds in any time."""
    if key != "date" or value.startswith("{"):
        return value
    bare = value.strip("\"'")
    for spelling in (value, bare, f"{bare}:00"):
        with suppress(yaml.YAMLError, ValueError):
            if isinstance(yaml.safe_load(spelling), date):
                return spelling
    return "{now}"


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

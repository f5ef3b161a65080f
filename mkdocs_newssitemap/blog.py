"""Material's blog plugin, or MaterialX's: which posts it refuses, and a post as our record."""

import json
import posixpath
import re
from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from datetime import date, datetime
from difflib import get_close_matches
from typing import Any

import yaml
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.utils.meta import YAML_RE, get_data

from mkdocs_newssitemap.records import MkDocsArticle
from newssitemap import Moment, mend_header


class Blog:
    def __init__(self, name: str, plugin: Any) -> None:
        self.plugin, settings = plugin, plugin.config
        self.invents_dates = name.startswith("materialx/")
        self._root = posixpath.normpath(settings.blog_dir)
        self.posts = posixpath.normpath(settings.post_dir.format(blog=self._root))
        """What the path of each of its posts begins with."""
        self.index = posixpath.normpath(f"{self._root}/index.md")
        self.holds_coming_posts = bool(settings.draft_if_future_date and not settings.draft)

    def moved(self, url: str) -> str:
        """Where it moves a file that lies among its posts."""
        return posixpath.normpath(url.replace(self.posts, self._root, 1))

    def refusal(self, text: str, meta: Any, *, is_read: bool) -> tuple[str, str] | None:
        """Why it would stop the build at a post, and the fix.

        `is_read` says whether its header could be parsed, and merged with what it inherits.
        """
        settings, has_date = self.plugin.config, self.invents_dates or "date" in meta
        has_header = self.invents_dates or YAML_RE.match(text)  # MaterialX needs none
        if not (is_read and has_date and has_header and _is_taken(meta)):
            required = () if has_date else ("date",)
            mended = mend_header(text, "yaml", required=required, repair=_repaired)
            fix = "Give each key the form that it has in the other posts, and in any .meta.yml."
            return mended or ("the blog refuses one of its values", fix)
        if meta.get("draft") and not settings.draft:
            return None
        authors = set(meta.get("authors", ())) if settings.authors else set()
        if authors and (unknown := authors - set(self.plugin.authors)):
            fix = "Correct it, or add that author there."
            return f'its author "{min(unknown)}" is not in the blog\'s .authors.yml', fix
        allowed = settings.categories and settings.categories_allowed
        if allowed and (unknown := set(meta.get("categories", ())) - set(allowed)):
            return f'the blog has no category "{min(unknown)}"', f"Use {' or '.join(allowed)}."
        line = settings.post_excerpt_separator
        if settings.post_excerpt == "required" and line not in text:
            return "the blog requires an excerpt", f"Add the line {line} below its first paragraph."
        return None


def themes_plugins(config: MkDocsConfig, kind: str) -> dict[str, Any]:
    """By name, such as `material/blog`, or `material/blog #2` for a second one."""
    plugins = config.plugins.items()
    return {name: each for name, each in plugins if name.split()[0].endswith(f"/{kind}")}


def blogs_of(config: MkDocsConfig) -> list[Blog]:
    named = themes_plugins(config, "blog").items()
    return [Blog(name, plugin) for name, plugin in named if plugin.config.enabled]


def is_damaged(text: str) -> bool:
    """Whether it has a fenced header that is no YAML, which MkDocs passes over in silence."""
    header = YAML_RE.match(text)
    try:
        return bool(header and not isinstance(yaml.safe_load(header[1]) or {}, dict))
    except (yaml.YAMLError, ValueError):
        return True


def _is_taken(meta: Mapping[str, Any]) -> bool:
    """By the blog's own rules for its keys. A title must be text, to make an address of."""
    from material.plugins.blog.structure.config import PostConfig

    config = PostConfig()
    config.load_dict({"date": date.min} | {key: copy(meta[key]) for key in config if key in meta})
    try:
        return not config.validate()[0] and isinstance(meta.get("title", ""), str)
    except Exception:  # at which the blog stops too
        return False


def _repaired(key: str, value: str) -> str | None:
    """The first spelling that the blog takes. None where the key is better left out."""
    bare = value.strip("\"'")
    spellings = [value, json.dumps(bare, ensure_ascii=False)]
    if key in ("authors", "categories"):
        items = [item.strip(" \"'") for item in value.strip("[]").split(",") if item.strip()]
        spellings = [value, f"[{', '.join(items)}]", json.dumps(items, ensure_ascii=False)]
    elif key in ("draft", "pin"):  # in doubt, a draft stays one
        spellings = [value, "false" if get_close_matches(bare.lower(), ["false", "no"]) else "true"]
    elif key == "date":
        spellings = [value, bare, re.sub(r"(?<=[ T])(\d\d?:\d\d)(?![:\d])", r"\1:00", bare)]
    for spelling in spellings:
        with suppress(yaml.YAMLError, ValueError):
            if _is_taken({key: yaml.safe_load(spelling)}):
                return spelling
        if key not in ("date", "authors", "categories") and not _is_yaml(spelling):
            return value  # `mend_header` quotes it
    return "{now}" if key == "date" else None


def _is_yaml(value: str) -> bool:
    with suppress(yaml.YAMLError, ValueError):
        return bool(yaml.safe_load(f"key: {value}"))
    return False


class Post(MkDocsArticle, frozen=True, kw_only=True):
    has_zone: bool
    """Whether our setting `timezone` is given."""
    invents_dates: bool
    """MaterialX dates an undated post by git or its file time, even over `.meta.yml`."""

    @property
    def post(self) -> Any:
        return self.file.page

    def dates(self, *, reread: bool) -> Mapping[str, object]:
        given = self.meta.get("date")
        if self.host_status == "held":  # the blog lets it go by its own reading of the date
            return {"date": Moment(self.post.config.date.created)}
        if self.invents_dates and isinstance(given, datetime) and given.tzinfo:
            return {"date": given if self._typed_date() else self._inherited_date(given)}
        if self.has_zone and isinstance(given, dict) and (typed := self._typed_date()):
            return {"date": given | {"created": typed}}  # the blog has marked it as UTC
        return {}

    def _typed_date(self) -> object:
        typed = get_data(self.source_text())[1].get("date")
        return typed.get("created") if isinstance(typed, dict) else typed

    def _inherited_date(self, invented: datetime) -> object:
        inherited = [(yaml.safe_load(text) or {}).get("date") for text in list(self.texts())[1:]]
        return next(filter(None, reversed(inherited)), Moment(invented, guessed=True))

    def credits(self) -> Mapping[str, object]:
        # A post's own `authors` are ids, which lead to the entries of `.authors.yml`.
        keys = ("name", "url", "type")
        return {"authors": [{key: each.get(key) for key in keys} for each in self.post.authors]}

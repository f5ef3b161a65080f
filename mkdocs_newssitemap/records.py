"""MkDocs's pages and configuration as the core's records."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

import msgspec
import yaml
from mkdocs.utils.meta import get_data

from newssitemap import Article, Moment, Site

if TYPE_CHECKING:
    from mkdocs.config.defaults import MkDocsConfig
    from mkdocs.structure.files import File, Files

_FENCE = re.compile(r"[\s\ufeff]*---")
_HOST_NAMES = {"publication_name": "site_name", "language": "the theme's language"}


class MkDocsArticle(Article, frozen=True, kw_only=True, gc=False):
    file: "File"

    def body(self) -> str:
        return (self.file.page and self.file.page.content) or ""

    def shown_title(self) -> str:
        if not (page := self.file.page):
            return ""
        # `page.title` prefers the navigation's label to the heading.
        return next((item.title for item in page.toc if item.level == 1), str(page.title or ""))

    def text(self) -> str:
        return self.file.content_string

    def inherited(self) -> Iterator[str]:
        paths = self.meta.get("__extends")  # the meta plugin's record of what it merged
        for path in paths if isinstance(paths, list) else ():
            yield Path(self.file.src_dir or "", path).read_text("utf-8-sig")

    def lost_header(self) -> str:
        if not _FENCE.match((self.file.page and self.file.page.markdown) or ""):
            return ""
        text = self.text()
        return "" if get_data(text)[1] else text  # the body may begin with a rule

    def credits(self) -> Mapping[str, object]:
        post: Any = self.file.page
        if not _is_a("Post", self.file):
            return {}
        # A post's own `authors` are ids.
        return {"authors": [{"name": each.name, "url": each.url} for each in post.authors]}

    def translation_key(self) -> str | None:
        return getattr(self.file, "norm_src_uri", None)  # static-i18n's


class HeldPost(MkDocsArticle, frozen=True, kw_only=True):
    def computed(self) -> Mapping[str, object]:
        """The blog lets it go by its own reading of the date."""
        post: Any = self.file.page
        return {"date": Moment(post.config.date.created)}


class MaterialXPost(MkDocsArticle, frozen=True, kw_only=True):
    """MaterialX dates an undated post by git or its file time, even over `.meta.yml`."""

    def computed(self) -> Mapping[str, object]:
        date = self.meta.get("date")
        if not isinstance(date, datetime) or not date.tzinfo or "date" in get_data(self.text())[1]:
            return {}
        inherited = [(yaml.safe_load(text) or {}).get("date") for text in self.inherited()]
        return {"date": next(filter(None, reversed(inherited)), Moment(date, guessed=True))}


class LanguageBuild(msgspec.Struct, frozen=True):
    """static-i18n rewrites one config for each language, so what we need of it is copied."""

    files: "Files"
    pages: Sequence["File"]
    """Those that are built."""
    output: str
    url: str
    name: str
    language: str
    invents_dates: bool
    encrypted: set[str]
    """The sources of the pages that mkdocs-encryptcontent locks."""

    @classmethod
    def of(cls, config: "MkDocsConfig", files: "Files") -> Self:
        # Material has `language`, and leaves `locale` at English.
        language = config.theme.get("language") or config.theme.locale
        invents_dates = any(name.startswith("materialx/blog") for name in config.plugins)
        pages = files.documentation_pages()
        return cls(
            files,
            pages,
            config.site_dir,
            config.site_url or "",
            config.site_name,
            str(language),
            invents_dates,
            {file.src_uri for file in pages if hasattr(file.page, "encryptcontent")},
        )

    def site(self, options: Mapping[str, Any]) -> Site:
        # Of two pages with one path, the later is written last.
        owners = {file.dest_uri: file for file in self.pages}
        # A dirty build does not render the pages that are unchanged.
        skipped = {file for file in self.pages if file.page and file.page.content is None}
        return Site(
            output=Path(self.output),
            url=self.url,
            name=self.name,
            language=self.language,
            articles=[
                self._article(file, owners.get(file.dest_uri, file))
                for file in self.files
                if _is_authored(file) and file not in skipped
            ],
            options=options,
            host_names=_HOST_NAMES,
            static_url=self._static_url,
            shares_output=True,
            partial=bool(skipped),
        )

    def _article(self, file: "File", owner: "File") -> MkDocsArticle:
        meta = file.page.meta if file.page else {}
        if file.src_uri in self.encrypted:
            meta = {**meta, "password": True}  # the plugin took the real one out
        kind = MaterialXPost if self.invents_dates and _is_a("Post", file) else MkDocsArticle
        status: Literal["draft", "held", "redirect"] | None = None
        if excluded := file.inclusion.is_excluded():
            status = "draft"
            if _is_a("Post", file) and not isinstance(meta.get("draft"), bool):
                kind, status = HeldPost, "held"  # by `draft_if_future_date`
        elif meta.get("template") == "redirect.html":
            status = "redirect"
        return kind(
            source=file.src_uri,
            url=file.page.url if file.page else file.url,
            page=None if excluded else file.dest_uri,
            meta=meta,
            language=getattr(file, "locale", None),
            host_status=status,
            overwritten_by=None if owner is file else owner.src_uri,
            file=file,
        )

    def _static_url(self, path: str) -> str | None:
        file = self.files.get_file_from_path(path)
        copied = file and file.inclusion.is_included() and not file.is_documentation_page()
        return file.url if file and copied else None


def _is_authored(file: "File") -> bool:
    """Neither a blog's index, archive or category, nor static-i18n's untranslated copy."""
    return (
        file.is_documentation_page()
        and getattr(file, "locale", None) == getattr(file, "locale_alternate_of", None)
        and not _is_a("View", file)
    )


def _is_a(name: str, file: "File") -> bool:
    """By name, since the blog plugin may not be installed."""
    kind: type = type(file.page)
    return name in _names_of_bases(kind)


@cache
def _names_of_bases(kind: type) -> set[str]:
    return {base.__name__ for base in kind.__mro__}

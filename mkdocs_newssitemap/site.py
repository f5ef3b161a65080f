"""A MkDocs build as the core's `Site`."""

import re
from collections.abc import Callable, Container, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

import msgspec
from mkdocs.structure.files import InclusionLevel
from mkdocs.utils.meta import get_data

from mkdocs_newssitemap.blog import Post, blog_plugins
from mkdocs_newssitemap.records import (
    MkDocsArticle,
    filled_title,
    lost_header,
    source_of,
    variable_pattern,
)
from newssitemap import Article, Site

if TYPE_CHECKING:
    from mkdocs.config.defaults import MkDocsConfig
    from mkdocs.structure.files import File, Files

_WORDING = {
    "publication_name": "site_name",
    "language": "the theme's language",
    "draft": "the setting draft_docs",
    "source_suffixes": ".md .markdown .mdown .mkdn .mkd",
    "why_no_article": "it is a blog's index, or a plugin left it out",
}


class LanguageBuild(msgspec.Struct, frozen=True):
    """static-i18n rewrites one config for each language, so what we need of it is copied."""

    files: "Files"
    pages: Sequence["File"]
    """Those that are built."""
    output: str
    content: str
    url: str
    name: str
    language: str
    invents_dates: bool
    variable: re.Pattern[str]
    holds_future_posts: bool
    encrypted: set[str]
    """The sources of the pages that mkdocs-encryptcontent locks."""
    kept_texts: Mapping[str, str]
    """The sources that plugins made outside `docs_dir`. They delete those before we write."""
    exclude_docs: Any
    top_level: int

    @classmethod
    def of(cls, config: "MkDocsConfig", files: "Files", *, with_pages: bool = True) -> Self:
        # Material has `language`, and leaves `locale` at English.
        language = config.theme.get("language") or config.theme.locale
        pages = files.documentation_pages() if with_pages else []
        extensions = config.mdx_configs
        toc = extensions.get("markdown.extensions.toc") or extensions.get("toc") or {}
        return cls(
            files=files,
            pages=pages,
            output=config.site_dir,
            content=config.docs_dir,
            url=config.site_url or "",
            name=config.site_name,
            language=str(language),
            invents_dates=any(name.startswith("materialx/blog") for name in config.plugins),
            variable=variable_pattern(config.plugins),
            holds_future_posts=any(
                blog.config.get("draft_if_future_date") for blog in blog_plugins(config)
            ),
            encrypted={file.src_uri for file in pages if hasattr(file.page, "encryptcontent")},
            kept_texts={
                file.src_uri: source_of(file)
                for file in pages
                if file.src_dir != config.docs_dir and _is_authored(file)
            },
            exclude_docs=config.exclude_docs,
            top_level=int(toc.get("baselevel", 1)),
        )

    def unbuilt_site(self, options: Mapping[str, Any]) -> Site:
        return Site(
            output=Path(self.output),
            content=Path(self.content),
            url=self.url,
            name=self.name,
            language=self.language,
            articles=(),
            options=options,
            wording=_WORDING,
            static_url=self._static_url,
            shares_output=True,
        )

    def site(self, options: Mapping[str, Any], held: Container[str]) -> Site:
        """Without the held sources, since only stand-ins for them are among its files."""
        # Of two pages with one path, the later is written last.
        owners = {file.dest_uri: file for file in self.pages}
        # A dirty build does not render the pages that are unchanged.
        skipped = {file for file in self.pages if file.page and file.page.content is None}
        articles = [
            self.article(file, options, owners.get(file.dest_uri))
            for file in self.files
            if _is_authored(file) and file not in skipped and file.src_uri not in held
        ]
        return msgspec.structs.replace(
            self.unbuilt_site(options),
            articles=articles,
            partial=bool(skipped),
        )

    def article(
        self,
        file: "File",
        options: Mapping[str, Any],
        owner: "File | None" = None,
        *,
        is_built: bool = False,
    ) -> Article:
        """`owner` is the file that is written at its path. `is_built` overrules its inclusion."""
        meta, kept_text = file.page.meta if file.page else {}, self.kept_texts.get(file.src_uri)
        if file.src_uri in self.encrypted:
            meta = {**meta, "password": True}  # the plugin took the real one out
        if isinstance(title := meta.get("title"), str) and self.variable.search(title):
            meta = {**meta, "title": filled_title(title, file, self.top_level, self.variable)}
        kind: Callable[..., MkDocsArticle] = MkDocsArticle
        if is_post := _is_a("Post", file):
            zone = options.get("timezone")
            kind = partial(Post, post=file.page, zone=zone, invents_dates=self.invents_dates)
        status: Literal["draft", "held", "redirect"] | None = None
        if excluded := file.inclusion.is_excluded() and not is_built:
            status = self._why_excluded(file, meta, is_post=is_post)
            if not (status or meta):  # so MkDocs never read it
                meta = get_data(source_of(file))[1]
        elif meta.get("template") == "redirect.html":
            status = "redirect"
        return kind(
            source=file.src_uri,
            url=file.page.url if file.page else file.url,
            page=None if excluded else file.dest_uri,
            meta=meta,
            language=getattr(file, "locale", None),
            host_status=status,
            overwritten_by=owner.src_uri if owner and owner is not file else None,
            lost_header=lost_header(file, kept_text),
            file=file,
            kept_text=kept_text,
            top_level=self.top_level,
        )

    def _why_excluded(
        self, file: "File", meta: Mapping[str, Any], *, is_post: bool
    ) -> Literal["draft", "held"] | None:
        """None for a page that a plugin dropped, for a reason that we don't know."""
        is_named = self.exclude_docs and self.exclude_docs.match_file(file.src_uri)
        is_a_draft_post = is_post and meta.get("draft") is True
        if is_named or is_a_draft_post or file.inclusion is InclusionLevel.DRAFT:
            return "draft"
        # A post that does not say whether it is a draft is one by `draft_if_future_date`.
        is_held = is_post and self.holds_future_posts and meta.get("draft") is not False
        return "held" if is_held else None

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

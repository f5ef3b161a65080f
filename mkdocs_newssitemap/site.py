"""A finished MkDocs build as the core's `Site`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

import msgspec
from mkdocs.structure.files import InclusionLevel
from mkdocs.utils.meta import get_data

from mkdocs_newssitemap.blog import Post
from mkdocs_newssitemap.records import MkDocsArticle, source_of
from newssitemap import Article, Site

if TYPE_CHECKING:
    from mkdocs.config.defaults import MkDocsConfig
    from mkdocs.structure.files import File, Files

_HOST_NAMES = {
    "publication_name": "site_name",
    "language": "the theme's language",
    "draft": "the setting draft_docs",
}


class LanguageBuild(msgspec.Struct, frozen=True):
    """static-i18n rewrites one config for each language, so what we need of it is copied."""

    files: "Files"
    pages: Sequence["File"]
    """Those that are built."""
    output: str
    url: str
    name: str
    language: str
    plugins: Sequence[str]
    holds_future_posts: bool
    encrypted: set[str]
    """The sources of the pages that mkdocs-encryptcontent locks."""
    kept_texts: Mapping[str, str]
    """The sources that plugins made outside `docs_dir`. They delete those before we write."""
    exclude_docs: Any
    top_level: int

    @classmethod
    def of(cls, config: "MkDocsConfig", files: "Files") -> Self:
        # Material has `language`, and leaves `locale` at English.
        language = config.theme.get("language") or config.theme.locale
        blogs = (plugin.config for name, plugin in config.plugins.items() if "/blog" in name)
        pages = files.documentation_pages()
        extensions = config.mdx_configs
        toc = extensions.get("markdown.extensions.toc") or extensions.get("toc") or {}
        return cls(
            files,
            pages,
            config.site_dir,
            config.site_url or "",
            config.site_name,
            str(language),
            list(config.plugins),
            any(blog.get("draft_if_future_date") for blog in blogs),
            {file.src_uri for file in pages if hasattr(file.page, "encryptcontent")},
            {
                file.src_uri: source_of(file)
                for file in pages
                if file.src_dir != config.docs_dir and _is_authored(file)
            },
            config.exclude_docs,
            int(toc.get("baselevel", 1)),
        )

    def site(self, options: Mapping[str, Any]) -> Site:
        # Of two pages with one path, the later is written last.
        owners = {file.dest_uri: file for file in self.pages}
        # A dirty build does not render the pages that are unchanged.
        skipped = {file for file in self.pages if file.page and file.page.content is None}
        articles = [
            self._article(file, owners.get(file.dest_uri, file), options.get("timezone"))
            for file in self.files
            if _is_authored(file) and file not in skipped
        ]
        return Site(
            output=Path(self.output),
            url=self.url,
            name=self.name,
            language=self.language,
            articles=articles,
            options=options,
            host_names=_HOST_NAMES,
            static_url=self._static_url,
            shares_output=True,
            partial=bool(skipped),
            summary=partial(_zone_warnings, articles),
        )

    def _article(self, file: "File", owner: "File", zone: str | None) -> MkDocsArticle:
        meta = file.page.meta if file.page else {}
        if file.src_uri in self.encrypted:
            meta = {**meta, "password": True}  # the plugin took the real one out
        kind: Callable[..., MkDocsArticle] = MkDocsArticle
        if is_post := _is_a("Post", file):
            kind = partial(
                Post,
                post=file.page,
                zone=zone,
                holds_future_posts=self.holds_future_posts,
                invents_dates=any(name.startswith("materialx/blog") for name in self.plugins),
            )
        status: Literal["draft", "held", "redirect"] | None = None
        if excluded := file.inclusion.is_excluded():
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
            overwritten_by=None if owner is file else owner.src_uri,
            file=file,
            kept_text=self.kept_texts.get(file.src_uri),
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


def _zone_warnings(articles: Sequence[Article], _listed: object) -> Iterator[str]:
    for each in articles:
        if isinstance(each, Post) and (warning := each.zone_warning()):
            yield f"Held back: {each.source}. {warning}"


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

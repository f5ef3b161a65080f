"""A MkDocs build as the core's `Site`."""

import re
from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any, Literal

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.utils.meta import get_data
from msgspec.structs import replace

from mkdocs_newssitemap.blog import Post, blogs_of
from mkdocs_newssitemap.records import (
    MkDocsArticle,
    filled_title,
    lost_header,
    source_of,
    variable_pattern,
)
from newssitemap import Article, Site

_WORDING = {
    "publication_name": "site_name",
    "language": "the theme's language",
    "draft": "draft: true, with the setting embargo: true",
    "source_suffixes": ".md .markdown .mdown .mkdn .mkd",
    "why_no_article": "it is a blog's index, or a plugin left it out",
}


def unbuilt_site(config: MkDocsConfig, options: Mapping[str, Any]) -> Site:
    return Site(
        output=Path(config.site_dir),
        content=Path(config.docs_dir),
        url=config.site_url or "",
        name=config.site_name,
        # Material has `language`, and leaves `locale` at English.
        language=str(config.theme.get("language") or config.theme.locale),
        articles=(),
        options=options,
        wording=_WORDING,
        settings_files=[Path(config.config_file_path or "")],
        shares_output=True,
    )


def without_language(source: str, config: MkDocsConfig) -> str | None:
    """static-i18n has `a.fr.md` or `fr/a.md` for `a.md`. None on a site without that plugin."""
    if not (languages := getattr(config.plugins.get("i18n"), "all_languages", None)):
        return None
    codes = "|".join(map(re.escape, languages))
    return re.sub(rf"^(?:{codes})/|\.(?:{codes})(?=\.\w+$)", "", source)


class LanguageBuild:
    """It copies what a later step changes: static-i18n's config, and files that plugins delete."""

    def __init__(self, config: MkDocsConfig, files: Files, options: Mapping[str, Any]) -> None:
        self._config, self._files, self._site = config, files, unbuilt_site(config, options)
        self._sources = files.documentation_pages(inclusion=InclusionLevel.all)
        self._excluded = {file for file in self._sources if file.inclusion.is_excluded()}
        self._pages = [file for file in self._sources if file not in self._excluded]
        self._blogs = blogs_of(config)
        invents = any(blog.invents_dates for blog in self._blogs)
        self._post = partial(Post, has_zone=bool(options.get("timezone")), invents_dates=invents)
        extensions = config.mdx_configs
        toc = extensions.get("markdown.extensions.toc") or extensions.get("toc") or {}
        self._top_level = int(toc.get("baselevel", 1))
        self._variable = variable_pattern(config.plugins)
        # mkdocs-encryptcontent takes this mark off each page as it writes it.
        self._encrypted = {file for file in self._pages if hasattr(file.page, "encryptcontent")}
        docs_dir = config.docs_dir
        made = (file for file in self._pages if file.src_dir != docs_dir)
        self._kept_texts = {file: source_of(file) for file in made if _is_authored(file)}

    def site(self) -> Site:
        # Of two pages with one path, the later is written last.
        owners = {file.dest_uri: file for file in self._pages}
        # A dirty build does not render the pages that are unchanged.
        skipped = {file for file in self._pages if file.page and file.page.content is None}
        authored = (file for file in self._sources if _is_authored(file) and file not in skipped)
        return replace(
            self._site,
            articles=[self._article(file, owners.get(file.dest_uri, file)) for file in authored],
            static_url=self._static_url,
            built_pages=owners,
            partial=bool(skipped),
        )

    def _article(self, file: File, owner: File) -> Article:
        """`owner` is the file that is written at its path."""
        meta, kept_text = file.page.meta if file.page else {}, self._kept_texts.get(file)
        if file in self._encrypted:
            meta = {**meta, "password": True}  # the plugin took the real one out
        if isinstance(title := meta.get("title"), str) and self._variable.search(title):
            meta = {**meta, "title": filled_title(title, file, self._top_level, self._variable)}
        is_post = _is_a("Post", file)
        status: Literal["draft", "held", "redirect"] | None = None
        if excluded := file in self._excluded:
            status = self._why_excluded(file, meta, is_post=is_post)
            if not (status or meta):  # so MkDocs never read it
                meta = get_data(source_of(file))[1]
        elif meta.get("template") == "redirect.html":
            status = "redirect"
        return (self._post if is_post else MkDocsArticle)(
            source=file.src_uri,
            url=file.page.url if file.page else file.url,
            page=None if excluded else file.dest_uri,
            meta=meta,
            language=getattr(file, "locale", None),
            host_status=status,
            overwritten_by=None if owner is file else owner.src_uri,
            lost_header=lost_header(file.page, kept_text),
            file=file,
            kept_text=kept_text,
            top_level=self._top_level,
            story=getattr(file, "norm_src_uri", None),  # static-i18n's
        )

    def _why_excluded(
        self, file: File, meta: Mapping[str, Any], *, is_post: bool
    ) -> Literal["draft", "held"] | None:
        """None where its front matter says why, or a plugin dropped it for an unknown reason."""
        is_named = (patterns := self._config.exclude_docs) and patterns.match_file(file.src_uri)
        if is_named or file.inclusion is InclusionLevel.DRAFT:
            return "draft"
        # A post that does not say whether it is a draft is one by `draft_if_future_date`.
        is_undecided = is_post and meta.get("draft") is None
        return "held" if is_undecided and any(e.holds_coming_posts for e in self._blogs) else None

    def _static_url(self, path: str) -> str | None:
        file = self._files.get_file_from_path(path)
        copied = file and file.inclusion.is_included() and not file.is_documentation_page()
        return file.url if file and copied else None


def _is_authored(file: File) -> bool:
    """Neither a blog's index, archive or category, nor static-i18n's untranslated copy."""
    is_a_copy = getattr(file, "locale", None) != getattr(file, "locale_alternate_of", None)
    return not (is_a_copy or _is_a("View", file))


def _is_a(name: str, file: File) -> bool:
    """By name, since the blog plugin may not be installed."""
    kind: type = type(file.page)
    return name in _names_of_bases(kind)


@cache
def _names_of_bases(kind: type) -> set[str]:
    return {base.__name__ for base in kind.__mro__}

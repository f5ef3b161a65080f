"""Keeping the stories that an embargo holds, and their files, from a MkDocs build."""

import posixpath
from collections.abc import Iterable, Mapping
from copy import copy
from fnmatch import fnmatchcase
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.utils.meta import get_data
from msgspec.structs import replace

from mkdocs_newssitemap import menus
from mkdocs_newssitemap.blog import Blog, blogs_of, is_damaged, themes_plugins
from mkdocs_newssitemap.records import MkDocsArticle, lost_header, source_of
from mkdocs_newssitemap.site import unbuilt_site, without_language
from newssitemap import Article, Embargo, Site, page_key


class Holding:
    """For one language's build."""

    def __init__(self, config: MkDocsConfig, options: Mapping[str, Any]) -> None:
        self._config, self._blogs = config, blogs_of(config)
        self._site = replace(unbuilt_site(config, options), static_url=self._address)
        self._embargo = Embargo(self._site)
        self._holding_blogs = [blog for blog in self._blogs if blog.holds_coming_posts]
        self._read: dict[File, MkDocsArticle] = {}
        self._static: dict[str, File] = {}
        self.held: set[str] = set()
        """The held sources, and what links call them under static-i18n."""

    def take_out(self, files: Files) -> None:
        """Rule on each source that is new among the files."""
        if not self._embargo.is_on(generator_holds=bool(self._holding_blogs)):
            return
        indexes = {blog.index for blog in self._blogs}
        pages = files.documentation_pages(inclusion=InclusionLevel.is_in_serve)
        new = (file for file in pages if file not in self._read and file.src_uri not in indexes)
        articles = self._articles(new, files)
        self._read |= {each.file: each for each in articles}
        held = self._embargo.held_stories(articles, generator_holds=self._held_by_a_blog(articles))
        for each in (each for each in articles if each.refusal and each.source not in held):
            if self._embargo.ruling(each, generator_holds=False):  # so `embargo` is true
                held[each.source] = replace(each, page=None, embargoed=True)
        self._hold(held, files)

    def take_over_from_blogs(self, files: Files) -> None:
        """A blog goes by UTC and the real clock, and would keep back a post that is due.

        So it is told to hold none, and we hold those that `include` or `exclude` left to it.
        """
        if self._holding_blogs and self._embargo.is_on(generator_holds=True):
            options = {"timezone": self._site.options.get("timezone")}
            posts = [each for file, each in self._read.items() if file.src_uri in files.src_uris]
            left = [each for each in posts if not self._embargo.ruling(each, generator_holds=True)]
            blogs_own = Embargo(replace(self._site, options=options))
            held = blogs_own.held_stories(left, generator_holds=self._held_by_a_blog(left))
            self._hold(held, files)
            for blog in self._holding_blogs:
                blog.plugin.config.draft_if_future_date = False

    def refusal(self, files: Files) -> str:
        """What to mend in the first post that a blog refuses, now that the build has stopped."""
        pages = (file for file in files if file.is_documentation_page())
        posts = (file for file in pages if self._blog_of(file.src_uri))
        refused = ((each.source, each.refusal) for each in self._articles(posts, files))
        return next((f"In {source}, {why[0]}. {why[1]}" for source, why in refused if why), "")

    def _articles(self, pages: Iterable[File], files: Files) -> list[MkDocsArticle]:
        """MkDocs reads its sources only after it has made the menu, so we read them first."""
        meta_plugins = list(themes_plugins(self._config, "meta").values())
        for plugin in meta_plugins:
            plugin.on_files(files, config=self._config)  # it finds what a folder's pages inherit
        return [self._article(file, meta_plugins) for file in pages]

    def _article(self, file: File, meta_plugins: list[Any]) -> MkDocsArticle:
        page, text = Page(None, copy(file), self._config), source_of(file)
        page.markdown, page.meta = get_data(text)
        blog, is_draft = self._blog_of(file.src_uri), file.inclusion.is_excluded()
        is_read = bool(page.meta) or not is_damaged(text)
        try:
            for plugin in meta_plugins:
                plugin.on_page_markdown("", page=page, config=self._config, files=Files([]))
        except (PluginError, TypeError):
            is_read = False
        refusal = blog.refusal(text, page.meta, is_read=is_read) if blog else None
        return MkDocsArticle(
            source=file.src_uri,
            url="" if blog else file.url,  # only the blog can work out a post's address
            page=None if is_draft else file.dest_uri,
            meta=page.meta,
            host_status="draft" if is_draft else "invalid" if refusal else None,
            lost_header=lost_header(page, text),
            file=file,
            kept_text=text,
            story=without_language(file.src_uri, self._config),
            refusal=refusal,
        )

    def _blog_of(self, source: str) -> Blog | None:
        return next((blog for blog in self._blogs if source.startswith(blog.posts)), None)

    def _held_by_a_blog(self, articles: Iterable[Article]) -> set[str]:
        undecided = (each.source for each in articles if each.meta.get("draft") is not False)
        return {source for source in undecided if self._blog_of(source) in self._holding_blogs}

    def _hold(self, held: dict[str, Article], files: Files) -> None:
        if not held:
            return
        self.held |= {*held, *(each.translation_key() or "" for each in held.values())} - {""}
        for source in held:
            files.remove(files.src_uris[source])
        config, included = self._config, [each for each in files if each.inclusion.is_included()]
        own = (file for file in included if file.src_dir == config.docs_dir)
        self._static |= {file.src_uri: file for file in own if not file.is_documentation_page()}
        pages = {file: self._read.get(file) for file in included if file.is_documentation_page()}
        published = {
            file.src_uri: f"{read.kept_text}\n{read.meta}" if read else source_of(file)
            for file, read in pages.items()
        }
        settings = config.extra, config.extra_css, config.extra_javascript, dict(config.theme)
        published[""] = repr([*settings, config.copyright, config.site_description])
        static = {path: Path(config.docs_dir, path) for path in self._static}
        stories = [*self._embargo.kept_out.articles, *held.values()]
        self._embargo.keep_out(stories, published, static)
        for path in files.src_uris.keys() & self._embargo.kept_out.held_files:
            files.remove(files.src_uris[path])
        menus.drop_from_settings(config, self.leads_to_held)

    def _address(self, path: str) -> str | None:
        url, blog = self._static[path].url, self._blog_of(path)
        return blog.moved(url) if blog else url

    def leads_to_held(self, link: str) -> bool:
        """Whether a path, a folder, a pattern or an address leads to held stories alone."""
        path = posixpath.normpath(link.removeprefix(self._site.url).partition("#")[0]).lstrip("/")

        def is_meant(source: str) -> bool:
            is_its_address = page_key(source.removesuffix(".md")) == page_key(path)
            return is_its_address or source.startswith(f"{path}/") or fnmatchcase(source, path)

        if path in self.held:
            return True
        published = filter(None, self._embargo.kept_out.published_texts)
        return any(map(is_meant, self.held)) and not any(map(is_meant, published))

    def lead_links_home(self, files: Files) -> None:
        """MkDocs finds a link's target by this one method, and has no event for a missing one.

        The files themselves stay without held ones, so that no plugin comes upon them.
        """
        for blog in self._holding_blogs:  # static-i18n builds the next language with this config
            blog.plugin.config.draft_if_future_date = True
        if not self.held:
            return
        self._scratch = TemporaryDirectory()
        menus.drop_from_files(self._config, files, self.leads_to_held, Path(self._scratch.name))
        find = files.get_file_from_path
        home = find("index.md")

        def find_or_stand_in(path: str) -> File | None:
            if found := find(path):
                return found
            is_file = path in self._embargo.kept_out.held_files
            if not (is_file or self.leads_to_held(path)):
                return None
            stand_in = File(path, self._config.docs_dir, self._config.site_dir, False)
            stand_in.url = self._address(path) or "" if is_file else home.url if home else "./"
            return stand_in

        files.get_file_from_path = find_or_stand_in  # type: ignore[method-assign]

    def added_to(self, site: Site, *, with_stories: bool) -> Site:
        """The built site, with what was kept from it."""
        paths = self._static.keys() - self._embargo.kept_out.held_files
        public = (Path(self._config.docs_dir, path) for path in paths)
        whole = self._embargo.added_to(site, [*public, *map(Path, self._config.theme.dirs)])
        return whole if with_stories else replace(whole, articles=site.articles)

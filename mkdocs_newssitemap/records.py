"""One of MkDocs's pages as the core's record."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from mkdocs.structure.files import File, InclusionLevel
from mkdocs.utils.meta import get_data

from newssitemap import Article, Moment

_FENCE = re.compile(r"[\s\ufeff]*---")
_HEADING = re.compile(r"(?m)^# +(.+)|^(.+)\n=+ *$")
_MACRO = re.compile(r"\{[{%].*[%}]\}")


class MkDocsArticle(Article, frozen=True, kw_only=True, gc=False):
    file: File
    has_macros: bool
    """Whether mkdocs-macros is on."""

    def computed(self) -> Mapping[str, object]:
        """mkdocs-macros fills in the title that the page shows, but not the one in `meta`."""
        title, page = self.meta.get("title"), self.file.page
        if not (self.has_macros and page and isinstance(title, str) and _MACRO.search(title)):
            return {}
        fits = re.compile(".*".join(map(re.escape, _MACRO.split(title)))).fullmatch
        shown = self.shown_title()
        return {"title": next(filter(fits, [shown, str(page.title)]), shown)}

    def body(self) -> str:
        return (self.file.page and self.file.page.content) or ""

    def shown_title(self) -> str:
        if not (page := self.file.page) or page.markdown is None:  # MkDocs does not read a draft
            return self._title_in_source()
        # `page.title` prefers the navigation's label to the heading.
        return next((item.title for item in page.toc if item.level == 1), str(page.title or ""))

    def _title_in_source(self) -> str:
        try:
            markdown, meta = get_data(self.text())
        except (OSError, ValueError):
            return ""
        heading = _HEADING.search(markdown)
        return str(meta.get("title") or (heading[1] or heading[2] if heading else ""))

    def reason(self) -> tuple[str, str] | None:
        if self.host_status != "draft":
            return None
        setting = "draft_docs" if self.file.inclusion is InclusionLevel.DRAFT else "exclude_docs"
        return f"the setting {setting} holds it back", "To publish it, take it out of that setting."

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

    def how_to_hold(self, due: Moment) -> str:
        return "To hold the page back, name it in draft_docs until then."

    def translation_key(self) -> str | None:
        return getattr(self.file, "norm_src_uri", None)  # static-i18n's

"""One of MkDocs's pages as the core's record."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from mkdocs.structure.files import File, InclusionLevel
from mkdocs.utils.meta import get_data

from newssitemap import Article, Moment

_FENCE = re.compile(r"[\s\ufeff]*---")
_HEADING = re.compile(r"(?m)^# +(.+)|^(.+)\n=+ *$")
_VARIABLE = re.compile(r"\{[{%].*[%}]\}|\$\{.*\}")


def source_of(file: File) -> str:
    """Empty where it can no longer be read."""
    try:
        return file.content_string
    except (OSError, ValueError):
        return ""


class MkDocsArticle(Article, frozen=True, kw_only=True, gc=False):
    file: File
    kept_text: str | None
    """Its source, where a plugin made that and may have deleted it by now."""
    top_level: int
    """The level that `toc` gives a top-level heading."""

    def computed(self) -> Mapping[str, object]:
        """A plugin fills a variable in where the page shows the title, but not in `meta`."""
        title, page = self.meta.get("title"), self.file.page
        if not (page and isinstance(title, str) and _VARIABLE.search(title)):
            return {}
        fits = re.compile(".*".join(map(re.escape, _VARIABLE.split(title)))).fullmatch
        heading = self._heading()
        return {"title": next(filter(fits, filter(None, [heading, page.title])), heading or title)}

    def _heading(self) -> str:
        headings = (self.file.page and self.file.page.toc) or ()
        return next((item.title for item in headings if item.level == self.top_level), "")

    def body(self) -> str:
        return (self.file.page and self.file.page.content) or ""

    def shown_title(self) -> str:
        if not (page := self.file.page) or page.markdown is None:  # MkDocs does not read a draft
            return self._title_in_source()
        # `page.title` prefers the navigation's label to the heading.
        return self._heading() or str(page.title or "")

    def _title_in_source(self) -> str:
        markdown, meta = get_data(self.text())
        heading = _HEADING.search(markdown)
        return str(meta.get("title") or (heading[1] or heading[2] if heading else ""))

    def reason(self) -> tuple[str, str] | None:
        if self.host_status != "draft":
            return None
        setting = "draft_docs" if self.file.inclusion is InclusionLevel.DRAFT else "exclude_docs"
        return f"the setting {setting} holds it back", "To publish it, take it out of that setting."

    def text(self) -> str:
        return source_of(self.file) if self.kept_text is None else self.kept_text

    def inherited(self) -> Iterator[str]:
        paths = self.meta.get("__extends")  # the meta plugin's record of what it merged
        for path in paths if isinstance(paths, list) else ():
            yield Path(self.file.src_dir or "", path).read_text("utf-8-sig")

    def lost_header(self) -> str:
        if not _FENCE.match(markdown := (self.file.page and self.file.page.markdown) or ""):
            return ""
        text = self.text() or markdown
        return "" if get_data(text)[1] else text  # the body may begin with a rule

    def how_to_hold(self, due: Moment) -> str:
        return "To hold the page back, name it in draft_docs until then."

    def translation_key(self) -> str | None:
        return getattr(self.file, "norm_src_uri", None)  # static-i18n's

"""Putting the NewsArticle into the built pages, one page at a time."""

import os
from collections import Counter
from collections.abc import Iterator
from typing import Literal

from newssitemap.disk import Writer
from newssitemap.jsonld.news_article import news_article
from newssitemap.pages import head
from newssitemap.pages.facts import Page
from newssitemap.pages.head import OUR_ATTRIBUTE
from newssitemap.phrasing import counted
from newssitemap.stories.story import Story

Result = Literal["marked", "has its own", "failed"]


class Marker:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._counts = Counter[Result]()

    def mark(self, path: str, page: Page, story: Story | None, site_url: str) -> None:
        """A page with no story loses what an earlier run put there. Raises `OSError`."""
        has_own = bool(story and page.article())
        self._counts["has its own"] += has_own
        script = _script(story, site_url, page) if story and not has_own else b""
        is_written = False
        try:
            is_written = self._write(path, page, script)
        finally:
            self._counts["marked" if is_written else "failed"] += bool(script)

    def _write(self, path: str, page: Page, script: bytes) -> bool:
        data = page.data
        if page.has(f"[{OUR_ATTRIBUTE}]"):
            data = head.without_ours(data, ["script"])
        if script:
            data = head.added_to_head(data, script)
        if data != page.data:
            if not _is_ours_to_edit(path, page):
                return False
            # The folder adapter compares a page's date with its file's time.
            self._writer.replace([(path, data)], keep_permissions=True, keep_time=True)
        return True

    def summary(self) -> Iterator[str]:
        line = f"  NewsArticle: in {counted(self._counts['marked'], 'page')}"
        if own := self._counts["has its own"]:
            line += f"; {own:,} left alone, with an Article of their own"
        if failed := self._counts["failed"]:
            line += f"; {failed:,} could not be written"
        yield line


def _script(story: Story, site_url: str, page: Page) -> bytes:
    # XHTML allows no attribute without a value.
    mark = f'{OUR_ATTRIBUTE}=""' if page.has("html[xmlns]") else OUR_ATTRIBUTE
    text = news_article(story, site_url)
    return f'<script type="application/ld+json" {mark}>{text}</script>'.encode()


def _is_ours_to_edit(path: str, page: Page) -> bool:
    """A symbolic link may lead to the user's source, and of a huge page we read only a part."""
    is_html = path.endswith((".html", ".htm")) or page.data.lstrip().startswith(b"<")
    is_whole = len(page.data) < Page.MAX_BYTES
    return is_html and is_whole and head.can_be_edited(page.encoding) and not os.path.islink(path)

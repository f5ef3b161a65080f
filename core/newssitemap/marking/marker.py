"""Putting the NewsArticle and the robots tag into the built pages, in one pass over each."""

import html
import os
from collections import Counter
from collections.abc import Iterator
from typing import Literal

from newssitemap.disk import Writer
from newssitemap.marking.news_article import news_article
from newssitemap.marking.robots_tag import missing_directives
from newssitemap.pages import head
from newssitemap.pages.facts import Page
from newssitemap.pages.head import OUR_ATTRIBUTE
from newssitemap.phrasing import counted
from newssitemap.stories.decision import Examined

Tag = Literal["script", "meta"]


class Marker:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._written, self._failed = Counter[Tag](), Counter[Tag]()
        self._with_their_own = 0

    def mark(self, path: str, page: Page, examined: Examined) -> None:
        """Replace each kind of our tags that the settings turn on. Raises `OSError`."""
        rules = examined.decision.rules
        story = examined.story if examined.story and examined.story.title else None
        # XHTML allows no attribute without a value.
        mark = f'{OUR_ATTRIBUTE}=""' if page.has("html[xmlns]") else OUR_ATTRIBUTE
        tags: dict[Tag, str] = {}
        if rules.structured_data:
            tags["script"] = ""
            if story and page.article():
                self._with_their_own += 1
            elif story:
                text = news_article(story, rules.output.url)
                tags["script"] = f'<script type="application/ld+json" {mark}>{text}</script>'
        if rules.robots_meta:
            directives = missing_directives(page, examined.robots, is_story=bool(story))
            content = html.escape(", ".join(directives))
            tags["meta"] = content and f'<meta name="robots" content="{content}" {mark} />'
        is_written = False
        try:
            is_written = self._write(path, page, tags)
        finally:
            (self._written if is_written else self._failed).update(tag for tag in tags if tags[tag])

    def _write(self, path: str, page: Page, tags: dict[Tag, str]) -> bool:
        data = page.data
        if page.has(f"[{OUR_ATTRIBUTE}]"):
            data = head.without_ours(data, list(tags))
        if added := "".join(tags.values()):
            data = head.added_to_head(data, added.encode("ascii", "xmlcharrefreplace"))
        if data != page.data:
            if not _is_ours_to_edit(path, page):
                return False
            # The folder adapter compares a page's date with its file's time.
            self._writer.replace([(path, data)], keep_permissions=True, keep_time=True)
        return True

    def news_article_summary(self, own_markup_fix: str) -> Iterator[str]:
        yield f"  NewsArticle: {self._counts('script')}"
        if self._with_their_own:
            own = f"{self._with_their_own:,} left alone, with an Article of their own"
            yield f"    {own}. To get ours, {own_markup_fix}."

    def robots_tag_summary(self) -> str:
        return f"  Robots tag: {self._counts('meta')}"

    def _counts(self, tag: Tag) -> str:
        failed = f"; {self._failed[tag]:,} could not be written" if self._failed[tag] else ""
        return f"in {counted(self._written[tag], 'page')}{failed}"


def _is_ours_to_edit(path: str, page: Page) -> bool:
    """A symbolic link may lead to the user's source, and of a huge page we read only a part."""
    is_html = path.endswith((".html", ".htm")) or page.data.lstrip().startswith(b"<")
    is_whole = len(page.data) < Page.MAX_BYTES
    return is_html and is_whole and head.can_be_edited(page.encoding) and not os.path.islink(path)

"""What we write into a story's built page: its NewsArticle and its robots tag."""

import html
import json
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from newssitemap.disk import Writer
from newssitemap.pages import head
from newssitemap.pages.facts import Page
from newssitemap.pages.head import OUR_ATTRIBUTE
from newssitemap.phrasing import counted
from newssitemap.stories.decision import Examined
from newssitemap.stories.story import Story

Tag = Literal["script", "meta"]

_PREVIEW = "max-image-preview"


class Marker:
    def __init__(self, writer: Writer, *, in_place: bool) -> None:
        """`in_place` is for pages that their generator has just written, and would write again."""
        self._writer, self._in_place = writer, in_place
        self._written, self._failed = Counter[Tag](), Counter[Tag]()
        self._with_their_own = 0

    def mark(self, examined: Examined) -> None:
        """Replace each kind of our tags that the settings turn on. Raises `OSError`."""
        site, page = examined.site, examined.page
        is_another_sitemaps = site.given.shares_output and examined.decision.status == "excluded"
        if not (page and site.marks_pages) or is_another_sitemaps:
            return
        story = examined.story if examined.story and examined.story.title else None
        # XHTML allows no attribute without a value.
        mark = f'{OUR_ATTRIBUTE}=""' if page.has("html[xmlns]") else OUR_ATTRIBUTE
        tags: dict[Tag, str] = {}
        if site.settings.structured_data:
            tags["script"] = ""
            if story and page.article():
                self._with_their_own += 1
            elif story:
                text = _news_article(story, site.url)
                tags["script"] = f'<script type="application/ld+json" {mark}>{text}</script>'
        if site.settings.robots_meta:
            directives = _missing_directives(page, examined.robots, is_story=bool(story))
            content = html.escape(", ".join(directives))
            tags["meta"] = content and f'<meta name="robots" content="{content}" {mark} />'
        is_written = False
        try:
            is_written = self._write(f"{site.output}/{examined.article.page}", page, tags)
        finally:
            (self._written if is_written else self._failed).update(tag for tag in tags if tags[tag])

    def _write(self, path: str, page: Page, tags: dict[Tag, str]) -> bool:
        data: bytes | None = page.data
        if page.has(f"[{OUR_ATTRIBUTE}]"):
            data = head.without_ours(page.data, list(tags))
        if data is not None and (added := "".join(tags.values())):
            data = head.added_to_head(data, added.encode("ascii", "xmlcharrefreplace"))
        if data != page.data:
            if data is None or not _is_ours_to_edit(path, page):
                return False
            if self._in_place:
                self._writer.rewrite(path, data)
            else:  # the folder adapter compares a page's date with its file's time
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


def _news_article(story: Story, site_url: str) -> str:
    """JSON in ASCII, so that it suits a page in any encoding, and no headline ends the script."""
    authors = [
        _thing("Organization" if each.is_organization else "Person", name=each.name, url=each.url)
        for each in story.authors
    ]
    article = _thing(
        "NewsArticle",
        url=story.url,
        headline=story.title,
        datePublished=str(story.date),
        dateModified=story.updated and str(story.updated),
        inLanguage=story.language.tag,
        author=authors,
        publisher=_thing("Organization", name=story.publication, url=site_url),
        image=story.image and [story.image],
        keywords=story.keywords,
        genre=story.genres,
        articleSection=story.section,
        about=[
            _thing("Corporation", tickerSymbol=each.replace(":", " ")) for each in story.tickers
        ],
        contentLocation=story.geo_locations
        and _thing("Place", name=", ".join(story.geo_locations)),
    )
    paywall = {"isAccessibleForFree": False} if story.access else {}
    text = json.dumps(
        {"@context": "https://schema.org", **article, **paywall}, separators=(",", ":")
    )
    for character in "<>&":
        text = text.replace(character, f"\\u{ord(character):04x}")
    return text


def _thing(kind: str, **properties: object) -> dict[str, object]:
    return {"@type": kind, **{name: value for name, value in properties.items() if value}}


def _missing_directives(page: Page, asked_for: Sequence[str], *, is_story: bool) -> list[str]:
    """Those that front matter asks for and the theme did not print; for a story, large previews."""
    printed = {each.strip() for tag in page.meta.get("robots", ()) for each in tag.split(",")}
    missing = [each for each in asked_for if each not in printed]
    has_a_size = any(_PREVIEW in each.lower() for each in (*asked_for, *page.directives()))
    return [*missing, f"{_PREVIEW}:large"] if is_story and not has_a_size else missing

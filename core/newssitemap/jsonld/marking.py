"""Putting the NewsArticle into the built pages, one page at a time."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from newssitemap import disk
from newssitemap.findings import Finding
from newssitemap.jsonld.news_article import news_article
from newssitemap.pages.facts import Page
from newssitemap.pages.linked_data import OUR_ATTRIBUTE, may_have_linked_data
from newssitemap.pages.markup import MAX_PAGE_BYTES, end_of_head
from newssitemap.phrasing import counted
from newssitemap.sitemap.publish import write_failed
from newssitemap.stories.decision import Decision, story_at_any_age
from newssitemap.stories.story import Story

Result = Literal["marked", "has its own", "failed", "no story"]

_MARKED = ("listed", "expired", "future")
_SCRIPT = b'<script type="application/ld+json" %s>%%s</script>' % OUR_ATTRIBUTE.encode()
# A minifier may have changed the quotes, or the order of the attributes.
_EARLIER = re.compile(rb"<script\b[^<>]*\s%s\b[^<>]*>.*?</script>" % OUR_ATTRIBUTE.encode(), re.S)


def mark_pages(decisions: Iterable[Decision]) -> tuple[list[str], list[Finding]]:
    """A line for the summary, and the listed articles whose page could not be written."""
    counts, findings = Counter[Result](), []
    for decision in decisions:
        article, rules = decision.article, decision.rules
        if not article.page or article.overwritten_by:
            continue
        try:
            counts[_mark(decision, article.page)] += 1
        except OSError as error:
            counts["failed"] += bool(_story_of(decision))
            if decision.story:
                findings.append(write_failed(error, article.page, rules.output.folder))
    line = f"  NewsArticle: in {counted(counts['marked'], 'page')}"
    if own := counts["has its own"]:
        line += f"; {own:,} left alone, with an Article of their own"
    if failed := counts["failed"]:
        line += f"; {failed:,} could not be written"
    return [line], findings


def _mark(decision: Decision, page: str) -> Result:
    """A page that is no longer a story's loses what an earlier run put there."""
    output = decision.rules.output
    path = f"{output.folder}/{page}"
    before = disk.read(path, MAX_PAGE_BYTES + 1)
    end = end_of_head(before)

    result: Result = "no story"
    script = b""
    if decision.status in _MARKED and _has_own_article(before, output.url):
        result = "has its own"
    elif story := _story_of(decision):
        result, script = "marked", _SCRIPT % news_article(story, output.url)
    after = _EARLIER.sub(b"", before[:end]) + script + before[end:]
    if after != before:
        is_html = page.endswith((".html", ".htm")) or before[:end].strip()
        is_utf16 = b"\0" in before[:4]
        file = Path(path)
        if not is_html or is_utf16 or len(before) > MAX_PAGE_BYTES or file.is_symlink():
            return "failed"
        disk.replace_all([(file, after)], keep_permissions=True)
    return result


def _story_of(decision: Decision) -> Story | None:
    story = decision.story
    if not story and decision.status in _MARKED:
        story = story_at_any_age(decision.article, decision.rules)
    return story if story and story.title else None


def _has_own_article(page: bytes, url: str) -> bool:
    has_any = may_have_linked_data(page)  # which spares most pages a parse
    return has_any and any(not each.is_ours for each in Page(page, url).linked_data.articles)

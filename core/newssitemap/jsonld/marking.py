"""Putting the NewsArticle into the built pages, one page at a time."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Literal

from newssitemap import disk
from newssitemap.findings import Finding
from newssitemap.jsonld.news_article import news_article
from newssitemap.pages.facts import Page
from newssitemap.pages.linked_data import OUR_ATTRIBUTE
from newssitemap.pages.markup import MAX_PAGE_BYTES, end_of_head
from newssitemap.phrasing import counted
from newssitemap.sitemap.publish import write_failed
from newssitemap.stories.decision import Decision, story_at_any_age
from newssitemap.stories.story import Story

Result = Literal["marked", "has its own", "failed", "no story"]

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
        story = decision.story
        if decision.status in ("expired", "future"):
            story = story_at_any_age(article, rules)
        try:
            counts[_mark(decision, story if story and story.title else None)] += 1
        except OSError as error:
            counts["failed"] += bool(story)
            if decision.story:
                findings.append(write_failed(error, article.page, rules.output.folder))
    line = f"  NewsArticle: in {counted(counts['marked'], 'page')}"
    if own := counts["has its own"]:
        line += f"; {own:,} left alone, with an Article of their own"
    if failed := counts["failed"]:
        line += f"; {failed:,} could not be written"
    return [line], findings


def _mark(decision: Decision, story: Story | None) -> Result:
    """A page that is no longer a story's loses what an earlier run put there."""
    output = decision.rules.output
    path = output.folder / (decision.article.page or "")
    before = disk.read(path, MAX_PAGE_BYTES + 1)
    end = end_of_head(before)
    is_html = path.suffix in (".html", ".htm") or before[:end].strip()
    is_utf16 = b"\0" in before[:4]
    if not is_html or is_utf16 or len(before) > MAX_PAGE_BYTES or path.is_symlink():
        return "failed" if story else "no story"

    result: Result = "no story"
    script = b""
    if story and any(not each.is_ours for each in Page(before, story.url).linked_data.articles):
        result = "has its own"
    elif story:
        result, script = "marked", _SCRIPT % news_article(story, output.url)
    after = _EARLIER.sub(b"", before[:end]) + script + before[end:]
    if after != before:
        disk.replace_all([(path, after)], keep_permissions=True)
    return result

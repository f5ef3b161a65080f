"""Our tags in a story's built page: its NewsArticle, its robots tag and its canonical link."""

import html
import os
import stat
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Literal

from newssitemap.disk import Writer
from newssitemap.marking.news_article import news_article
from newssitemap.pages.facts import Page
from newssitemap.pages.head import OUR_ATTRIBUTE
from newssitemap.phrasing import counted
from newssitemap.sitemap.publish import write_failed
from newssitemap.sites import ReadySite
from newssitemap.stories.decision import still_indexable
from newssitemap.stories.examine import Examined

Kind = Literal["NewsArticle", "Robots tag", "Canonical link"]

_PREVIEW = "max-image-preview"
_OURS: dict[Kind, str] = {
    "NewsArticle": f"script[{OUR_ATTRIBUTE}]",
    "Robots tag": f"meta[name][{OUR_ATTRIBUTE}]",
    "Canonical link": f"link[{OUR_ATTRIBUTE}]",
}
_ANY_CANONICAL_LINK = "link[rel~=canonical i]"


class Marker:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._written, self._failed = Counter[Kind](), Counter[Kind]()
        self._with_their_own = 0

    def mark(self, examined: Examined) -> Examined:
        """Replace our tags in its page. What could not be done comes back as a finding."""
        site, page, asked = examined.site, examined.page, examined.asked
        is_wanted = site.marks_every_story or asked.robots or asked.canonical
        # An earlier run may have left tags that are no longer wanted.
        if not (page and (is_wanted or page.has(f"[{OUR_ATTRIBUTE}]"))):
            return examined
        if not (tags := self._tags(examined, page)):
            return examined
        path, kinds = str(examined.article.page), [kind for kind in tags if tags[kind]]
        try:
            is_written = self._write(site, path, page, tags)
        except OSError as error:
            self._failed.update(kinds)
            return examined.with_finding(write_failed(error, path, site.output), path)
        (self._written if is_written else self._failed).update(kinds)
        if is_written or not (asked.is_retracted and tags.get("Robots tag")):
            return examined
        fix = "We can't edit that page, so have its template print a robots tag with noindex."
        return examined.with_finding(still_indexable(fix))

    def _tags(self, examined: Examined, page: Page) -> dict[Kind, str]:
        """Each kind that is ours to replace here, with its new tag, or none."""
        site, asked, settings = examined.site, examined.asked, examined.site.settings
        is_another_sitemaps = site.given.shares_output and examined.decision.status == "excluded"
        story = examined.story if examined.story and examined.story.title else None
        # XHTML allows no attribute without a value.
        mark = f'{OUR_ATTRIBUTE}=""' if page.has("html[xmlns]") else OUR_ATTRIBUTE
        tags: dict[Kind, str] = {}
        if settings.structured_data:
            tags["NewsArticle"] = ""
            if story and page.article():
                self._with_their_own += 1
            elif story:
                text = news_article(story, site.url)
                tags["NewsArticle"] = f'<script type="application/ld+json" {mark}>{text}</script>'
        if settings.robots_meta is not False:
            wants_preview = bool(story) and settings.robots_meta is True
            tags["Robots tag"] = "".join(
                f'<meta name="{name}" content="{html.escape(content)}" {mark} />'
                for name, content in _missing_directives(page, asked.robots, wants_preview)
            )
        tags["Canonical link"] = ""
        if asked.canonical and not _names_alone(page, asked.canonical):
            address = html.escape(asked.canonical)
            tags["Canonical link"] = f'<link rel="canonical" href="{address}" {mark} />'
        if is_another_sitemaps or (site.given.shares_output and not site.marks_every_story):
            # Another of our sitemaps in this build may have marked the page, and that must stay.
            return {kind: tag for kind, tag in tags.items() if tag}
        return tags

    def _write(self, site: ReadySite, name: str, page: Page, tags: dict[Kind, str]) -> bool:
        """False for a page that is not ours to edit. Raises `OSError`."""
        unwanted = [_OURS[kind] for kind in tags]
        if tags.get("Canonical link"):
            unwanted.append(_ANY_CANONICAL_LINK)  # Google ignores two that disagree
        data = page.edited(", ".join(unwanted), "".join(tags.values()))
        path = f"{site.output}/{name}"
        if data == page.data:
            return True
        is_html = name.endswith(Page.SUFFIXES) or page.data.lstrip().startswith(b"<")
        is_a_link = stat.S_ISLNK((status := os.lstat(path)).st_mode)  # it may lead to a source
        if data is None or not is_html or is_a_link:
            return False
        if site.given.is_built_folder:
            # It may be being served; and the folder adapter compares a page's date with its time.
            self._writer.replace([(path, data)], keep_permissions=True, keep_time=True)
        else:
            self._writer.rewrite(path, data, status)
        return True

    def summary(self, sites: Sequence[ReadySite]) -> Iterator[str]:
        is_expected = {
            "NewsArticle": any(site.settings.structured_data for site in sites),
            "Robots tag": any(site.settings.robots_meta is True for site in sites),
        }
        for kind in _OURS:
            written, failed = self._written[kind], self._failed[kind]
            if written or failed or is_expected.get(kind):
                failures = f"; {failed:,} could not be written" if failed else ""
                yield f"  {kind}: in {counted(written, 'page')}{failures}"
            if kind == "NewsArticle" and self._with_their_own:
                own = f"{self._with_their_own:,} left alone, with an Article of their own"
                yield f"    {own}. To get ours, {sites[0].phrases.own_markup_fix}."


def _names_alone(page: Page, canonical: str) -> bool:
    """Whether the theme printed this address itself, as the page's one canonical link."""
    links = page.attributes(f"{_ANY_CANONICAL_LINK}:not([{OUR_ATTRIBUTE}])", "href")
    is_in_the_body = page.has(f"body {_ANY_CANONICAL_LINK}")  # where Google does not read it
    return list(map(page.resolve, links)) == [canonical] and not is_in_the_body


def _missing_directives(
    page: Page, asked_for: Mapping[str, list[str]], wants_preview: bool
) -> Iterator[tuple[str, str]]:
    """By tag, what is asked for and the theme did not print. A story may want large previews."""
    stated = chain(*asked_for.values(), page.directives())
    if wants_preview and _PREVIEW not in " ".join(stated).lower():
        asked_for = {**asked_for, "robots": [*asked_for.get("robots", ()), f"{_PREVIEW}:large"]}
    for name, directives in asked_for.items():
        printed = set(map(str.strip, ",".join(page.meta.get(name.lower(), ())).split(",")))
        if missing := [each for each in directives if each not in printed]:
            yield name, ", ".join(missing)

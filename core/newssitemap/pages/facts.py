"""What a built page tells a search engine, and whether that lets it be listed."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import Literal

import msgspec
from turbohtml import Document, Element

from newssitemap.pages import head
from newssitemap.pages.head import OUR_ATTRIBUTE
from newssitemap.pages.linked_data import ARTICLE_TYPE, LinkedArticle, LinkedData, read_linked_data
from newssitemap.pages.tree import (
    JSON_LD,
    heading_text,
    meta_refresh,
    parse_html,
    picture_links,
    selectors_for,
)
from newssitemap.rules import crawlers, urls

_IN_THE_TEXT = "img[src]:not(:is(aside, footer, nav, article article) *)"
_BESIDE_THE_TEXT = "img[src]:not(:is(a, article, aside, footer, nav, header:not(main *)) *)"
_ASIDES = "a, nav, aside, script, style, [class*=sidebar i]:not(body, :has(article, main))"
_OUTSIDE_LINKS_AND_MENUS = f"body :not({_ASIDES}, :is({_ASIDES}) *)"
_LONGEST_DATELINE = 120


class Headers(msgspec.Struct, frozen=True):
    """What a server said beside a page."""

    robots_tags: Sequence[str] = ()
    redirect: str = ""
    canonical: str = ""
    charset: str | None = None


_NO_HEADERS = Headers()


class Page:
    """The facts of a built page. Addresses are absolute, and titles are HTML with no tags."""

    MAX_BYTES = 20 * 1024 * 1024
    """The most that we read of one."""
    SUFFIXES = (".html", ".htm")

    def __init__(
        self,
        data: bytes,
        url: str,
        headers: Headers = _NO_HEADERS,
        site_url: str | None = None,
        *,
        as_its_theme_wrote_it: bool = False,
        only_to_read: bool = False,
    ) -> None:
        """`only_to_read` makes parsing faster, but `edited` and `is_cut_short` must parse again."""
        self.data, self.url, self._headers, self._site_url = data, url, headers, site_url
        self._document = parse_html(data, headers.charset, places=not only_to_read)
        self._has_places = not only_to_read
        not_ours = f":not([{OUR_ATTRIBUTE}])" if as_its_theme_wrote_it else ""
        self._canonical_links = f"head > link[rel~=canonical i]{not_ours}"
        self.meta = _contents_by_name(self._document.select(f"meta[content]{not_ours}"))
        """The contents of its meta tags, by `name` or `property` in lower case."""

    def attributes(self, selector: str, name: str) -> list[str]:
        """That attribute of each element that a CSS selector finds; empty where it is absent."""
        return [each.attr(name) or "" for each in self._document.select(selector)]

    def has(self, selector: str) -> bool:
        """Whether a CSS selector finds an element."""
        return self._document.select_one(selector) is not None

    def edited(self, unwanted: str, tags: str) -> bytes | None:
        """Its bytes without what a CSS selector finds, and with these tags. None if it can't be."""
        if not (tags or self.has(unwanted)):
            return self.data
        is_whole = len(self.data) < self.MAX_BYTES
        if not (is_whole and head.can_be_edited(self.encoding)):
            return None
        document, added = self._with_places(), tags.encode("ascii", "xmlcharrefreplace")
        return head.edited(self.data, document, document.select(unwanted), added)

    def _with_places(self) -> Document:
        charset = self._headers.charset
        return self._document if self._has_places else parse_html(self.data, charset, places=True)

    def resolve(self, link: str) -> str | None:
        """The address that a link on this page leads to."""
        return urls.resolve(self._base, link) if link.strip() else None

    @cached_property
    def _base(self) -> str:
        bases = self.attributes("base[href]", "href")
        return (bases and urls.resolve(self.url, bases[0])) or self.url

    @property
    def encoding(self) -> str:
        return self._document.encoding or ""

    @property
    def is_cut_short(self) -> bool:
        """Whether it has no text, or opens `<html>` and never closes it."""
        root, body = self._with_places().root, self._document.select_one("body")
        place = root and root.source_location
        return not (body and body.text.strip()) or bool(place and not place.end_tag)

    def is_noindex(self, now: float) -> bool:
        """Whether Google is told not to index it, or no longer to. `now` is in POSIX seconds."""
        return any(crawlers.forbids_indexing(each, now) for each in self.directives())

    def directives(self) -> Iterator[str]:
        """What each of its robots tags and headers tells Google."""
        # Google reads a page once before it runs scripts, and so also inside <noscript>.
        tags = [self.meta]
        if hidden := self._document.select("noscript"):
            unscripted = parse_html("".join(each.text for each in hidden))
            tags.append(_contents_by_name(unscripted.select("meta")))
        for crawler, each in product(crawlers.CRAWLERS, tags):
            yield from each.get(crawler, ())
        for header in self._headers.robots_tags:
            yield from crawlers.meant_for_google(header)

    @property
    def redirect(self) -> str | None:
        """Where it sends readers. That is itself only if it does so at once, and so for ever."""
        seconds, link = meta_refresh(self._document)
        target = self._headers.redirect or self.resolve(link)
        is_a_loop = seconds == 0 and "#" not in link and not self._headers.redirect
        return target if target and (is_a_loop or not urls.same_address(target, self.url)) else None

    @cached_property
    def canonical(self) -> str | None:
        sent = self._headers.canonical
        if sent and not urls.is_canonical(self.url, sent):
            return sent
        links = self.attributes(self._canonical_links, "href")
        # Most pages link to themselves, and resolving that link would slow `build FOLDER`.
        if links == [self.url]:
            return self.url
        named = list(filter(None, map(self.resolve, links)))
        # Google ignores canonical links that disagree.
        agree = named and all(urls.same_address(named[0], other) for other in named[1:])
        return named[0] if agree else None

    @property
    def translations(self) -> list[str]:
        """Where its hreflang links lead."""
        return [url for _, url in self.hreflang_links]

    @cached_property
    def hreflang_links(self) -> list[tuple[str, str]]:
        """The language of each hreflang link, and where it leads."""
        named = "head > link[rel~=alternate i][hreflang]:not([hreflang=x-default i])"
        links = (
            (each.attr("hreflang") or "", each.attr("href") or "")
            for each in self._document.select(named)
        )
        return [(tag.strip(), url) for tag, link in links if (url := self.resolve(link))]

    @property
    def image(self) -> str | None:
        """Its first `og:image`."""
        return self.resolve(self.meta.get("og:image", [""])[0])

    @property
    def pictures(self) -> list[str]:
        """The links of its story's pictures, first those in its <article>. No logo or teaser."""
        articles = self._document.select("article:not(article *)")
        own = articles if len(articles) == 1 else self._document.select("article:has(h1)")
        in_the_text = [each for story in own[:1] for each in story.select(_IN_THE_TEXT)]
        around = self._document.select_one("main") or self._document
        return picture_links([*in_the_text, *around.select(_BESIDE_THE_TEXT)])

    @property
    def language(self) -> str:
        root = self._document.root
        return ((root and root.attr("lang")) or "").strip()

    @property
    def title(self) -> str:
        title = self._document.select_one("title:not(svg *)")
        return html.escape(title.text, quote=False).strip() if title else ""

    @property
    def headings(self) -> list[str]:
        """Its `<h1>`s, with those inside its `<article>` first. None that is another page's."""
        found = sorted(self._document.select("h1"), key=lambda each: not each.closest("article"))
        return list(filter(None, map(self._own_heading, found)))

    @property
    def subheadings(self) -> list[str]:
        """Its `<h2>`s."""
        return list(filter(None, map(self._own_heading, self._document.select("h2"))))

    def _own_heading(self, heading: Element) -> str:
        """Empty for one that only links to another page, unless that is a home page above it."""
        link = heading.closest("a[href]") or heading.select_one("a[href]:not([href^='#'])")
        if link and len(link.text.strip()) >= len(heading.text.strip()):
            key = urls.key_of(self.resolve(link.attr("href") or "") or self.url)
            own = (urls.key_of(each) for each in (self.url, self.canonical) if each)
            # The site's address may not be known yet, so either may lack its sub-path.
            if key and not any(
                f"{each}/".startswith(f"{key}/") or f"/{key}".endswith(f"/{each}") for each in own
            ):
                return ""
        return heading_text(heading)

    @cached_property
    def linked_data(self) -> LinkedData:
        if not (scripts := self._document.select(JSON_LD)):
            return LinkedData([], [], [])
        return read_linked_data((each.text, OUR_ATTRIBUTE in each.attrs) for each in scripts)

    def article(self, *, ours_too: bool = False) -> LinkedArticle | None:
        """The Article in its JSON-LD that is about this very page.

        That is the first that names this page. One that names no page is this page's too,
        unless it is one of several stories, as in a list.
        """
        unplaced = []
        for article in self.linked_data.articles:
            if ours_too or not article.is_ours:
                named = {key for link in article.page_links for key in self._keys_named_by(link)}
                if named & {urls.key_of(url) for url in (self.url, self.canonical) if url}:
                    return article
                unplaced += [] if named else [article]
        return unplaced[0] if len({article.headline for article in unplaced}) == 1 else None

    def _keys_named_by(self, link: str) -> set[str]:
        """The pages that a template may mean. It may have left out the scheme or the sub-path."""
        readings = [self.resolve(link)]
        if "." in link.partition("/")[0].strip(".") and "/" in link:
            readings.append(self.resolve(f"//{link}"))
        if self._site_url:
            readings.append(urls.join(self._site_url, link))
        keys = {urls.key_of(url) for url in readings if url}
        # Many themes give each Article the home page as its `mainEntityOfPage`.
        return keys - {"", urls.key_of(self._site_url or "")}

    @property
    def has_microdata_article(self) -> bool:
        return any(map(ARTICLE_TYPE.search, self.attributes("[itemtype]", "itemtype")))


def shown_values(page: Page, selector: str) -> list[str]:
    """What each element that a CSS selector finds states: in an attribute, or else as its text."""
    return list(map(_shown_value, page._document.select(selector)))


def elements_showing(page: Page, pattern: re.Pattern[str]) -> Iterator[tuple[str, list[str]]]:
    """The value and selectors of each short element whose own text or stated value fits."""
    for each in page._document.select(_OUTSIDE_LINKS_AND_MENUS):
        own = (child.text for child in each.children if not isinstance(child, Element))
        has_it = pattern.search(each.attr("datetime") or each.attr("content") or "".join(own))
        if has_it and len(value := _shown_value(each)) <= _LONGEST_DATELINE:
            yield value, selectors_for(each)


def _shown_value(element: Element) -> str:
    stated = next(filter(None, map(element.attr, ("datetime", "content", "src"))), "")
    return stated.strip() or " ".join(element.text.split())


def _contents_by_name(tags: Iterable[Element]) -> dict[str, list[str]]:
    contents: dict[str, list[str]] = {}
    for tag in tags:
        for name in filter(None, {tag.attr("name"), tag.attr("property")}):
            contents.setdefault(name.strip().lower(), []).append(tag.attr("content") or "")
    return contents


class Obstacle(msgspec.Struct, frozen=True):
    kind: Literal["noindex", "redirect", "not-canonical"]
    """Both a status and a code of `check`."""
    problem: str
    """What the page does, as the end of a sentence."""


def find_obstacle(page: Page, now: float, *own_urls: str) -> Obstacle | None:
    """`own_urls` are the addresses that a canonical link may name."""
    if page.is_noindex(now):
        return Obstacle("noindex", "tells search engines not to index it")
    if redirect := page.redirect:
        return Obstacle("redirect", f"redirects to {redirect}")
    canonical = page.canonical
    if canonical and not any(urls.is_canonical(url, canonical) for url in own_urls):
        return Obstacle("not-canonical", f"names {canonical} as canonical")
    return None

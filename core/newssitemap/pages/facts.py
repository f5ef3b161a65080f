"""What a built page tells a search engine."""

import html
import re
from collections.abc import Sequence
from functools import cached_property

import msgspec

from newssitemap.pages import directives
from newssitemap.pages.linked_data import (
    ARTICLE_TYPE,
    LinkedArticle,
    LinkedData,
    may_have_linked_data,
    own_article,
    read_linked_data,
)
from newssitemap.pages.markup import MAX_PAGE_BYTES, Element, end_of_head, heading_text, parse_html
from newssitemap.rules import urls

_AFTER_HEAD = re.compile(rb"</head|<body", re.I)
_META = re.compile(rb"<[mM][eE][tT][aA]\s")  # faster than ignoring case


class Headers(msgspec.Struct, frozen=True):
    """What a server said beside a page."""

    robots_tags: Sequence[str] = ()
    redirect: str = ""
    canonical: str = ""


_NO_HEADERS = Headers()


def _is_inside(tag: Element, name: str) -> bool:
    return next(tag.iterancestors(name), None) is not None


class Page:
    """The facts of a built page. Addresses are absolute, and titles are HTML with no tags.

    The body is parsed only for a fact that needs it, since it is most of a page.
    """

    MAX_BYTES = MAX_PAGE_BYTES
    """The most that we read of one."""

    def __init__(self, data: bytes, url: str, headers: Headers = _NO_HEADERS) -> None:
        self.url, self._data, self._headers = url, data, headers
        end = self._end_of_head = end_of_head(data)
        self._head = parse_html(data[:end]) if _AFTER_HEAD.match(data, end) else self._whole
        self.meta: dict[str, list[str]] = {}
        """The contents of its meta tags, by `name` or `property` in lower case."""
        self._refresh = ""
        # Google obeys a robots tag in the body too.
        for tag in (self._whole if _META.search(data, end) else self._head).iter("meta"):
            self._read_meta(tag)

    def _read_meta(self, tag: Element) -> None:
        content = tag.get("content")
        if content is None or _is_inside(tag, "textarea"):  # libxml2 before 2.14 finds tags there
            return
        for name in {tag.get("name", "").strip().lower(), tag.get("property", "").strip().lower()}:
            if name:
                self.meta.setdefault(name, []).append(content)
        if tag.get("http-equiv", "").strip().lower() == "refresh" and not self._refresh:
            needs_no_script = _is_inside(tag, "noscript")
            self._refresh = "" if needs_no_script else directives.refresh_target(content)

    @cached_property
    def _whole(self) -> Element:
        return parse_html(self._data)

    def resolve(self, link: str) -> str | None:
        """The address that a link on this page leads to."""
        if not link.strip():
            return None
        base = next(self._head.iter("base"), None)
        page = self.url if base is None else urls.resolve(self.url, base.get("href", ""))
        return urls.resolve(page or self.url, link)

    def _links(self, relation: str) -> list[Element]:
        links = self._head.iter("link")
        return [link for link in links if relation in link.get("rel", "").lower().split()]

    def _directives(self) -> list[str]:
        found = [each for crawler in directives.CRAWLERS for each in self.meta.get(crawler, ())]
        for header in self._headers.robots_tags:
            found += directives.meant_for_google(header)
        return found

    def is_noindex(self, now: float) -> bool:
        """Whether Google is told not to index it, or no longer to. `now` is in POSIX seconds."""
        return any(
            directives.forbids_indexing(each) or (directives.unavailable_after(each) or now) < now
            for each in self._directives()
        )

    @property
    def redirect(self) -> str | None:
        target = self._headers.redirect or self.resolve(self._refresh)
        return None if not target or urls.same_page(target, self.url) else target

    @property
    def canonical(self) -> str | None:
        sent = self._headers.canonical
        if sent and not urls.is_canonical(self.url, sent):
            return sent
        links = self._links("canonical")
        return self.resolve(links[0].get("href", "")) if links else None

    @property
    def translations(self) -> list[str]:
        """Where its hreflang links lead."""
        links = self._links("alternate")
        named = (link for link in links if link.get("hreflang", "x-default").lower() != "x-default")
        return [url for link in named if (url := self.resolve(link.get("href", "")))]

    @property
    def image(self) -> str | None:
        """Its first `og:image`."""
        return self.resolve(self.meta.get("og:image", [""])[0])

    @property
    def language(self) -> str:
        return self._head.get("lang", "").strip()

    @property
    def title(self) -> str:
        title = next(self._head.iter("title"), None)
        return "" if title is None else html.escape(title.text or "", quote=False).strip()

    @property
    def headings(self) -> list[str]:
        """Its `<h1>`s, with those inside its `<article>` first."""
        found = self._whole.xpath("//article//h1") + self._whole.xpath(
            "//h1[not(ancestor::article)]"
        )
        return [text for heading in found if (text := heading_text(heading).strip())]

    @cached_property
    def linked_data(self) -> LinkedData:
        in_body = may_have_linked_data(self._data, self._end_of_head)
        return read_linked_data(self._whole if in_body else self._head)

    def article(self, *, ours_too: bool = False) -> LinkedArticle | None:
        """The Article in its JSON-LD that is about this very page."""
        articles = [each for each in self.linked_data.articles if ours_too or not each.is_ours]
        return own_article(articles, [self.url, self.canonical or self.url]) if articles else None

    @property
    def has_microdata_article(self) -> bool:
        return any(ARTICLE_TYPE.search(kind) for kind in self._whole.xpath("//@itemtype"))

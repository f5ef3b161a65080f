"""What anyone's sitemap lists, as plain values."""

from collections.abc import Iterator
from typing import NamedTuple

from newssitemap.errors import Absent, Fault, Moved, Unavailable
from newssitemap.origins.origin import Origin, Sitemap, usual_host
from newssitemap.phrasing import quoted
from newssitemap.rules import urls
from newssitemap.rules.dates import Moment, Window, read_w3c
from newssitemap.rules.format import FIELDS, IMAGE, INDEX, NEWS, REQUIRED_ELEMENTS, S
from newssitemap.sitemap.read import Element, parse, text_of

_DETAILS = {
    f"{S}lastmod": "updated",
    f"{NEWS}name": "publication",
    f"{NEWS}language": "language",
    f"{IMAGE}loc": "image",
} | {
    NEWS + field.element: name
    for name, field in FIELDS.items()
    if field.element and field.element not in REQUIRED_ELEMENTS
}


class Listing(NamedTuple):
    """One <url>, or one <sitemap> of an index. What is absent or unreadable is empty."""

    loc: str
    url: str
    """Encoded."""
    line: int | None
    is_article: bool
    title: str = ""
    published: Moment | None = None
    lastmod: str = ""
    language: str = ""

    @property
    def instant(self) -> float:
        return self.published.instant if self.published else float("-inf")

    def has_expired(self, window: Window) -> bool:
        """For certain: never with an unreadable date, and with a date alone only in every zone."""
        return bool(self.published and window.expired_everywhere(self.published))


def read_listing(entry: Element) -> Listing:
    element, news = entry.find(f"{S}loc"), entry.find(f"{NEWS}news")
    loc = text_of(element)
    line = None if element is None else element.sourceline
    if news is None:
        return Listing(loc, urls.encode(loc) or "", line, is_article=False)
    return Listing(
        loc,
        urls.encode(loc) or "",
        line,
        is_article=True,
        title=text_of(news.find(f"{NEWS}title")),
        published=read_w3c(text_of(news.find(f"{NEWS}publication_date"))),
        lastmod=text_of(entry.find(f"{S}lastmod")),
        language=text_of(news.find(f"{NEWS}publication/{NEWS}language")),
    )


def listings(root: Element) -> list[Listing]:
    return list(
        map(read_listing, root.iterchildren(f"{S}sitemap" if root.tag == INDEX else f"{S}url"))
    )


def urlsets(origin: Origin) -> Iterator[tuple[Sitemap, Element]]:
    """Each file of URLs. Raises `Absent` if there is no sitemap, else `Unavailable`."""
    name, is_first = origin.name, True
    try:
        first = origin.first()
        root, is_first = parse(first.data), False
        if root.tag != INDEX:
            yield first, root
            return
        parts = {part.loc: part.url for part in listings(root)}
        host = usual_host(filter(None, parts.values()))
        for loc, url in parts.items():
            name = f"part {quoted(loc)}"
            if not url:
                raise Unavailable("is not an absolute address")
            part = origin.part(url, host)
            root = parse(part.data)
            if root.tag == INDEX:
                raise Unavailable("is an index inside an index")
            yield part, root
    except Unavailable as error:
        kind = type(error) if is_first and isinstance(error, Absent | Moved) else Unavailable
        raise kind(f"{name} {error}") from None
    except Fault as fault:
        finding = fault.finding
        raise Unavailable(f"{name}: {finding.message}. {finding.fix.removesuffix('.')}") from None


def read_details(origin: Origin) -> dict[str, tuple[tuple[str, str], ...]]:
    """By URL, what each article has beside its date and title. Raises as `urlsets` does."""
    return {
        text_of(entry.find(f"{S}loc")): tuple(
            (_DETAILS[str(each.tag)], text_of(each)) for each in entry.iter(*_DETAILS)
        )
        for _, root in urlsets(origin)
        for entry in root.iterfind(f"{S}url[{NEWS}news]")
    }


def read_articles(origin: Origin) -> dict[str, tuple[str, Listing]]:
    """By URL, each with its file's name. Raises as `urlsets` does."""
    articles: dict[str, tuple[str, Listing]] = {}
    for sitemap, root in urlsets(origin):
        for listing in listings(root):
            if listing.is_article and listing.url:
                articles.setdefault(listing.url, (sitemap.name, listing))
    return articles

"""The Articles in a page's JSON-LD, which may be of any shape."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

import msgspec

from newssitemap.rules.format import GENRES, spelled_as_in
from newssitemap.rules.text import decode_entities

# Article and its subtypes at schema.org.
ARTICLE_TYPE = re.compile(
    r"(?:^|[/:#])(?:(?:Analysis|AskPublic|Background|Opinion|Reportage|Review)?NewsArticle"
    r"|(?:AdvertiserContent|Satirical|Scholarly|MedicalScholarly|Tech)?Article"
    r"|(?:SocialMedia|Blog|LiveBlog|DiscussionForum)Posting|Report|APIReference)(?!\S)"
)

_TYPE_TEXT = re.compile(r'"@type"\s*:[\s\[]*"([^"]*)"')
_DATE_TEXT = re.compile(r'"datePublished"\s*:\s*"([^"]+)"')

Node = dict[str, object]


class LinkedArticle(msgspec.Struct, frozen=True):
    """Its values as the page has them. Links may be relative."""

    is_ours: bool
    page_links: list[str]
    """How it names the page that it is about."""
    headline: str
    published: str
    modified: str
    publisher: str
    authors: list[dict[str, str]]
    images: list[str]
    keywords: list[str]
    sections: list[str]
    genres: list[str]
    """Those that are Google's, since schema.org takes any text."""
    tickers: list[str]
    places: list[str]
    is_paywalled: bool


class LinkedData(msgspec.Struct, frozen=True):
    articles: list[LinkedArticle]
    errors: list[str]
    """Why each script that does not parse does not."""
    lost_dates: list[str]
    """The publication dates that can still be seen in such scripts, where they name an Article."""
    is_escaped: bool = False
    """Whether those dates can be seen only once HTML's entities are decoded."""


def read_linked_data(scripts: Iterable[tuple[str, bool]]) -> LinkedData:
    """Takes each script's text, and whether we wrote it."""
    nodes: list[tuple[Node, bool]] = []
    errors, lost_dates, as_written = [], [], []
    for text, is_ours in scripts:
        try:
            nodes += ((node, is_ours) for node in _top_nodes(msgspec.json.decode(text)))
        except (msgspec.MsgspecError, ValueError) as error:
            errors.append(str(error))
            lost_dates += _dates_in_broken(decode_entities(text))
            as_written += _dates_in_broken(text)
        except RecursionError:
            errors.append("it is nested too deeply")
    graph = _Graph(node for node, _ in nodes)
    articles = [graph.article(node, is_ours) for node, is_ours in nodes if _is_article(node)]
    return LinkedData(articles, errors, lost_dates, is_escaped=bool(lost_dates) and not as_written)


def _dates_in_broken(script: str) -> list[str]:
    is_article = _is_article({"@type": _TYPE_TEXT.findall(script)})
    return _DATE_TEXT.findall(script) if is_article else []


def _top_nodes(document: object) -> Iterator[Node]:
    """Never those inside a list of stories, such as an ItemList or a Blog."""
    waiting = [document]
    while waiting:
        item = waiting.pop()
        if isinstance(item, list):
            waiting += reversed(item)
        elif isinstance(item, dict):
            yield item
            main = item.get("mainEntity")
            waiting += item.get("@graph"), main if isinstance(main, dict) else None


def _is_article(node: Node) -> bool:
    kinds = _each(node.get("@type"))
    return any(isinstance(kind, str) and ARTICLE_TYPE.search(kind) for kind in kinds)


def _each(value: object) -> list[object]:
    return value if isinstance(value, list) else [] if value is None else [value]


class _Graph:
    """Reads values, and follows an `@id` to the node that has more to say."""

    def __init__(self, nodes: Iterable[Node]) -> None:
        named = sorted((node for node in nodes if isinstance(node.get("@id"), str)), key=len)
        self._by_id = {node["@id"]: node for node in named}

    def article(self, node: Node, is_ours: bool) -> LinkedArticle:
        def texts(name: str, *inner: str) -> list[str]:
            return [text for item in _each(node.get(name)) if (text := self._text(item, *inner))]

        def first(name: str, *inner: str) -> str:
            return next(iter(texts(name, *inner)), "")

        about = (item for item in _each(node.get("about")) if isinstance(item, dict))
        return LinkedArticle(
            is_ours=is_ours,
            page_links=texts("url") + texts("mainEntityOfPage", "url", "@id"),
            headline=first("headline") or first("name"),
            published=first("datePublished"),
            modified=first("dateModified"),
            publisher=first("publisher", "name"),
            authors=list(filter(None, map(self._author, _each(node.get("author"))))),
            images=texts("image", "url", "contentUrl"),
            keywords=texts("keywords", "name"),
            sections=texts("articleSection"),
            genres=[genre for genre in texts("genre") if spelled_as_in(GENRES, genre)],
            tickers=list(filter(None, (self._text(item, "tickerSymbol") for item in about))),
            places=texts("contentLocation", "name"),
            is_paywalled=first("isAccessibleForFree").lower().endswith("false"),
        )

    def _author(self, item: object) -> dict[str, str] | None:
        url = self._text(item, "url") if isinstance(item, dict) else ""
        return {"name": name, "url": url} if (name := self._text(item, "name")) else None

    def _text(self, item: object, *names: str) -> str:
        """A plain value, or the first of these properties of a node."""
        if isinstance(item, dict):
            identity = item.get("@id")
            fuller = self._by_id.get(identity, item) if isinstance(identity, str) else item
            found = (node.get(name) for name in (*names, "@value") for node in (item, fuller))
            item = next((each[0] for each in map(_each, found) if each), None)
        return _unquoted(str(item).strip()) if isinstance(item, str | int | float) else ""


def _unquoted(text: str) -> str:
    """A template that applies its JSON filter twice leaves a JSON string inside the string."""
    if text.startswith('"'):
        with suppress(msgspec.MsgspecError, ValueError):
            return msgspec.json.decode(text, type=str).strip()
    return text

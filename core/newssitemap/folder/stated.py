"""What a page states of itself, as front matter."""

import html
import json
import re
from contextlib import suppress

from newssitemap import Page
from newssitemap.folder import material

_PREFIXES = ("news_", "news-")
_NO_DATE = "0001-01-01"  # what Hugo prints for none
_GO_ZONE_NAME = re.compile(r"(?<=[+-]\d{4}) [A-Z\d+-]{3,5}$")  # Hugo's bare .Date: +0100 CET


def front_matter(page: Page, data: bytes) -> dict[str, object]:
    """The weaker sources go under each field's last key, so that any `news_` tag beats them."""
    meta: dict[str, object] = {}
    for source in (_open_graph(page), _linked_data(page)):
        meta |= {key: value for key, value in source.items() if value and not _is_no_date(value)}
    for key, time in zip(("date", "date.updated"), material.post_dates(data), strict=False):
        meta.setdefault(key, time)
    own = _news_tags(page)
    # `news_tags` is the key `tags`, and `news_news_title` is the key `news_title`.
    meta |= own | {key[len("news_") :]: value for key, value in own.items()}
    for key in meta.keys() & {"date", "date.updated", "news_date"}:
        if isinstance(text := meta[key], str):
            meta[key] = plain_date(text)
    if "date" in meta and material.is_encrypted(data):
        meta["password"] = True
    return {} if "news_date" in own and material.lists_posts(data) else meta


def plain_date(text: str) -> str:
    """Without what a template adds that prints a date with no format, or escapes it for HTML."""
    return _GO_ZONE_NAME.sub("", html.unescape(text))


def _is_no_date(value: object) -> bool:
    return isinstance(value, str) and value.startswith(_NO_DATE)


def _news_tags(page: Page) -> dict[str, object]:
    tags: dict[str, object] = {}
    for name, contents in page.meta.items():
        if name.startswith(_PREFIXES):
            texts = dict.fromkeys(text.strip() for text in contents if not _is_no_date(text))
            if values := [_value(text) for text in texts if text]:
                tags[name.replace("-", "_")] = values[0] if len(values) == 1 else values
    return tags


def _value(text: str) -> object:
    if text.startswith(("[", "{")):
        with suppress(ValueError, RecursionError):
            return json.loads(text, parse_float=str, parse_int=str)
    return text


def _linked_data(page: Page) -> dict[str, object]:
    if not (article := page.article()):
        return {}
    return {
        "date": article.published,
        "date.updated": article.modified,
        "title": article.headline,
        "tags": article.keywords,
        "stock_tickers": [ticker.replace(" ", ":", 1) for ticker in article.tickers],
        "geo_location": article.places,
        "genres": article.genres,
        "access": article.is_paywalled and "Subscription",
        "featured_image": list(filter(None, map(page.resolve, article.images))),
        "author": [each | {"url": page.resolve(each["url"])} for each in article.authors],
        "categories": article.sections,
    }


def _open_graph(page: Page) -> dict[str, object]:
    published, modified, title = (
        page.meta.get(name, [""])[0].strip()
        for name in ("article:published_time", "article:modified_time", "og:title")
    )
    return {
        "date": published,
        "date.updated": modified != published and modified,
        "title": title,
        "tags": page.meta.get("article:tag"),
    }

"""A story as a NewsArticle in JSON-LD."""

import json
import re

import msgspec

from newssitemap.rules.format import FIELDS
from newssitemap.stories.story import Story

_PROPERTIES = {
    field.schema_property: name for name, field in FIELDS.items() if field.schema_property
}


def news_article(story: Story, site_url: str) -> str:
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
        **{name: story.value(field) for name, field in _PROPERTIES.items()},
        about=[
            _thing("Corporation", tickerSymbol=each.replace(":", " ")) for each in story.tickers
        ],
        contentLocation=story.geo_locations
        and _thing("Place", name=", ".join(story.geo_locations)),
    )
    paywall = {"isAccessibleForFree": False} if story.access else {}
    text = msgspec.json.encode({"@context": "https://schema.org", **article, **paywall}).decode()
    text = text.replace("<", r"\u003c").replace(">", r"\u003e").replace("&", r"\u0026")
    return text if text.isascii() else re.sub("[^ -~]+", lambda at: json.dumps(at[0])[1:-1], text)


def _thing(kind: str, **properties: object) -> dict[str, object]:
    return {"@type": kind, **{name: value for name, value in properties.items() if value}}

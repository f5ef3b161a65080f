"""A story as a NewsArticle in JSON-LD."""

import json
import re

import msgspec

from newssitemap.frontmatter.fields import Author
from newssitemap.rules.format import FIELDS
from newssitemap.stories.story import Story

_PROPERTIES = {
    field.schema_property: name for name, field in FIELDS.items() if field.schema_property
}


def news_article(story: Story, site_url: str) -> str:
    """JSON in ASCII, so that it suits a page in any encoding, and no headline ends the script."""
    place = ", ".join(story.geo_locations)
    article: dict[str, object] = {
        "@context": "https://schema.org",
        "@type": "NewsArticle",
        "url": story.url,
        "headline": story.title,
        "datePublished": str(story.date),
        "dateModified": story.updated and str(story.updated),
        "inLanguage": story.language.tag,
        "author": list(map(_author, story.authors)),
        "publisher": {"@type": "Organization", "name": story.publication, "url": site_url},
        "image": story.image and [story.image],
        **{name: story.value(field) for name, field in _PROPERTIES.items()},
        "about": [
            {"@type": "Corporation", "tickerSymbol": each.replace(":", " ")}
            for each in story.tickers
        ],
        "contentLocation": place and {"@type": "Place", "name": place},
    }
    stated = {name: value for name, value in article.items() if value}
    if story.access:
        stated["isAccessibleForFree"] = False
    text = msgspec.json.encode(stated).decode()
    text = text.replace("<", r"\u003c").replace(">", r"\u003e").replace("&", r"\u0026")
    if text.isascii() and text.isprintable():
        return text
    return re.sub("[^ -~]+", lambda found: json.dumps(found[0])[1:-1], text)


def _author(author: Author) -> dict[str, str]:
    named = {"@type": "Organization" if author.is_organization else "Person", "name": author.name}
    return named | {"url": author.url} if author.url else named

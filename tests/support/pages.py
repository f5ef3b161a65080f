"""Built pages, as an independent reader sees them, and as other generators write them."""

import html
import json
import struct

from extruct.jsonld import JsonLdExtractor

from support.sitemaps import FRESH, URL


def articles_in(path):
    things = JsonLdExtractor().extract(path.read_bytes())
    return [thing for thing in things if "Article" in thing["@type"]]


def script(thing):
    return f'<script type="application/ld+json">{json.dumps(thing)}</script>'


def png(width, height):
    return b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", width, height) + bytes(9)


HOME = f'<html lang=en><title>The Times</title><link rel=canonical href="{URL}">'


def meta(name, content):
    text = content if isinstance(content, str) else json.dumps(content)
    return f'<meta name="{name}" content="{html.escape(text)}">'


DATED = f"<title>Shown</title>{meta('article:published_time', FRESH)}"


def teaser(name, **more):
    return {"@type": "BlogPosting", "headline": name, "datePublished": FRESH, **more}


def item(link, date="Tue, 10 Mar 2026 09:00:00 +0000", title="In the feed", more=""):
    values = f"<title>{title}</title><link>{URL}{link}</link><pubDate>{date}</pubDate>"
    return f"<item>{values}{more}</item>"


def rss(*items):
    return f'<rss version="2.0"><channel><title>The Times</title>{"".join(items)}</channel></rss>'

"""Built pages, as an independent reader sees them, and as other generators write them."""

import json
import struct

from extruct.jsonld import JsonLdExtractor


def articles_in(path):
    things = JsonLdExtractor().extract(path.read_bytes())
    return [thing for thing in things if "Article" in thing["@type"]]


def script(thing):
    return f'<script type="application/ld+json">{json.dumps(thing)}</script>'


def png(width, height):
    return b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", width, height) + bytes(9)

"""Prints the JSON schema of mkdocs.yml's `newssitemap` block. `make schema` saves it."""

import json

import msgspec

from newssitemap.settings.model import Settings


def schema():
    (settings,), definitions = msgspec.json.schema_components([Settings])
    ours = {"properties": {"newssitemap": {"anyOf": [settings, {"type": "null"}]}}}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "newssitemap in mkdocs.yml",
        # MkDocs takes its plugins as a list or as a mapping.
        "properties": {"plugins": {"items": ours, **ours}},
        "$defs": definitions,
    }


if __name__ == "__main__":
    print(json.dumps(schema(), indent=2))

"""Authors and sections. Unlike a keyword, a name may have a comma in it."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from newssitemap.frontmatter import values
from newssitemap.frontmatter.values import COMMAS, SEMICOLONS

_ONE_NAME_A_LINE = ("author", "category", "section")
_ORGANIZATION = ("organization", "organisation")
_PART = re.compile(r"""(?:^|[-{,]) *+["']?(name|type|url)["']?: *("[^"]*"|[^,{}\n]*)""", re.M)
_ROUND_A_NAME = re.compile(r"^[Bb]y |\s*<[^<>\s]+@[^<>\s]+>$")


def read_names(key: str, value: object) -> list[str]:
    """Text under a plural key is a list, as in Pelican: by semicolons if any, else by commas."""
    names = []
    for line in values.lines(value):
        if (items := values.bracketed_items(line)) is not None:
            names += items
        elif isinstance(value, str) and not key.endswith(_ONE_NAME_A_LINE):
            separators = SEMICOLONS if re.search(f"[{SEMICOLONS}]", line) else COMMAS
            names += re.split(f"[{separators}]", values.unquoted(line))
        else:
            names.append(line)
    return values.distinct(filter(None, map(values.unquoted, names)))


class Byline(NamedTuple):
    name: str
    link: str
    is_organization: bool


def read_authors(key: str, value: object) -> list[Byline]:
    authors: dict[str, Byline] = {}
    for member in _with_mappings(values.members(value)):
        if isinstance(member, Mapping):
            parts = {values.normal_key(part): text for part, text in member.items()}
            names, link = [values.one_text(parts.get("name"))], str(parts.get("url") or "").strip()
            kind = values.one_text(parts.get("type")).lower()
        else:
            names, link, kind = read_names(key, member if member is value else [member]), "", ""
        for name in filter(None, (_ROUND_A_NAME.sub("", name) for name in names)):
            authors.setdefault(name.casefold(), Byline(name, link, kind in _ORGANIZATION))
    return list(authors.values())


def _with_mappings(members: list[object]) -> list[object]:
    """A Markdown header hands over a mapping as text: on one line, or with a line for each key."""
    found: list[object] = []
    mapping: dict[str, str] = {}
    for member in members:
        parts = _PART.findall(member) if isinstance(member, str) else []
        found += [] if parts else [member]
        for key, text in parts:
            if not mapping or key in mapping:
                found.append(mapping := {})
            mapping[key] = values.unquoted(text)
    return found

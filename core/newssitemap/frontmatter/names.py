"""Authors and sections. Unlike a keyword, a name may have a comma in it."""

import re
from collections.abc import Mapping

from newssitemap.frontmatter import values
from newssitemap.frontmatter.values import COMMAS, SEMICOLONS

_ONE_NAME_A_LINE = ("author", "category", "section")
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


def read_authors(key: str, value: object) -> dict[str, str]:
    """Each bare name, with the link to its page if one is given."""
    authors: dict[str, str] = {}
    for member in values.members(value):
        link = ""
        if isinstance(member, Mapping):
            parts = {values.normal_key(part): text for part, text in member.items()}
            names, link = [values.one_text(parts.get("name"))], str(parts.get("url") or "").strip()
        else:
            names = read_names(key, member if member is value else [member])
        for name in names:
            authors.setdefault(_ROUND_A_NAME.sub("", name), link)
    return {name: authors[name] for name in values.distinct(filter(None, authors))}

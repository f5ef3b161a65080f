"""Which stories go into which file."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping

from newssitemap.rules.format import Label
from newssitemap.sitemap.layout import Layout
from newssitemap.stories.story import Story

MAX_SLUG_LENGTH = 40

Entry = Story | str
"""A story, or the plain URL of a file that has nothing fresh."""


def plan(
    stories: Iterable[Story], stand_ins: Mapping[Label | None, str | None], layout: Layout
) -> dict[str, list[Entry]]:
    """The entries of each label, or of the whole site, by that group's part of a file name."""
    groups: dict[Label | None, list[Entry]] = defaultdict(list)
    taken = set(stand_ins.values())
    for story in sorted(stories, key=lambda story: (-story.published.instant, story.url)):
        groups[layout.dialect.file_label(story.label) if layout.by_label else None].append(story)
        taken.add(story.url)
    for label, url in stand_ins.items():
        if url:
            groups[label].append(url)
        elif layout.home_page not in taken:
            groups[label].append(layout.home_page)
            taken.add(layout.home_page)
    named = {_slug(label) if label else "": entries for label, entries in groups.items()}
    return dict(sorted(named.items())) or {"": [layout.home_page]}


def _slug(label: Label) -> str:
    ascii_name = unicodedata.normalize("NFKD", label.name).encode("ascii", "ignore").decode()
    words = re.findall("[a-z0-9]+", ascii_name.lower()[:MAX_SLUG_LENGTH])
    # Names that differ only outside ASCII still need a file each.
    digest = hashlib.sha256(label.name.encode()).hexdigest()[:8]
    kind = [label.language, label.access.lower(), "press" if label.press_release else ""]
    return "-".join(filter(None, [*words, digest, *kind]))

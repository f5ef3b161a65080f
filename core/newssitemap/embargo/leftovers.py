"""What an earlier build wrote of a story that is now held, where the output folder is kept.

It is removed before the generator writes, so whatever is still wanted comes back in this build.
"""

import filecmp
import html
import posixpath
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from newssitemap import disk
from newssitemap.embargo.files import TEXT_SUFFIXES
from newssitemap.pages.facts import Page
from newssitemap.rules.urls import page_key


class Trace(NamedTuple):
    url: str
    headline: str

    @property
    def slug(self) -> str:
        """The end of its address, which a draft's page and a page for another date share."""
        return posixpath.basename(page_key(self.url))

    def is_in(self, text: str) -> bool:
        """Word by word, since a theme may wrap a headline's words or change its punctuation."""
        return all(word in text for word in re.findall(r"\w+", self.headline.lower()))


def remove(output: Path, stories: Sequence[Trace], held_files: Mapping[str, Path]) -> None:
    """Raises `OSError`."""
    paths = list(disk.files_below(output))
    texts = [path for path in paths if path.lower().endswith(TEXT_SUFFIXES) or "." not in path]
    doomed = {path for path in paths if _is_a_copy(output, path, held_files)}

    keys = {path: page_key(quote(path, errors="replace")) for path in texts}
    were_built = []
    for story in (story for story in stories if story.slug):
        alike = (path for path in texts if posixpath.basename(keys[path]) == story.slug)
        own_key = page_key(story.url)
        if pages := {p for p in alike if keys[p] == own_key or story.is_in(_text(output / p))}:
            doomed |= pages
            were_built.append(story)
    if were_built:  # then lists and feeds told of it too, and some may not be written again
        for path in texts:
            text = _text(output / path)
            if any(story.slug in text and story.is_in(text) for story in were_built):
                doomed.add(path)

    writer = disk.Writer(output)
    for path in doomed:
        writer.remove(output / path)
        with suppress(OSError):  # the first folder that is not empty ends it
            for folder in Path(path).parents[:-1]:
                (output / folder).rmdir()


def _is_a_copy(output: Path, path: str, held_files: Mapping[str, Path]) -> bool:
    """An attachment is copied beside its story, so it may be in any folder."""
    name = posixpath.basename(path)
    return path in held_files or any(
        source.name == name and filecmp.cmp(source, output / path, shallow=False)
        for source in held_files.values()
    )


def _text(file: Path) -> str:
    text = disk.read(file, Page.MAX_BYTES).decode(errors="replace")
    return unquote(html.unescape(text)).lower()

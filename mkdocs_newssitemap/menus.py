"""Dropping a held story's entry from a menu, whichever plugin makes the menu."""

import posixpath
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Link, Navigation
from mkdocs.structure.pages import Page

IsHeld = Callable[[str], bool]
"""Whether a path, a folder, a pattern or an address leads to held stories alone."""

_LISTS_OF_PAGES = {"llmstxt": "sections", "redirects": "redirect_maps"}
_MENU_FILES = {"awesome-nav": "filename", "awesome-pages": "filename", "literate-nav": "nav_file"}
_MENU_LINE = re.compile(r"(?m)^[ \t]*(?:[-*+]|\d+\.) +\[.*\]\(<?(.*?)>?\)[ \t]*(?:\n|\Z)")


def drop_from_settings(config: MkDocsConfig, is_held: IsHeld) -> None:
    """These plugins warn of a page that is missing, and name it."""
    for name in _LISTS_OF_PAGES.keys() & config.plugins.keys():
        settings, key = config.plugins[name].config, _LISTS_OF_PAGES[name]
        settings[key] = _without(settings[key], "", is_held) or {}


def drop_from_files(config: MkDocsConfig, files: Files, is_held: IsHeld, scratch: Path) -> None:
    plugins = _MENU_FILES.keys() & config.plugins.keys()
    names = {config.plugins[name].config[_MENU_FILES[name]] for name in plugins}
    for number, file in enumerate(files):
        folder, name = posixpath.split(file.src_uri)
        if name in names and file.is_documentation_page():
            _drop_from_page(file, folder, is_held)
        elif name in names:  # these plugins refuse an entry with no page, so they get a copy
            with suppress(yaml.YAMLError, ValueError, TypeError, KeyError):  # left to the plugin
                menu = yaml.safe_load(file.content_string)
                menu["nav"] = _without(menu["nav"], folder, is_held) or []
                (scratch / str(number)).write_text(yaml.safe_dump(menu, sort_keys=False))
                file.abs_src_path = str(scratch / str(number))


def _drop_from_page(menu: File, folder: str, is_held: IsHeld) -> None:
    """literate-nav's menu is built as a page too."""
    text, source = menu.content_string, menu.abs_src_path
    menu.content_string = _MENU_LINE.sub(
        lambda line: "" if is_held(posixpath.join(folder, line[1])) else line[0], text
    )
    menu.abs_src_path = source  # which MkDocs has just cleared, and other plugins need


def drop_from_navigation(nav: Navigation, is_held: IsHeld) -> Navigation:
    dropped = list(_drop(nav.items, is_held))
    if not dropped:
        return nav
    pages = [page for page in nav.pages if not is_held(page.file.src_uri)]
    for page in (each for each in dropped if isinstance(each, Page)):
        before, after = page.previous_page, page.next_page
        if before:
            before.next_page = after
        if after:
            after.previous_page = before
    return Navigation(nav.items, pages)


def _drop(items: list[Any], is_held: IsHeld) -> Iterator[Any]:
    """Also a section that held stories alone filled."""
    for item in list(items):
        target = item.url if isinstance(item, Link) else item.file.src_uri if item.is_page else ""
        is_filled = bool(item.children)
        yield from _drop(item.children or [], is_held)
        if is_held(target) if target else is_filled and not item.children:
            items[:] = [each for each in items if each is not item]
            yield item


def _without(entry: Any, folder: str, is_held: IsHeld) -> Any:
    """Nested lists and mappings without the entries for held stories. None if nothing is left."""
    if isinstance(entry, list) and entry:
        kept = (_without(each, folder, is_held) for each in entry)
        return [each for each in kept if each is not None] or None
    if isinstance(entry, dict) and entry:
        pairs = ((key, _without(each, folder, is_held)) for key, each in entry.items())
        named = {key for key in entry if str(key).endswith(".md") and is_held(key)}
        return {key: each for key, each in pairs if each is not None and key not in named} or None
    return None if isinstance(entry, str) and is_held(posixpath.join(folder, entry)) else entry

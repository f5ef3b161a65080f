"""The pages in a folder. Nothing outside it is read."""

import os
from collections.abc import Iterator
from pathlib import Path

from newssitemap import Page

_PAGE_SUFFIXES = (".html", ".htm")


def find_pages(root: Path) -> Iterator[tuple[str, str | None]]:
    """Each page's path in the folder, shallow ones first, and why it can't be read, if so."""
    real_root = os.path.realpath(root)
    folders = [""]
    for folder in folders:
        try:
            with os.scandir(f"{root}/{folder}") as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError as error:
            if not folder:
                raise
            yield folder, f"it can't be read ({error.strerror})"
            continue
        for entry in entries:
            path, is_page = folder + entry.name, entry.name.lower().endswith(_PAGE_SUFFIXES)
            if entry.name.startswith("."):
                continue
            if entry.is_dir(follow_symlinks=False):
                folders.append(f"{path}/")
            elif entry.is_symlink() and not Path(os.path.realpath(entry)).is_relative_to(real_root):
                if is_page or os.path.isdir(entry):  # which never raises
                    yield path, "it is a link that leaves the folder"
            elif is_page:
                yield path, _why_unreadable(entry)


def _why_unreadable(entry: os.DirEntry[str]) -> str | None:
    if not os.path.isfile(entry):
        return "it is no file, or a link that leads to none"
    is_too_large = entry.stat().st_size > Page.MAX_BYTES
    return f"it is over {Page.MAX_BYTES // 2**20} MB" if is_too_large else None

"""The files in a built folder. Nothing outside it is read."""

import os
from collections.abc import Iterator
from pathlib import Path

from newssitemap.pages.facts import Page


def is_page(path: str) -> bool:
    return path.lower().endswith((".html", ".htm"))


def find_files(root: Path) -> Iterator[tuple[str, str | None]]:
    """Each file's path, shallow ones first. A page or folder that can't be read comes with why."""
    real_root = os.path.realpath(root)
    folders = [""]
    for folder in folders:
        try:
            with os.scandir(f"{root}/{folder}") as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError as error:
            if not folder:
                raise
            yield folder, cannot_be_read(error)
            continue
        for entry in (entry for entry in entries if not entry.name.startswith(".")):
            path = folder + entry.name
            if entry.is_dir(follow_symlinks=False):
                folders.append(f"{path}/")
            elif entry.is_symlink() and not Path(os.path.realpath(entry)).is_relative_to(real_root):
                if is_page(path) or os.path.isdir(entry):
                    yield path, "it is a symbolic link that leaves the folder"
            elif entry.is_file(follow_symlinks=False) or os.path.isfile(entry):
                is_too_large = is_page(path) and entry.stat().st_size > Page.MAX_BYTES
                yield path, f"it is over {Page.MAX_BYTES // 2**20} MB" if is_too_large else None
            elif is_page(path):
                yield path, "it is no file, or a symbolic link that leads to none"


def cannot_be_read(error: OSError) -> str:
    return f"it can't be read ({error.strerror})"

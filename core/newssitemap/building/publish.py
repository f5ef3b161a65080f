"""Putting the files in place, and touching none that is not ours."""

import os
from collections.abc import Mapping
from pathlib import Path

from newssitemap import disk
from newssitemap.findings import Fault
from newssitemap.rules.format import signature

_SIGNED_WITHIN_BYTES = 4096


def publish(files: Mapping[str, bytes], output: Path, filename: str) -> None:
    """Write in the order given, then remove leftover parts. Raises `Fault` or `OSError`."""
    entry_file = output / filename
    folder = entry_file.parent
    folder.mkdir(parents=True, exist_ok=True)
    with disk.exclusive(folder):
        for path in (folder / name for name in files):
            if os.path.lexists(path) and not _is_ours(path, filename):
                message = "newssitemap did not write this file, so it wrote no sitemap"
                fix = "Remove the file, or give the sitemap another filename."
                raise Fault("file-exists", message, fix, path.relative_to(output).as_posix())
        disk.replace_all({folder / name: content for name, content in files.items()})
        for name in disk.names_in(folder, f"{entry_file.stem}-", ".xml"):
            if name not in files and _is_ours(folder / name, filename):
                (folder / name).unlink(missing_ok=True)


def _is_ours(path: Path, filename: str) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return signature(filename) in file.read(_SIGNED_WITHIN_BYTES)

"""Putting the files in place, and touching none that is not ours."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from newssitemap import disk
from newssitemap.errors import Fault
from newssitemap.findings import Finding, new_finding
from newssitemap.rules.format import signature

_SIGNED_WITHIN_BYTES = 4096


def publish(files: Iterable[tuple[str, bytes]], output: Path, filename: str) -> None:
    """Write in the order given, then remove leftover parts. Raises `Fault` or `OSError`."""
    entry_file = output / filename
    folder = entry_file.parent
    names = set()

    def ours_to_write() -> Iterator[tuple[Path, bytes]]:
        for name, content in files:
            path = folder / name
            if os.path.lexists(path) and not _is_ours(path, filename):
                message = "newssitemap did not write this file, so it wrote no sitemap"
                fix = "Remove the file, or give the sitemap another filename."
                raise Fault("file-exists", message, fix, path.relative_to(output).as_posix())
            names.add(name)
            yield path, content

    folder.mkdir(parents=True, exist_ok=True)
    with disk.exclusive(folder):
        disk.replace_all(ours_to_write())
        for name in disk.names_in(folder, f"{entry_file.stem}-", ".xml"):
            if name not in names and _is_ours(folder / name, filename):
                (folder / name).unlink(missing_ok=True)


def write_failed(error: OSError, name: str, output: Path) -> Finding:
    message = f"it could not be written ({error.strerror or error}); earlier files are whole"
    fix = f"Check the free space and the permissions of {output}."
    return new_finding("write-failed", message, fix, name)


def _is_ours(path: Path, filename: str) -> bool:
    return path.is_file() and signature(filename) in disk.read(path, _SIGNED_WITHIN_BYTES)

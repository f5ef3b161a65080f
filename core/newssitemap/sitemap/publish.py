"""Putting the sitemap and IndexNow's key file in place, and touching no file that is not ours."""

import glob
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from newssitemap import disk
from newssitemap.errors import Fault
from newssitemap.findings import Finding, new_finding
from newssitemap.rules.format import signature

_SIGNED_WITHIN = 4096  # characters from the start of a file

MAX_KEY_FILE_BYTES = 1024


def publish(files: Iterable[tuple[str, bytes]], output: Path, filename: str) -> list[str]:
    """Write in the order given, then remove leftover parts. Raises `Fault` or `OSError`.

    Returns the compressed twins that had to be removed.
    """
    entry_file = output / filename
    folder = entry_file.parent
    names = set()

    def ours_to_write() -> Iterator[tuple[Path, bytes]]:
        for name, content in files:
            path = folder / name
            # A .gz with no file beside it is no twin, and may be another tool's only copy.
            taken = next(filter(os.path.lexists, (path, folder / f"{name}.gz")), None)
            if taken and not _is_ours(taken, filename):
                message = "newssitemap did not write this file, so it wrote no sitemap"
                fix = "Remove the file, or give the sitemap another filename."
                raise Fault("file-exists", message, fix, taken.relative_to(output).as_posix())
            names.add(name)
            yield path, content

    folder.mkdir(parents=True, exist_ok=True)
    with disk.writing(folder) as writer:
        writer.replace(ours_to_write())
        for path in folder.glob(f"{glob.escape(entry_file.stem)}-*.xml"):
            if path.name not in names and _is_ours(path, filename):
                writer.remove(path)
    return writer.removed_twins


def write_failed(error: OSError, name: str, output: Path) -> Finding:
    message = f"it could not be written ({error.strerror or error}); earlier files are whole"
    fix = f"Check the free space and the permissions of {output}."
    return new_finding("write-failed", message, fix, name)


def _is_ours(path: Path, filename: str) -> bool:
    text = disk.read_text(path, or_fail=True) if path.is_file() else ""
    return signature(filename) in text[:_SIGNED_WITHIN]


def holds_key(content: bytes, key: str) -> bool:
    return content.decode("utf-8-sig", "replace").strip() == key


def write_key_file(writer: disk.Writer, output: Path, key: str) -> Finding | None:
    """What kept it from being written, if anything did."""
    path = output / f"{key}.txt"
    try:
        if not os.path.lexists(path):
            writer.replace([(path, key.encode())])
        elif not (path.is_file() and holds_key(disk.read(path, MAX_KEY_FILE_BYTES), key)):
            message = "this file does not hold the IndexNow key, and was left as it is"
            return new_finding("file-exists", message, "Remove it, or use another key.", path.name)
    except OSError as error:
        return write_failed(error, path.name, output)
    return None

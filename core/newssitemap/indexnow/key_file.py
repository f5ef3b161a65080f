"""The file by which a site shows that a key is its own."""

import os
from pathlib import Path

from newssitemap import disk
from newssitemap.findings import Finding, new_finding
from newssitemap.sitemap.publish import write_failed

MAX_KEY_FILE_BYTES = 1024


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

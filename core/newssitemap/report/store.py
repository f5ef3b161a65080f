"""The report's folder: a cache that builds write and `explain` reads."""

from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import msgspec

from newssitemap import disk
from newssitemap.errors import Unavailable
from newssitemap.report.model import VERSION, Report

_SUFFIX = ".report.json"


class _Versioned(msgspec.Struct):
    version: int


def save(report: Report, name: str, report_dir: str | bool, output: Path) -> None:
    if not isinstance(report_dir, str):
        return
    with suppress(OSError, ValueError):  # the report never fails a build
        folder = Path(report_dir).resolve()
        if folder.is_relative_to(output.resolve()):
            return  # it names drafts, so it must not be deployed
        folder.mkdir(parents=True, exist_ok=True)
        with disk.exclusive(folder):
            files = {folder / f"{quote(name, safe='')}{_SUFFIX}": msgspec.json.encode(report)}
            # A folder that holds the user's own files must stay visible to git.
            if all(path.name.endswith(_SUFFIX) for path in folder.iterdir()):
                files[folder / ".gitignore"] = b"*\n"
            disk.replace_all(files.items())


def load_reports(folder: Path) -> list[Report]:
    """Oldest first. Raises `OSError`."""
    paths = sorted(folder.glob(f"*{_SUFFIX}"), key=lambda path: path.stat().st_mtime)
    if not paths:
        advice = "Run a build first, from this folder, or name its report folder with --report-dir"
        raise Unavailable(f"there is no report in {folder}. {advice}")
    return [_load(path) for path in paths]


def _load(path: Path) -> Report:
    data = path.read_bytes()
    try:
        if msgspec.json.decode(data, type=_Versioned).version == VERSION:
            return msgspec.json.decode(data, type=Report)
        problem = "is from another version of newssitemap"
    except (msgspec.MsgspecError, ValueError, RecursionError):
        problem = "is damaged"
    raise Unavailable(f"the report {path} {problem}. Delete it, and build the site again")

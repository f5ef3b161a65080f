"""Writing files so that no reader, and no failure, ever meets half of one."""

import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import BufferedReader
from pathlib import Path

if sys.platform != "win32":
    import fcntl

_STAGED = ".newssitemap-tmp"
_READABLE_BY_ALL = 0o644


@contextmanager
def exclusive(folder: Path) -> Iterator[None]:
    """Wait for other writers of this folder, and clear what a killed one left behind."""
    with ExitStack() as held:
        if sys.platform != "win32":
            # Locking the folder itself leaves no file to deploy, and ends with the process.
            descriptor = os.open(folder, os.O_RDONLY)
            held.callback(os.close, descriptor)
            with suppress(OSError):  # some network file systems can't lock a folder
                fcntl.flock(descriptor, fcntl.LOCK_EX)
        for leftover in names_in(folder, ".", _STAGED):
            (folder / leftover).unlink(missing_ok=True)
        yield


def read(path: str | Path, limit: int) -> bytes:
    """A file's first bytes."""
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123 - a Path for each page costs more
        # Asking for `limit` would set that much memory aside, however small the file.
        size = os.fstat(file.fileno()).st_size
        return file.read(size) if 0 < size <= limit else BufferedReader(file).read(limit)


def names_in(folder: Path, prefix: str, suffix: str) -> list[str]:
    names = os.listdir(folder)  # noqa: PTH208 - a Path for each of a site's pages costs more
    return [name for name in names if name.endswith(suffix) and name.startswith(prefix)]


def replace_all(
    files: Iterable[tuple[Path, bytes]],
    *,
    keep_permissions: bool = False,
    replaced: Callable[[Path], object] = lambda _path: None,
) -> None:
    """Replace files in the order given, and none until all have been written out beside them."""
    staged: dict[Path, Path] = {}
    try:
        for path, content in files:
            sibling = staged[path] = path.with_name(f".{path.name}.{os.getpid()}{_STAGED}")
            sibling.write_bytes(content)
            if keep_permissions:
                _copy_permissions(path, sibling)
            else:
                sibling.chmod(_READABLE_BY_ALL)
        for path, sibling in staged.items():
            sibling.replace(path)
            replaced(path)
    except BaseException:
        for sibling in staged.values():
            with suppress(OSError):
                sibling.unlink()
        raise


def _copy_permissions(original: Path, copy: Path) -> None:
    owner = original.stat()
    copy.chmod(stat.S_IMODE(owner.st_mode))
    if sys.platform != "win32":
        # Only root may give a file away, but any member may give it to the group.
        for user, group in ((-1, owner.st_gid), (owner.st_uid, -1)):
            with suppress(PermissionError):
                os.chown(copy, user, group)

"""Writing files so that no reader, and no failure, meets half of one.

The one exception is `Writer.rewrite`, for pages that the next build of the site writes again.
"""

import gzip
import io
import os
import stat
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

if sys.platform != "win32":
    import fcntl

Content = bytes | Iterable[bytes]
"""A file's bytes; or its pieces, for a large one that is not served."""

_STAGED = ".newssitemap-tmp"
_READABLE_BY_ALL = 0o644
_BUFFER_BYTES = io.DEFAULT_BUFFER_SIZE  # given a size, `open` does not ask if a file is a terminal
_SNIFFED_BYTES = 1024
_MOST_UNPACKED_BYTES = 100 * 2**20
_TWINS_THAT_WE_CANNOT_PACK = (".br", ".zst")
TWINS = (".gz", *_TWINS_THAT_WE_CANNOT_PACK)


def read(path: str | Path, limit: int) -> bytes:
    """A file's first bytes."""
    with open(path, "rb", buffering=_BUFFER_BYTES) as file:
        # Asking for `limit` would set that much memory aside, however small the file.
        return file.read(min(limit, os.fstat(file.fileno()).st_size))


def read_text(path: str | Path, *, or_fail: bool = False) -> str:
    """A file's text, unpacked if it is a `.gz`. Empty for a picture or any other binary file.

    One that can't be read is empty too, or with `or_fail` raises `OSError`.
    """
    try:
        with open(path, "rb", buffering=_BUFFER_BYTES) as file:
            start = file.read(_SNIFFED_BYTES)
            if start.startswith(b"\x1f\x8b"):
                file.seek(0)
                with suppress(gzip.BadGzipFile, EOFError, zlib.error):
                    start = gzip.GzipFile(fileobj=file).read(_MOST_UNPACKED_BYTES)
            elif b"\0" not in start:
                start += file.read()
    except OSError:
        if or_fail:
            raise
        return ""
    return "" if b"\0" in start[:_SNIFFED_BYTES] else start.decode("utf-8-sig", "replace")


def files_below(folder: Path, skips: Callable[[str], bool] = lambda _: False) -> Iterator[str]:
    """Each file's path inside a folder, with forward slashes. Hidden ones are passed over.

    So is each folder whose full path `skips` is true of.
    """
    top = os.path.join(folder, "")
    for parent, folders, names in os.walk(top):
        shown = (name for name in folders if not name.startswith("."))
        folders[:] = sorted(name for name in shown if not skips(os.path.join(parent, name)))
        above = os.path.join(parent, "")[len(top) :].replace(os.sep, "/")
        yield from (above + name for name in sorted(names) if name[0] != ".")


class Writer:
    """Replaces files in or below one folder. Its methods raise `OSError`.

    Servers prefer a compressed twin such as `a.html.gz` to `a.html`, so none is left stale.
    """

    def __init__(self, folder: Path) -> None:
        # All files are staged here, where the next run finds what a killed one left behind.
        self._folder, self._staging = folder, f"{folder}/.{os.getpid()}"
        self.replaced: list[str] = []
        self.removed_twins: list[str] = []

    def replace(
        self,
        files: Iterable[tuple[str | Path, Content]],
        *,
        keep_permissions: bool = False,
        keep_time: bool = False,
    ) -> None:
        """In the order given, and none until all have been written out."""
        if not self.replaced:
            with suppress(OSError):  # a folder that can't be used gives its error below
                names = (name for name in os.listdir(self._folder) if name.endswith(_STAGED))
                _remove(f"{self._folder}/{name}" for name in names)
        staged: dict[str, str] = {}
        path = ""
        try:
            for path, content in _with_gzip_twins(files):
                copy = staged[path] = f"{self._staging}-{len(staged)}{_STAGED}"
                with open(copy, "wb") as file:
                    file.writelines([content] if isinstance(content, bytes) else content)
                _set_status(copy, os.stat(path) if keep_permissions else None, keep_time)
            for path, copy in staged.items():
                self.removed_twins += _remove(path + each for each in _TWINS_THAT_WE_CANNOT_PACK)
                os.replace(copy, path)
                self.replaced.append(path)
        except BaseException as error:
            with suppress(OSError):
                _remove(staged.values())
            if isinstance(error, OSError) and _STAGED in str(error.filename):
                error.filename = path  # the user has never heard of our copy
            raise

    def rewrite(self, path: str, content: bytes, before: os.stat_result) -> None:
        """Write a file in place, which costs much less than `replace`. It keeps its time.

        Only for a file that its generator has just written in place itself. It grows before any of
        its bytes changes, so a full disk leaves it whole. `before` is its present status.
        """
        has_twin = any(os.access(path + each, os.F_OK) for each in TWINS)
        if has_twin or before.st_nlink > 1 or not os.access(path, os.W_OK):
            self.replace([(path, content)], keep_permissions=True, keep_time=True)
            return
        try:
            with open(path, "r+b", buffering=_BUFFER_BYTES) as file:
                file.seek(before.st_size)
                file.write(content[before.st_size :])
                file.seek(0)
                file.write(content)
                if len(content) < before.st_size:
                    file.truncate()
        except OSError:
            os.truncate(path, before.st_size)
            raise
        with suppress(PermissionError):  # only its owner may
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))

    def remove(self, path: Path) -> None:
        _remove(f"{path}{suffix}" for suffix in (*TWINS, ""))


@contextmanager
def writing(folder: Path) -> Iterator[Writer]:
    """Wait for other writers of this folder."""
    with ExitStack() as held:
        # Locking the folder itself leaves no file to deploy, and ends with the process.
        if sys.platform != "win32":
            with suppress(OSError):  # it may be missing, and some file systems can't lock a folder
                descriptor = os.open(folder, os.O_RDONLY)
                held.callback(os.close, descriptor)
                fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield Writer(folder)


def _with_gzip_twins(files: Iterable[tuple[str | Path, Content]]) -> Iterator[tuple[str, Content]]:
    """The twin goes first: after a kill between the two, the next run still has work to do."""
    for path, content in files:
        if isinstance(content, bytes) and os.path.isfile(twin := f"{path}.gz"):
            yield twin, gzip.compress(content, mtime=0)
        yield str(path), content


def _remove(paths: Iterable[str]) -> list[str]:
    """Those that were there."""
    found = list(filter(os.path.lexists, paths))
    for path in found:
        os.unlink(path)
    return found


def _set_status(copy: str, original: os.stat_result | None, keep_time: bool) -> None:
    os.chmod(copy, stat.S_IMODE(original.st_mode) if original else _READABLE_BY_ALL)
    if original and keep_time:
        os.utime(copy, ns=(original.st_atime_ns, original.st_mtime_ns))
    if original and sys.platform != "win32":
        # Only root may give a file away, but any member may give it to the group.
        for user, group in ((-1, original.st_gid), (original.st_uid, -1)):
            with suppress(PermissionError):
                os.chown(copy, user, group)

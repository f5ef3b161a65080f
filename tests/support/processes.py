"""Running in another process: with fewer rights, less room, or a terminal."""

import multiprocessing
import os
import pty
import resource
import signal
import subprocess
import sys
from contextlib import suppress

NOBODY = 65534
COMMAND = (sys.executable, "-c", "from newssitemap.cli import main; main()")


def started(work):
    """In a process of its own, whose exit status is what `work` returns."""
    process = multiprocessing.get_context("fork").Process(target=lambda: sys.exit(work()))
    process.start()
    return process


def status_of(work):
    process = started(work)
    process.join(60)
    return process.exitcode


def limit_file_size(size):
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def on_a_terminal(*arguments):
    screen, terminal = pty.openpty()
    shown = b""
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""}
    with subprocess.Popen(
        [*COMMAND, *arguments], stdout=terminal, stderr=terminal, env=environment
    ):
        os.close(terminal)
        with suppress(OSError):  # how Linux says that the other end has closed
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    return shown.decode()

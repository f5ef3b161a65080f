"""Why a run of Pelican stopped. It has no signal for that, and only logs it."""

import logging
import sys
import traceback
from collections.abc import Callable

import pelican.log

from newssitemap import Attempt


class Watch(logging.Handler):
    """`explained` adds what to type to one of Pelican's messages, where it names a source."""

    def __init__(self, explained: Callable[[str], str]) -> None:
        super().__init__(logging.WARNING)
        self.attempt, self._explained, self._last_fault = Attempt({}), explained, ""

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno < logging.CRITICAL:
            self._last_fault = record.getMessage()
            return
        # --fatal raises inside the call that logs a fault, and that error does not say which.
        frames = traceback.extract_tb(sys.exc_info()[2])
        is_fatal = frames and frames[-1].filename == pelican.log.__file__
        self.attempt.fail(self._explained(self._last_fault) if is_fatal else record.getMessage())


def is_autoreloading() -> bool:
    """No setting says so."""
    callers = (frame.f_code for frame, _ in traceback.walk_stack(None))
    return pelican.autoreload.__code__ in callers

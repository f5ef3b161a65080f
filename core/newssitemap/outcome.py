"""What a build hands back to its adapter, to be logged once the files are written."""

from collections.abc import Callable
from logging import Logger, LoggerAdapter
from typing import Any

import msgspec

from newssitemap.findings import Finding, Level, abridged
from newssitemap.phrasing import log_line


class Outcome(msgspec.Struct, frozen=True):
    summary: tuple[str, ...] = ()
    findings: tuple[Finding, ...] = ()
    tracebacks: tuple[str, ...] = ()

    @property
    def failed(self) -> bool:
        return any(finding.level == "error" for finding in self.findings)

    def log(self, logger: "Logger | LoggerAdapter[Any]", show: Callable[[str], object]) -> None:
        """Give the summary and notices to `show`, and what may fail a build to the logger."""
        for line in (*map(log_line, self.summary), *self._lines("notice")):
            show(line)
        for text in self.tracebacks:
            logger.debug("%s", "\n".join(map(log_line, text.splitlines())))
        # Last, and errors in one call, since a strict host may raise inside its logger.
        if errors := self._lines("error"):
            logger.error("%s", "\n".join(errors))
        for line in self._lines("warning"):
            logger.warning("%s", line)

    def _lines(self, level: Level) -> list[str]:
        of_level = (finding for finding in self.findings if finding.level == level)
        return [log_line(str(finding)) for finding in abridged(of_level)]

"""What a build hands back to its adapter, to be logged once the files are written."""

from collections.abc import Callable
from logging import Logger, LoggerAdapter
from typing import Any

import msgspec

from newssitemap.findings import Finding, Level, abridged
from newssitemap.phrasing import log_line, wrappable_line


class Outcome(msgspec.Struct, frozen=True):
    """What a build has to say. Nothing is shown or logged until `log` is called."""

    summary: tuple[str, ...] = ()
    """Lines for every build to show: what was listed, and when to rebuild."""
    findings: tuple[Finding, ...] = ()
    tracebacks: tuple[str, ...] = ()
    """One for each `internal-error`."""
    written: bool = False
    """Whether every sitemap was written."""

    @property
    def failed(self) -> bool:
        """Whether a finding is an error."""
        return any(finding.level == "error" for finding in self.findings)

    def log(self, logger: "Logger | LoggerAdapter[Any]", show: Callable[[str], object]) -> None:
        """Give the summary and notices to `show`, and what may fail a build to the logger."""
        for line in map(log_line, (*self.summary, *self._lines("notice"))):
            show(line)
        for text in self.tracebacks:
            logger.debug("%s", "\n".join(map(wrappable_line, text.splitlines())))
        # Last, and errors in one call, since a strict host may raise inside its logger.
        if errors := self._lines("error"):
            logger.error("%s", "\n".join(map(wrappable_line, errors)))
        for line in self._lines("warning"):
            logger.warning("%s", wrappable_line(line))

    def _lines(self, level: Level) -> list[str]:
        of_level = (finding for finding in self.findings if finding.level == level)
        return [str(finding) for finding in abridged(of_level)]

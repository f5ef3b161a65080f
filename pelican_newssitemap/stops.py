"""Why a run of Pelican stopped. It has no signal for that, and only logs it."""

import logging
from collections.abc import Mapping
from typing import Any

from newssitemap import Attempt
from pelican_newssitemap.site import unbuilt_site

_RAISED_BY_FATAL = "encountered"  # the last word of the error that --fatal makes of a warning


class Watch(logging.Filter):
    def __init__(self) -> None:
        super().__init__()
        self.attempt = Attempt({})
        self._last_fault = ""

    def begin(self, settings: Mapping[str, Any]) -> None:
        site = unbuilt_site(settings)
        self.attempt, self._last_fault = Attempt(site.options, site.option_prefix), ""
        self.attempt.begin(site.output)
        for handler in logging.getLogger().handlers:
            handler.addFilter(self)  # which adds it only once

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno >= logging.CRITICAL:
            text = record.getMessage()
            self.attempt.fail((text.endswith(_RAISED_BY_FATAL) and self._last_fault) or text)
        elif record.levelno >= logging.WARNING:
            self._last_fault = record.getMessage()
        return True

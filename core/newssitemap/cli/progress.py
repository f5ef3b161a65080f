"""A progress bar, on a terminal only."""

import sys
from collections.abc import Iterable
from typing import TypeVar

from rich.console import Console
from rich.progress import track

Item = TypeVar("Item")


def with_progress_bar(items: Iterable[Item], total: int) -> Iterable[Item]:
    if not (total and sys.stderr.isatty()):
        return items
    return track(items, "Reading pages", total, console=Console(stderr=True), transient=True)

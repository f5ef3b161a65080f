"""The report as one self-contained page for an editor."""

import base64
import hashlib
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined

from newssitemap import disk
from newssitemap.phrasing import printable
from newssitemap.report.explain import Explained, general_findings, in_words
from newssitemap.report.model import Report, count_statuses
from newssitemap.rules import urls
from newssitemap.rules.time import HOUR

_MARGIN = 0.25  # of the window, shown on each side of it


class _Axis(NamedTuple):
    """The timeline's scale: the window, with what just expired and what is soon due."""

    now: float
    hours: float

    def position(self, instant: float) -> float:
        """In per cent of the width."""
        in_windows = (instant - self.now) / (self.hours * HOUR) + 1 + _MARGIN
        return round(100 * in_windows / (1 + 2 * _MARGIN), 2)

    def ticks(self) -> list[tuple[float, str]]:
        ages = (self.hours, self.hours / 2, 0)
        return [
            (self.position(self.now - age * HOUR), f"{age:g} h ago" if age else "build")
            for age in ages
        ]


def write_page(path: Path, reports: Sequence[Report], matches: Sequence[Explained]) -> None:
    axis = _Axis(reports[-1].now, max(each.max_age_hours for each in reports))
    newest_first = sorted(matches, key=lambda each: -(each.row.instant or float("-inf")))
    articles = list(enumerate(newest_first))
    assets = files(__package__) / "assets"
    script = (assets / "filter.js").read_text("utf-8")
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {
        "printable": printable,
        "link": urls.encode,  # nothing but http(s) becomes a link
        "in_words": in_words,
    }
    page = environment.from_string((assets / "report.html").read_text("utf-8")).render(
        reports=reports,
        articles=articles,
        counts=count_statuses(each.row.status for each in matches),
        findings=[
            *general_findings(reports),
            *(finding for each in newest_first for finding in each.row.findings),
        ],
        axis=axis,
        marks=[
            (number, each.row, position)
            for number, each in articles
            if each.row.instant is not None
            and 0 <= (position := axis.position(each.row.instant)) <= 100
        ],
        style=(assets / "report.css").read_text("utf-8"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    disk.replace_all([(path, page.encode())])

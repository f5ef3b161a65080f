"""A Google News sitemap on every build. Only the names in `__all__` are public."""

from typing import TYPE_CHECKING

from newssitemap.build import build
from newssitemap.findings import Finding
from newssitemap.late import importer
from newssitemap.outcome import Outcome
from newssitemap.pages.facts import Page
from newssitemap.records import Article, Site
from newssitemap.rules.time import Moment
from newssitemap.settings.reading import check_settings

if TYPE_CHECKING:
    from newssitemap.checks.target import check
else:
    __getattr__ = importer(globals(), check="newssitemap.checks.target:check")

__all__ = [
    "Article",
    "Finding",
    "Moment",
    "Outcome",
    "Page",
    "Site",
    "build",
    "check",
    "check_settings",
]

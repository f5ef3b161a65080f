"""A Google News sitemap on every build. Only the names in `__all__` are public."""

from newssitemap.api import check
from newssitemap.building.run import build
from newssitemap.findings import Finding
from newssitemap.options import check_settings
from newssitemap.outcome import Outcome
from newssitemap.records import Article, Site
from newssitemap.rules.time import Moment

__all__ = ["Article", "Finding", "Moment", "Outcome", "Site", "build", "check", "check_settings"]

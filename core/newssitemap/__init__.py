"""A Google News sitemap on every build. Only the names in `__all__` are public."""

from newssitemap.build import Outcome, build
from newssitemap.checks import check
from newssitemap.embargo.holding import Embargo
from newssitemap.findings import Finding
from newssitemap.frontmatter.mending import mend_header
from newssitemap.pages.facts import Page
from newssitemap.records import Article, Site
from newssitemap.report.attempt import Attempt
from newssitemap.rules.dates import Moment
from newssitemap.rules.text import plain_text, split_title
from newssitemap.rules.urls import page_key
from newssitemap.settings.reading import check_settings

__all__ = [
    "Article",
    "Attempt",
    "Embargo",
    "Finding",
    "Moment",
    "Outcome",
    "Page",
    "Site",
    "build",
    "check",
    "check_settings",
    "mend_header",
    "page_key",
    "plain_text",
    "split_title",
]

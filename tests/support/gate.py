"""An old story's page, and the line that holds a new folder against the live one."""

from support.pages import meta
from support.sitemaps import OLD

GATE = "check out --against live --gate --format json"
OTHER_DAY = "2026-02-01T09:00:00Z"


def page(title="Dam opens", date=OLD, more=""):
    return f"<title>{title}</title>{meta('article:published_time', date)}{more}"

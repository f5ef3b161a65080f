"""Which of Pelican's dates count, and in which zone."""

import os
from datetime import UTC, datetime, timedelta

import pytest

from support.sitemaps import NOW

pytestmark = pytest.mark.pelican


def test_a_date_that_pelican_filled_in_from_today_is_not_used(pelican):
    del pelican.environment["NEWS_SITEMAP_NOW"]
    today = datetime.now(UTC)
    month = f"{today:%B %Y}"
    pelican.environment["TZ"] = "UTC"
    pelican.config["FILENAME_METADATA"] = r"(?P<date>\d{4}-\d\d)-.*"
    pelican.articles({"md": f"date: {month}", "day": f"date: {today:%d %B}"})
    pelican.articles({"whole": f"date: {today:%d %B %Y}\nmodified: {month}"})
    pelican.write(
        {
            "content/rst.rst": f"T\n#\n\n:date: {month}\n\nText.\n",
            "content/html.html": f'<head><title>T</title><meta name=date content="{month}"></head>',
            f"content/{today:%Y-%m}-named.md": "Title: T\n\nText.\n",
        }
    )
    assert pelican.build().codes == ["bad-updated", *["guessed-date"] * 5]
    assert list(pelican.entries()) == ["whole/"]


@pytest.mark.parametrize("default", ["fs", (2026, 3, 10), "2026-03-10"])
def test_a_default_date_is_not_a_date(pelican, default):
    pelican.config["DEFAULT_DATE"] = default
    pelican.articles({"a": ""})
    pelican.write({"content/undated.md": "Title: Old\n\nText.\n"})
    for path in pelican.folder.glob("content/*.md"):
        os.utime(path, (0, (NOW - timedelta(hours=20)).timestamp()))
    assert pelican.build().codes == ["guessed-date"]
    assert [(url, "lastmod" in entry) for url, entry in pelican.entries().items()] == [
        ("a/", False)
    ]


def test_a_naive_date_from_another_plugin_is_in_the_sites_zone(pelican):
    plugin = (
        "from datetime import datetime\nfrom pelican import signals\n"
        "def redate(generator):\n    generator.articles[0].date = datetime(2026, 3, 10, 8, 15)\n"
        "def register():\n    signals.article_generator_finalized.connect(redate)\n"
    )
    pelican.write({"plugins/redate.py": plugin})
    pelican.config |= {"TIMEZONE": "Asia/Tokyo", "PLUGIN_PATHS": ["plugins"]}
    pelican.config["PLUGINS"] = ["pelican_newssitemap", "redate"]
    pelican.articles({"a": ""})
    pelican.build()
    assert pelican.entries()["a/"]["publication_date"] == "2026-03-10T08:15:00+09:00"

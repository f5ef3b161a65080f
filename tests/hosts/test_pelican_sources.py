"""Which of Pelican's sources are articles, and how their headers are read."""

import re

import pytest

from support import sitemaps

pytestmark = pytest.mark.pelican


def test_each_source_has_a_status_and_pages_have_none(pelican):
    pelican.articles({"a": "", "hidden": "status: hidden", "unsaved": "save_as:", "pages/p": ""})
    pelican.write(
        {"content/wip.md": "Title: W\nStatus: draft\n\n.", "content/bad.md": "Title: B\n"}
    )
    pelican.write({"content/pages/untitled.md": "Text.\n"})
    assert pelican.build().codes == []
    assert sitemaps.statuses(pelican.folder / ".cache/newssitemap") == {
        "a.md": "listed",
        "bad.md": "invalid",
        "hidden.md": "draft",
        "unsaved.md": "no-page",
        "wip.md": "draft",
    }


def test_a_skipped_source_is_a_draft_in_the_report(pelican):
    pytest.importorskip("pelican", minversion="4.10")
    pelican.articles({"a": "", "news/later": "status: skip", "pages/p": "status: skip"})
    pelican.build()
    statuses = sitemaps.statuses(pelican.folder / ".cache/newssitemap")
    assert statuses == {"a.md": "listed", "news/later.md": "draft"}


def test_a_header_that_ends_early(pelican):
    rest = {
        "spaced": "Geo locations: Oslo",
        "dotted": "Date.updated: 2026-03-10",
        "list": "Keywords:\n  - a\n  - b",
        "below": "My note: x\nTickers: NYSE:A",
        "opted-out": "My note: x\nNews sitemap: false",
        "draft": "My note: x\nStatus: draft",
        "not-ours": "My note: x\nSummary: y",
        "whole": "Keywords:\n    a\n\tb\n\nTickers: are in the text.",
        "no-blank-line": "The text begins at once.",
    }
    header = "\ufeffTitle: T\nDate: 2026-03-10\n{}\n\nText.\n".format
    pelican.write({f"content/{name}.md": header(rest[name]).replace("\n", "\r\n") for name in rest})
    pelican.articles({"fenced": "Summary: x\n\nnoindex: true"})
    built = pelican.build(strict=True)
    cut = set(re.findall(r"([\w-]+)\.md: .*\[cut-header\]", built.log))
    assert built.status == 0
    assert cut == {"spaced", "dotted", "list", "below"}
    assert set(pelican.entries()) == {f"{name}/" for name in rest.keys() - {"opted-out", "draft"}}


def test_every_reader_and_typogrify(pelican):
    pelican.config["TYPOGRIFY"] = True
    pelican.articles({"md": "title: NASA & friends go far | Tom's News\ntags: x, y"})
    pelican.config["SITENAME"] = "Tom's News"
    rst = (
        "*Big* List<T>\n#############\n\n:date: 2026-03-10\n:tickers:\n    - A:B\n    - C:D\n\nT\n"
    )
    html = (
        '<html><head><title>Q &amp; A</title><meta name="date" content="2026-03-10">'
        '<meta name="keywords" content="one, two"></head><body>Text.</body></html>'
    )
    pelican.write({"content/rst.rst": rst, "content/html.html": html})
    pelican.build()
    found = pelican.entries()
    assert found["md/"]["title"] == "NASA & friends go far"
    assert found["md/"]["keywords"] == "x, y"
    assert found["rst/"]["title"] == "Big List<T>"
    assert found["rst/"]["stock_tickers"] == "A:B, C:D"
    assert found["html/"]["title"] == "Q & A"
    assert found["html/"]["keywords"] == "one, two"


def test_what_was_typed_survives_yaml_headers(pelican):
    pelican.config["PLUGINS"] = ["pelican_newssitemap", "yaml_metadata"]
    pelican.articles({"a": "keywords: [ON, 0700]\ngeo_locations: {country: NO, city: Oslo}"})
    pelican.articles({"b": "title: 3.10\ntags: [NO, 0700]\nlang: no"})
    pelican.build()
    entry = pelican.entries()["b/"]
    assert entry["title"] == "3.10"
    assert entry["keywords"] == "NO, 0700"
    assert entry["language"] == "no"
    entry = pelican.entries()["a/"]
    assert entry["keywords"] == "ON, 0700"
    assert entry["geo_locations"] == "Oslo, NO"

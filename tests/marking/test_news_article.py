"""What goes into a page, where, and that nothing else changes."""

import os
import re
import sys

import pytest
from lxml import etree

from support import sitemaps
from support.pages import DATED, HOME, articles_in, script
from support.plain import TypedArticle
from support.processes import limit_file_size, status_of
from support.sitemaps import FRESH, OLD, URL

OURS = re.compile(rb"<script [^>]*data-newssitemap>[^<]*</script>")


def marked(site, name="a", **settings):
    site.build(structured_data=True, **settings)
    return articles_in(site.output / name / "index.html")


@pytest.mark.parametrize("dialect", ["2012", "minimal", "2006"])
def test_the_page_has_the_whole_story_in_any_dialect(site, dialect):
    header = """
        updated: 2026-03-10T11:00:00+01:00
        lang: pt-BR
        authors: [{name: City desk, url: desks/city/}, the times]
        categories: [Transport]
        keywords: ferries, mergers
        tickers: NYSE:BRK.B
        geo_locations: Dover, Kent
        genres: op-ed
        access: Registration
        image: https://cdn.example/a.png
    """
    assert marked(site.add("a", header), dialect=dialect) == [
        {
            "@context": "https://schema.org",
            "@type": "NewsArticle",
            "url": f"{URL}a/",
            "headline": "Story a",
            "datePublished": FRESH,
            "dateModified": "2026-03-10T11:00:00+01:00",
            "inLanguage": "pt-BR",
            "author": [
                {"@type": "Person", "name": "City desk", "url": f"{URL}desks/city/"},
                {"@type": "Organization", "name": "the times"},
            ],
            "publisher": {"@type": "Organization", "name": "The Times", "url": URL},
            "image": ["https://cdn.example/a.png"],
            "keywords": ["ferries", "mergers"],
            "genre": ["OpEd"],
            "articleSection": ["Transport"],
            "about": [{"@type": "Corporation", "tickerSymbol": "NYSE BRK.B"}],
            "contentLocation": {"@type": "Place", "name": "Dover, Kent"},
            "isAccessibleForFree": False,
        }
    ]
    assert ("image" in site.entries["a/"]) == (dialect != "2006")


def test_a_property_with_no_value_is_absent(site):
    (article,) = marked(site.add("a", "access: open"))
    assert " ".join(article) == "@context @type url headline datePublished inLanguage publisher"


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("author: Desk, City", ["Desk, City"]),
        ("authors: City desk, Night desk, city desk", ["City desk", "Night desk"]),
        ("authors: Desk, City; Desk, Night", ["Desk, City", "Desk, Night"]),
        ("authors: ['Desk, City', NO]", ["Desk, City", "NO"]),
        ("authors: '[City desk, \"Night desk\"]'", ["City desk", "Night desk"]),
        ("author: City desk\nauthor: Night desk", ["City desk", "Night desk"]),
        ("author: By R&amp;D desk <desk@news.example>", ["R&D desk"]),
        ("author: {Name: City desk, url: 'mailto:desk@news.example'}", ["City desk"]),
    ],
)
def test_authors_are_bare_names_one_each(site, header, names):
    (article,) = marked(site.add("a", header))
    assert article["author"] == [{"@type": "Person", "name": name} for name in names]


def test_no_headline_ends_the_script(site):
    title = 'Why </script> & <!-- "break" \\ 東京'
    assert marked(site.add("a", f"title: '{title}'"))[0]["headline"] == title
    page = (site.output / "a/index.html").read_bytes()
    assert page.isascii() is True
    assert page.count(b"</script>") == 1
    assert b"<!--" not in page


@pytest.mark.parametrize(
    "page",
    [
        b"<!DOCTYPE html>\r\n<HTML lang=en><HEAD>\r\n<title>a</title>\r\n|</HEAD><body>",
        b"\xef\xbb\xbf<!doctype html><meta charset=utf-8><title>a</title>|<p>Minified",
        b"<head><!-- </head> --><script>'</head><body>'</script><style>/*</head>*/</style>|</head>",
        b"<head><meta content='</head>' name=it's><title></head></title>|</head>",
        b"<head><noscript><img src=a></noscript><template><p></template>|</head>",
        b"<head><meta charset=latin1><title>\xe9</title>|<div>A browser ends it here</div></head>",
        b"<?xml version='1.0'?>\n<html>|<body><header>",
        b"<!doctype html>|<header>No head</header>",
        b"|Only text",
        b"<head>|<!-- never closed",
        b"<head><script><!--\ndocument.write('<script></script>')\n--></script>|<p>",
        b"<head><template><template></template></head></template>|</head>",
        b"<![if !IE]><!doctype html><html lang=fr>|<![endif]>Text",
    ],
)
def test_it_goes_at_the_end_of_the_head_once_and_no_other_byte_changes(site, page):
    path = site.add().output / "a/index.html"
    path.write_bytes(page.replace(b"|", b""))
    path.chmod(0o640)
    site.build(structured_data=True, publication_name="Earlier").build(structured_data=True)
    assert OURS.sub(b"|", path.read_bytes()) == page
    assert b"Earlier" not in path.read_bytes()
    assert path.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    ("own", "left_alone"),
    [
        ({"@type": "BlogPosting"}, True),
        ([{"@graph": [{"@type": ["Thing", "https://schema.org/TechArticle"]}]}], True),
        ({"@type": "WebPage", "mainEntity": {"@type": "LiveBlogPosting"}}, True),
        ({"@type": "BreadcrumbList"}, False),
        ({"@type": "ItemList", "itemListElement": [{"@type": "NewsArticle"}]}, False),
    ],
)
def test_a_page_with_an_article_of_its_own_is_left_alone_and_counted(site, own, left_alone):
    site.add(head=f"</head><body>{script(own)}").build(structured_data=True)
    assert bool(OURS.search((site.output / "a/index.html").read_bytes())) != left_alone
    assert ("1 left alone" in site.outcome.summary[-1]) == left_alone


def test_every_article_that_only_age_keeps_out_is_marked_without_a_finding(site):
    faulty = f"date: {OLD}\ntickers: X\nupdated: 2000-01-01\nimage: gone.png\nauthors: [[a]]"
    site.add("fresh").add("old", faulty).add("early", "date: 2026-04-01")
    site.add("odd", f"date: {OLD}\nlang: zzzz").add("untitled", f"date: {OLD}\ntitle:")
    site.add("hidden", f"date: {OLD}", head="<meta name=robots content=noindex>")
    site.add("solar", "date: 1399-01-01").add("undated", "date:").add("out", "password: x")
    site.build(structured_data=True, dialect=2006)
    found = {path.parent.name for path in site.output.glob("*/*.html") if articles_in(path)}
    assert found == {"fresh", "old", "early"}
    assert site.codes == ["future-date"]
    assert site.outcome.summary[-1] == "  NewsArticle: in 3 pages"


def test_a_page_that_is_no_longer_a_storys_loses_it(site):
    before = (site.add().output / "a/index.html").read_bytes()
    assert marked(site)
    site.build(structured_data=True, exclude="a.md")
    assert (site.output / "a/index.html").read_bytes() == before


def test_what_is_not_html_in_bytes_that_we_can_add_to_is_left_whole(site, monkeypatch):
    monkeypatch.setattr("newssitemap.Page.MAX_BYTES", 100)
    files = {
        "a.txt": b"Text",
        "b.html": "<head>".encode("utf-16"),
        "c.html": b"<head>" + bytes(200),
    }
    for name in files:
        site.add(name[0], page=name)
    sitemaps.write(site.output, files)
    site.build(structured_data=True)
    assert site.files().items() >= files.items()
    assert site.outcome.summary[-1].endswith("in 0 pages; 3 could not be written")


def test_a_failed_write_leaves_the_page_whole_and_is_an_error_at_any_age(site):
    padding = f"<!-- {'x' * 3000} -->"
    site.add("fresh", head=padding).add("old", f"date: {OLD}", head=padding)
    before = {path: path.read_bytes() for path in site.output.glob("*/*")}

    def with_little_room():
        limit_file_size(2000)
        findings = site.build(structured_data=True).outcome.findings
        assert [(each.code, each.source) for each in findings] == [
            ("write-failed", "fresh/index.html"),
            ("write-failed", "old/index.html"),
        ]

    assert status_of(with_little_room) == 0
    assert {path: path.read_bytes() for path in site.output.glob("*/*")} == before
    assert list(sitemaps.entries(site.output)) == ["fresh/"]


def test_off_no_page_is_touched(site):
    assert articles_in(site.add().build().output / "a/index.html") == []


def test_only_a_storys_own_file_is_marked(site, tmp_path):
    site.add("twin", overwritten_by="other.md").add("unsaved", page=None)
    site.add("wip", "draft: true", head=script({"@type": "Article"})).add("linked", page="l.html")
    site.add("php", page="a.php")
    sitemaps.write(tmp_path, {"source.html": "<head>", "out/a.php": "<head>"})
    (site.output / "l.html").symlink_to(tmp_path / "source.html")
    site.build(structured_data=True)
    assert (site.output / "l.html").is_symlink()
    assert [
        path.name
        for path in tmp_path.rglob("*.*")
        if path.is_file() and OURS.search(path.read_bytes())
    ] == ["a.php"]
    assert site.outcome.summary[-1] == "  NewsArticle: in 1 page; 1 could not be written"


def test_a_page_keeps_the_story_that_won_its_address(site):
    site.add("a").add("b", url="a/").add("c", page="a/index.html", overwritten_by="a.md")
    assert len(marked(site)) == 1
    assert marked(site, "b") == []


def test_a_teaser_for_another_story_is_not_the_pages_own_article(site):
    site.add(head=script({"@type": "BlogPosting", "url": "/other/"}))
    assert [each["@type"] for each in marked(site)] == ["NewsArticle"]


def test_ours_is_known_once_minified_and_a_lookalike_is_not(site):
    minified = b"<SCRIPT data-newssitemap='' type=application/ld+json>{}</SCRIPT >"
    theirs = b"<script data-newssitemap-note>kept()</script>"
    path = site.add().output / "a/index.html"
    path.write_bytes(b"<head>" + minified * 3 + theirs + b"</head>")
    site.build(structured_data=True)
    assert OURS.sub(b"|", path.read_bytes()) == b"<head>" + theirs + b"|</head>"


def test_an_xhtml_page_stays_well_formed(site):
    path = site.add().output / "a/index.html"
    path.write_text('<html xmlns="http://www.w3.org/1999/xhtml"><head></head></html>')
    site.build(structured_data=True)
    assert len(etree.parse(path).findall("*/{*}script")) == 1


def test_a_page_keeps_its_time_and_may_have_the_longest_name(site):
    path = site.output / f"{'n' * 250}.html"
    path.write_text("<head>")
    os.utime(path, (0, 1000))
    site.add(page=path.name).build(structured_data=True)
    assert len(articles_in(path)) == 1
    assert path.stat().st_mtime == 1000


def test_a_folder_build_killed_while_marking_leaves_nothing_after_the_next(run, tmp_path):
    def killed():
        sys.addaudithook(
            lambda event, paths: event == "os.rename" and "out/" in paths[1] and os._exit(9)
        )
        run("build out")

    files = {"out/index.html": HOME, "out/a.html": DATED, "newssitemap.toml": "robots_meta = true"}
    sitemaps.write(tmp_path, files)
    assert status_of(killed) == 9
    out = tmp_path / "out"
    assert (out / "a.html").read_text() == DATED
    assert len(list(out.rglob(".*"))) == 1
    run("build out")
    assert list(out.rglob(".*")) == []


def test_a_disk_that_fills_halfway_through_the_script_leaves_the_page_whole(site):
    page = site.add(head=f"<!-- {'x' * 3000} -->").output / "a/index.html"
    before = page.read_bytes()

    def with_room_for_half():
        limit_file_size(len(before) + 100)
        assert site.build(structured_data=True).codes == ["write-failed"]

    assert status_of(with_room_for_half) == 0
    assert page.read_bytes() == before


def test_a_hard_link_to_a_page_keeps_what_it_had(site, tmp_path):
    page = site.add().output / "a/index.html"
    (tmp_path / "snapshot.html").hardlink_to(page)
    site.build(structured_data=True)
    assert [len(articles_in(each)) for each in (page, tmp_path / "snapshot.html")] == [1, 0]


def test_a_bug_on_an_old_article_fails_no_build_but_leaves_its_traceback(site):
    class Broken(TypedArticle, frozen=True, kw_only=True):
        def credits(self):
            raise KeyError("boom")

    site.add("a").add("old", f"date: {OLD}", kind=Broken).build(structured_data=True)
    assert site.codes == []
    assert site.statuses["old"] == "expired"
    assert "boom" in site.outcome.tracebacks[0]

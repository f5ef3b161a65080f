"""Dialects, parts, labels, quiet days and robots.txt."""

import os
from datetime import timedelta

import pytest

from support import sitemaps
from support.sitemaps import NOW, OLD

EVERY_FIELD = (
    "access: Subscription\ngenres: Blog\nkeywords: k\ntickers: NYSE:A\ngeo_locations: Oslo"
)
LINE = b"Sitemap: https://news.example/news-sitemap.xml"
OURS = b"# Added by newssitemap for news-sitemap.xml\n" + LINE + b"\n"


@pytest.mark.parametrize(
    ("dialect", "elements"),
    [
        (2006, "publication_date keywords stock_tickers"),
        ("minimal", "name language publication_date title"),
        (
            "2012",
            "name language access genres publication_date title geo_locations keywords "
            "stock_tickers",
        ),
    ],
)
def test_each_dialect_has_its_elements_in_order(site, dialect, elements):
    assert list(site.add("a", EVERY_FIELD).build(dialect=dialect).entries["a/"]) == elements.split()


def test_a_thousand_are_one_file_and_one_more_makes_an_index(site):
    for number in range(1000):
        site.add(f"s{number}")
    assert list(site.build().files()) == ["news-sitemap.xml"]
    site.add("one-more").build()
    assert [part.read_text().count("<url>") for part in sitemaps.parts(site.output)] == [1000, 1]
    assert b"lastmod" not in site.files()["news-sitemap.xml"]


def test_only_our_own_leftover_parts_are_removed(site):
    site.add("a").add("b").build(urls_per_file=1).build(filename="news-sitemap-fr.xml")
    sitemaps.write(site.output, {"news-sitemap-9.xml": "<mine/>"})
    left = sorted(site.build().files())
    assert left == ["news-sitemap-9.xml", "news-sitemap-fr.xml", "news-sitemap.xml"]


@pytest.mark.parametrize("name", ["news-sitemap.xml", "news-sitemap-2.xml"])
@pytest.mark.parametrize("text", ["<mine/>", "<!-- Written by newssitemap for other.xml -->"])
def test_a_file_that_is_not_ours_stops_all_writing(site, name, text):
    sitemaps.write(site.output, {name: text})
    site.add("a").add("b").build(urls_per_file=1)
    assert site.files() == {name: text.encode()}
    assert site.codes == ["file-exists"]


def test_a_filename_with_two_hyphens_is_still_well_formed_and_ours(site):
    assert site.add().build(filename="a--b.xml").build(filename="a--b.xml").listed == ["a/"]
    assert site.codes == []


def test_a_part_that_would_be_too_large_is_halved(site, monkeypatch):
    monkeypatch.setattr("newssitemap.sitemap.render.MAX_FILE_BYTES", 1200)
    for name in "abcd":
        site.add(name)
    assert len(site.build().listed) == 4
    assert [len(part.read_bytes()) <= 1200 for part in sitemaps.parts(site.output)] == [True] * 2


def test_more_parts_than_an_index_holds_is_refused(site, monkeypatch):
    monkeypatch.setattr("newssitemap.sitemap.render.MAX_ENTRIES", 1)
    site.add("a").add("b").build(urls_per_file=1)
    assert site.files() == {}
    assert site.codes == ["bad-setting"]


@pytest.mark.parametrize(("dialect", "count"), [("2012", 6), ("2006", 6), ("minimal", 4)])
def test_each_label_keeps_its_file_on_a_quiet_day(site, dialect, count):
    site.add("open").add("paid", "access: subscription").add("press", "genres: PressRelease")
    site.add("fr", "lang: fr").add("x", "news_publication: 甲").add("y", "news_publication: 乙")
    settings = {"dialect": dialect, "split_by_label": dialect != "2006"}
    names = sorted(site.build(**settings).files())
    assert len(names) == count + 1
    assert all(name.isascii() for name in names)
    site.build(now=NOW + timedelta(days=9), **settings)
    assert sorted(site.files()) == names
    assert site.listed == []
    assert len(site.entries) == count


def test_a_quiet_day_shows_the_newest_article_that_would_be_listed(site):
    site.add("older", "date: 2026-01-01").add("fine", "date: 2026-02-01\ntickers: nonsense")
    site.add("hidden", f"date: {OLD}", head="<meta name=robots content=noindex>")
    site.add("wrong", f"date: {OLD}\nlang: zzzz").add("out", f"date: {OLD}\ntags: [ON]")
    site.build(exclude_terms="on")
    assert site.entries == {"fine/": {}}
    assert site.outcome.findings == ()


def test_with_no_article_the_file_holds_the_nearest_home_page(site):
    assert site.build().entries == {"": {}}
    assert site.build(filename="news/map.xml").entries == {"": {}}
    assert site.add("news", "date:").build(filename="news/map.xml").entries == {"news/": {}}


def test_the_same_input_in_any_order_gives_the_same_bytes(site):
    before = site.add("a").add("b", "lang: fr").add("c").build(split_by_label=True).files()
    site.articles.reverse()
    assert site.build(split_by_label=True).files() == before


def test_files_are_readable_by_a_web_server_whatever_the_umask(site):
    earlier = os.umask(0o077)
    try:
        site.add().build()
    finally:
        os.umask(earlier)
    assert (site.output / "news-sitemap.xml").stat().st_mode & 0o777 == 0o644


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"User-agent: *", b"User-agent: *\n" + OURS),
        (b"\xef\xbb\xbf# \xe9\r\n", b"\xef\xbb\xbf# \xe9\r\n" + OURS.replace(b"\n", b"\r\n")),
        (OURS.replace(b"news.example", b"old.example") + b"Allow: /\n", b"Allow: /\n" + OURS),
        (OURS.replace(b"news-sitemap", b"renamed"), OURS),
        (b"#" + LINE + b"\n", b"#" + LINE + b"\n" + OURS),
        (LINE + b".gz\n", LINE + b".gz\n" + OURS),
        (LINE.lower() + b" # mine\n" + OURS, LINE.lower() + b" # mine\n"),
        ("Allow: /".encode("utf-16"), "Allow: /".encode("utf-16")),
    ],
)
def test_robots_txt_gets_one_line(site, before, after):
    sitemaps.write(site.output, {"robots.txt": before})
    assert site.add().build().build().files()["robots.txt"] == after


@pytest.mark.parametrize(
    ("settings", "made", "shown"),
    [
        ({}, False, True),
        ({"robots_txt": False}, False, False),
        ({"robots_txt": "create"}, True, False),
        ({"robots_txt": "create", "site_url": "https://news.example/desk"}, False, True),
    ],
)
def test_robots_txt_is_made_only_when_asked_and_else_its_line_is_shown(site, settings, made, shown):
    site.add().build(**settings)
    assert ("robots.txt" in site.files()) == made
    assert ("Sitemap: https://" in "".join(site.outcome.summary)) == shown


def test_quiet_labels_never_share_a_url(site):
    site.add("a").add("fr", f"date: {OLD}\nlang: fr", url="a/")
    site.add("de", f"date: {OLD}\nlang: de", page=None).build(split_by_label=True)
    assert sorted(site.entries) == ["", "a/"]


def test_a_link_to_nowhere_is_not_ours_to_replace(site):
    (site.output / "news-sitemap.xml").symlink_to("nowhere")
    assert site.add().build().codes == ["file-exists"]


def test_in_a_shared_output_our_own_earlier_line_is_still_replaced(site):
    other = OURS.replace(b"news-sitemap", b"other")
    sitemaps.write(site.output, {"robots.txt": OURS.replace(b"news.ex", b"old.ex") + other})
    site.host["shares_output"] = True
    assert site.add().build().files()["robots.txt"] == other + OURS

"""Mistakes that would else cost a story or a value with no word."""

import pytest

from support import sitemaps
from support.pages import articles_in
from support.tables import cases


@cases(
    ("header", "fixes"),
    {
        "a letter short": ("News-Sitemp: false", ["Did you mean news_sitemap?"]),
        "the singular": ("news_keyword: a", ["Did you mean news_keywords?"]),
        "a title's second line": (
            "title: A\nand b: c",
            ["If it is the rest of the title, put the whole title on one line, in quotes."],
        ),
        "a space": ("geo locations: Oslo", ["Did you mean geo_locations?"]),
        "a theme's own": ("news_desk_phone: 12", []),
        "not after news_": ("sitemp: false", []),
        "named in the setting fields": ("news_images: a.png", []),
    },
)
def test_a_key_that_is_nearly_ours(site, header, fixes):
    site.add("a", header).build(fields={"section": "news_images"})
    assert [each.fix for each in site.outcome.findings] == fixes


@pytest.mark.parametrize(
    ("header", "genres"),
    [("genre: op-ed", "OpEd"), ("genre: [jazz, blog]", "Blog"), ("genre: jazz", "Satire")],
)
def test_the_key_genre_counts_only_for_googles_words(site, header, genres):
    site.add("a", header).build(defaults={"*": {"genres": "Satire"}})
    assert site.entries["a/"]["genres"] == genres
    assert site.codes == []


@pytest.mark.parametrize(
    ("typed", "advised"),
    [("AAPL.O", "NASDAQ:AAPL"), ("vod.l", "LON:VOD"), ("BRK.B", "EXCHANGE:BRK.B")],
)
def test_the_advice_for_a_wire_services_ticker(site, typed, advised):
    (finding,) = site.add("a", f"ticker: {typed}").build().outcome.findings
    assert finding.fix == f"Write it as {advised}."


@pytest.mark.parametrize(("path", "closed"), [("", ["a.md"]), ("paper/", [])])
def test_a_robots_txt_that_closes_a_listed_story_where_crawlers_read_it(site, path, closed):
    rules = "User-agent: *\nDisallow: /\n\nUser-agent: Googlebot-News\nDisallow: /*a/\n"
    sitemaps.write(site.output, {"robots.txt": rules})
    site.host["url"] += path
    site.add("a").add("b").add("old-a", f"date: {sitemaps.OLD}").build(robots_txt=False)
    assert [(each.source, each.code) for each in site.outcome.findings] == [
        (source, "blocked-page") for source in closed
    ]
    assert len(site.listed) == 2


@cases(
    "authors",
    {
        "a mapping": "[{name: Harbour Wire, type: Organization}, City desk]",
        "as text on one line": "['{type: organization, name: \"Harbour Wire\"}', City desk]",
        "as a Markdown header's lines": (
            "['- name: Harbour Wire', 'type: organization', '- name: City desk']"
        ),
    },
)
def test_an_agency_is_an_organization(site, authors):
    site.add("a", f"authors: {authors}").build(structured_data=True)
    assert articles_in(site.output / "a/index.html")[0]["author"] == [
        {"@type": "Organization", "name": "Harbour Wire"},
        {"@type": "Person", "name": "City desk"},
    ]


@cases(
    ("read", "meant"),
    {
        "day first": ("2026-10-03", "2026-03-10"),
        "a year ahead": ("2027-03-10", "2026-03-10"),
        "ahead, and no slip": ("2026-10-04", None),
        "old, and clearly typed": ("2025-10-03", None),
    },
)
def test_a_date_that_would_be_fresh_but_for_a_slip(site, read, meant):
    site.add("a", f"date: '{read}'").add("b").build()
    doubts = [each.fix for each in site.outcome.findings if each.code == "doubtful-date"]
    assert [meant in fix for fix in doubts] == ([True] if meant else [])


@pytest.mark.pelican
def test_pelican_reads_a_day_first_date_as_long_past(pelican):
    pelican.environment["NEWS_SITEMAP_NOW"] = "2026-10-03T12:00:00Z"
    pelican.articles({"a": "date: 03/10/2026 09:00", "clear": "date: 2026-03-10 09:00"})
    built = pelican.build()
    assert built.codes == ["doubtful-date"]
    assert "write it as 2026-10-03T09:00:00Z" in built.log


def test_a_semicolon_parts_two_places(site):
    site.add("a", "geo_locations: London; Paris").build()
    assert site.entries["a/"]["geo_locations"] == "London"
    assert site.codes == ["too-many-places"]

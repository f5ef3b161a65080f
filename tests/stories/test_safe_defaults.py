"""With no settings, nothing harmful happens in silence."""

from pathlib import Path

import pytest

from support import sitemaps
from support.pages import articles_in, meta, png
from support.plain import TypedArticle
from support.sitemaps import OLD
from support.tables import cases


@pytest.mark.parametrize(
    ("date", "codes"),
    [("2026-03-10T12:05:00Z", []), ("2026-03-10T12:05:01Z", ["listed-early"])],
)
def test_a_story_that_is_listed_over_five_minutes_early(site, date, codes):
    assert site.add("a", f"date: {date}").build(early_minutes=60).listed == ["a/"]
    assert site.codes == codes


@cases(
    ("header", "head", "settings", "codes"),
    {
        "a retraction": ("noindex: true", "", {}, ["still-indexable"]),
        "beside another opt-out": ("robots: none\nnews_sitemap: no", "", {}, ["still-indexable"]),
        "its time has run out": (
            "robots: 'unavailable_after: 2026-03-09'",
            "",
            {},
            ["still-indexable"],
        ),
        "the theme prints it": ("noindex: true", meta("robots", "noindex"), {}, []),
        "we print it": ("noindex: true", "", {"robots_meta": "asked"}, []),
        "an old story": (f"noindex: true\ndate: {OLD}", "", {}, []),
    },
)
def test_a_noindex_that_does_not_reach_the_page(site, header, head, settings, codes):
    site.add("a", header, head=head).add("b").build(**{"robots_meta": False, **settings})
    assert site.statuses["a"] == "opted-out"
    assert site.codes == codes


def test_a_pattern_that_matches_no_source(site):
    site.add("releases/a").add("b")
    site.build(include=["docs/releases/", "b.md"], exclude="!c.md", defaults={"*": {}, "x/": {}})
    assert [(each.source, each.code) for each in site.outcome.findings] == [
        (setting, "unused-setting") for setting in ("include", "exclude", "defaults")
    ]
    assert site.outcome.findings[0].fix.startswith('Write it as "releases/".')


@pytest.mark.parametrize(
    ("typed", "headline"),
    [
        ("The Times | Dam opens", "Dam opens"),
        ("The Times - a history", "The Times - a history"),
        ("Dam opens | By City desk", "Dam opens"),
        ("Dam opens | City desk | The Times", "Dam opens"),
        ("Dam opens | The Times | City desk", "Dam opens"),
        ("Dam opens | Night desk", "Dam opens | Night desk"),
        ("Farewell - City desk", "Farewell - City desk"),
    ],
)
def test_a_headline_has_neither_the_publications_name_nor_the_authors(site, typed, headline):
    assert (
        site.add("a", f"title: {typed}\nauthor: City desk").build().entries["a/"]["title"]
        == headline
    )


def test_the_sites_name_is_no_title(site):
    assert site.add("a", "title:", head="<title>The Times</title>").add("b").build().codes == [
        "bad-title"
    ]


def test_a_source_that_cannot_be_read_again_costs_no_story(site):
    class Gone(TypedArticle, frozen=True, kw_only=True):
        def texts(self):
            yield Path("gone.md").read_text()

    assert site.add(kind=Gone).build().listed == ["a/"]
    assert site.codes == []


def test_an_image_by_its_path_from_the_hosts_root(site):
    sitemaps.write(site.output, {"images/quay.png": png(400, 300)})
    site.add("a", "image: /paper/images/quay.png").build(site_url=f"{sitemaps.URL}paper/")
    assert site.entries["paper/a/"]["image"] == "paper/images/quay.png"
    assert site.codes == []


@pytest.mark.parametrize(
    ("typed", "keywords"),
    [
        ('["Washington, D.C.", D.C.]', ["Washington, D.C.", "D.C."]),
        ("Washington, D.C.", ["Washington", "D.C."]),
    ],
)
def test_an_item_of_a_yaml_list_is_one_keyword(site, typed, keywords):
    site.add("a", f"keywords: {typed}").build(structured_data=True)
    assert articles_in(site.output / "a/index.html")[0]["keywords"] == keywords
    assert site.entries["a/"]["keywords"] == "Washington, D.C."


def test_the_setting_that_an_address_on_another_host_is_told_of_lists_it(site):
    site.add(url="https://blog.example/a/").build()
    assert "set site_url to https://blog.example/." in site.outcome.findings[-1].fix
    assert site.build(site_url="https://blog.example/").listed == ["https://blog.example/a/"]


@cases(
    ("header", "status"),
    {
        "not published": ("published: false", "draft"),
        "a draft by status": ("status: Draft", "draft"),
        "hidden by status": ("status: hidden", "draft"),
        "unlisted": ("unlisted: yes", "opted-out"),
        "hidden": ("hidden: true", "opted-out"),
        "in no sitemap": ("sitemap: false", "opted-out"),
        "in this sitemap alone": ("sitemap: false\nnews_sitemap: true", "listed"),
        "retracted all the same": ("noindex: true\nnews_sitemap: true", "opted-out"),
        "other uses of those keys": (
            "status: new\nsitemap: {priority: 0}\nhidden: [toc]",
            "listed",
        ),
        "a date under published": ("published: 2026-03-10", "listed"),
    },
)
def test_the_usual_ways_to_keep_a_story_out(site, header, status):
    assert site.add("a", header).build().statuses == {"a": status}


def test_an_exchange_on_googles_own_list_stays(site):
    site.add("a", "tickers: TSX:EXFY, TSXV:EXFZ").build()
    assert site.entries["a/"]["stock_tickers"] == "TSX:EXFY, TSXV:EXFZ"

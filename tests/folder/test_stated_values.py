"""What `newssitemap build FOLDER` reads from a page: its date, title and other values."""

import os

import pytest

from support.pages import DATED, articles_in, meta, script, teaser
from support.sitemaps import FRESH, NOW, OLD, URL
from support.tables import cases

POST = (
    '<div class="md-content md-content--post"><time datetime="{}"></time><article><h1>Heading</h1>'
)


def test_each_field_comes_from_the_strongest_source_that_has_it(build):
    linked = {"@type": "NewsArticle", "headline": "Linked", "datePublished": "2026-03-10T03:00:00Z"}
    sources = [
        ("<title>Shown | The Times</title>", meta("news_date", "2026-03-10T00:30:00Z")),
        ("", POST.format("2026-03-10 01:00:00+00:00")),
        (meta("og:title", "Graph"), meta("article:published_time", "2026-03-10T02:00:00Z")),
        ("", script(linked)),
        (meta("news_title", "Tag"), meta("news_date", "2026-03-10T04:00:00Z")),
    ]
    pages = {"0.html": "".join(sources[0])}
    sources[0] = sources[0][:1]
    for count in range(1, 5):
        pages[f"{count}.html"] = "".join(part for each in sources[count::-1] for part in each)
    found = [
        (each["title"], each["publication_date"][11:16]) for each in build(pages).entries.values()
    ]
    assert found == [
        ("Tag", "04:00"),
        ("Linked", "03:00"),
        ("Graph", "02:00"),
        ("Heading", "01:00"),
        ("Shown", "00:30"),
    ]


def test_any_front_matter_key_can_be_a_meta_tag(build):
    tags = {
        "news_date": {"created": "2026-03-09", "updated": "2026-03-10"},
        "news_title": "Typed",
        "news_news_title": "For news",
        "news_tags": ["a", 3.5],
        "NEWS_stock-tickers": "[NYSE:A]",
        "news_geo_locations": {"country": "Norway", "city": "Oslo"},
        "news_lang": "nb",
        "news_access": " ",
        "news_image": "pic.png",
    }
    page = "".join(meta(*each) for each in tags.items()) + meta("article:tag", "Weaker")
    result = build({"world/a/index.html": page, "world/pic.png": ""})
    assert result.entries["world/a/"] == {
        "lastmod": "2026-03-10",
        "name": "The Times",
        "language": "nb",
        "publication_date": "2026-03-09",
        "title": "For news",
        "geo_locations": "Oslo, Norway",
        "keywords": "a, 3.5",
        "stock_tickers": "NYSE:A",
        "image": "world/pic.png",
    }


@cases(
    ("page", "status"),
    {
        "a bare time and og:type": (
            f'<meta property=og:type content=article><time datetime="{FRESH}">',
            "undated",
        ),
        "microdata": (f"<meta itemprop=datePublished content={FRESH}>", "undated"),
        "an Article inside a Blog": (
            script({"@type": "Blog", "blogPost": [teaser("a")]}),
            "undated",
        ),
        "a list of Articles": (script([teaser("a"), teaser("b")]), "undated"),
        "another page's Article": (script(teaser("a", url=f"{URL}other/")), "undated"),
        "the canonical page's Article": (
            f"<link rel=canonical href=/b>{script(teaser('a', url='/b'))}",
            "not-canonical",
        ),
        "its own Article among others": (
            script([teaser("b", url="/b"), teaser("a", mainEntityOfPage={"@id": f"{URL}a#x"})]),
            "listed",
        ),
        "Hugo's zero date": (
            meta("article:published_time", "0001-01-01T00:00:00+00:00"),
            "undated",
        ),
        "a Material list that inherited a date": (
            meta("news_date", FRESH) + '<article class="md-post md-post--excerpt">',
            "undated",
        ),
        "Material's class in code": (
            f"<p><code>md-content--post</code><time datetime={FRESH}>",
            "undated",
        ),
        "Material's class in text": (f"<p>md-content--post <time datetime={FRESH}>", "undated"),
        "a story with excerpts below it": (
            DATED + '<article class="md-post md-post--excerpt">',
            "listed",
        ),
        "a locked page with no date": ('<div id="mkdocs-encrypted-content">', "undated"),
        "meta tags that say nothing": (
            DATED + '<meta name=robots><meta name=description content="0;url=/b/">',
            "listed",
        ),
        "the first refresh counts": (
            DATED
            + '<meta http-equiv=refresh content="0;url=/b/"><meta http-equiv=refresh content=9>',
            "redirect",
        ),
        "a locked story": (DATED + '<div id="mkdocs-encrypted-content">', "opted-out"),
        "opted out by a tag": (DATED + meta("news_sitemap", "False"), "opted-out"),
        "a draft by a tag": (DATED + meta("news_draft", "true"), "draft"),
        "a refresh": (DATED + '<meta http-equiv=refresh content="0;url=/b/">', "redirect"),
    },
)
def test_only_a_page_that_states_its_own_date_is_a_story(build, page, status):
    assert build({"a.html": page}).statuses["a.html"] == status


def test_our_own_markup_is_never_taken_for_the_pages(build, tmp_path):
    (tmp_path / "newssitemap.toml").write_bytes(b"\xef\xbb\xbfstructured_data = true\r\n")
    build({"a.html": DATED})
    page = tmp_path / "out/a.html"
    assert articles_in(page)[0]["headline"] == "Shown"
    result = build({"a.html": page.read_text().replace("article:published_time", "x")})
    assert result.statuses["a.html"] == "undated"
    assert articles_in(page) == []
    assert "article:published_time" in result.json["findings"][0]["fix"]


def test_a_paywall_is_read_and_an_update_only_where_it_differs(build):
    pages = {
        "free.html": DATED + meta("article:modified_time", FRESH),
        "open.html": script(teaser("a", isAccessibleForFree=True)),
        "paid.html": script(teaser("b", isAccessibleForFree="False")),
    }
    found = [(each.get("access"), each.get("lastmod")) for each in build(pages).entries.values()]
    assert found == [(None, None), (None, None), ("Subscription", None)]


def test_a_title_loses_the_sites_name_and_a_heading_keeps_its_emoji_alone(build):
    date = meta("news_date", FRESH)
    images = '<img class=twemoji alt="🚢"><img class=emoji alt=":ship:"><img alt="Café">'
    pages = {
        "a.html": f"<title>Ferry :: The Times</title>{date}",
        "b.html": f"{date}<h1>Ferry {images}",
    }
    assert [each["title"] for each in build(pages).entries.values()] == ["Ferry", "Ferry 🚢"]


def test_a_story_whose_only_date_is_in_broken_json_ld_is_listed_with_a_notice(build):
    def broken(value):
        return "<title>Shown</title>\n" + script(value).replace("QUOTE", '"').replace(
            ", ", ",\n", 1
        )

    pages = {
        "a.html": broken(teaser("Say QUOTE")),
        "dated.html": DATED + broken(teaser("Say QUOTE")),
        "list.html": broken([teaser("QUOTE"), teaser("b", datePublished="2026-03-09")]),
        "old.html": broken(teaser("QUOTE", datePublished=OLD)),
        "page.html": broken(teaser("QUOTE") | {"@type": "WebPage"}),
    }
    result = build(pages)
    statuses = [result.statuses[path] for path in pages]
    assert statuses == ["listed", "listed", "undated", "expired", "undated"]
    noted = [
        (each["source"], each["line"])
        for each in result.json["findings"]
        if each["code"] == "broken-markup"
    ]
    assert noted == [("a.html", 3), ("dated.html", 3)]


@pytest.mark.parametrize("zone", ["+0100 CET", "&#43;0100 CET", "+0100 +01"])
def test_a_date_that_hugo_printed_with_no_format(build, zone):
    dates = {
        "datePublished": f"2026-03-10 09:00:00 {zone}",
        "dateModified": f"2026-03-10 10:00:00.5 {zone}",
    }
    pages = {
        "a.html": script(teaser("a", **dates)),
        "b.html": DATED + meta("news_date", dates["datePublished"]),
    }
    one, other = build(pages).entries.values()
    assert one["publication_date"] == other["publication_date"] == "2026-03-10T09:00:00+01:00"
    assert one["lastmod"] == "2026-03-10T10:00:00+01:00"


def test_a_style_rule_is_not_the_element_that_it_names(build):
    style = "<style>.md-content--post, #mkdocs-encrypted-content {}</style><header>Times</header>"
    pages = {
        "post.html": style + POST.format(FRESH),
        "locked.html": f"{DATED}{style}<div id=mkdocs-encrypted-content>",
    }
    assert list(build(pages).entries) == ["post.html"]


def test_odd_text_is_no_traceback(build):
    pages = {
        "a.html": f'{meta("news_date", FRESH)}<h1>Ferry <img class=emoji alt="😀&#1;">',
        "b.html": meta("news_date", f"&#{'1' * 5000}"),
    }
    result = build(pages)
    assert result.entries["a.html"]["title"] == "Ferry 😀"
    assert result.codes == ["bad-date"]


def test_json_ld_that_is_escaped_throughout_is_reported(build):
    escaped = script(teaser("a")).replace('": "', "&quot;: &quot;")
    assert build({"a.html": f"<h1>A</h1>{escaped}"}).codes[-1] == "bad-front-matter"


def test_the_setting_fields_renames_keys_and_hides_no_markup(build, tmp_path):
    (tmp_path / "newssitemap.toml").write_text("fields = {date = 'shown', keywords = 'topics'}")
    linked = script(teaser("a", keywords="linked"))
    found = build({"a.html": linked, "b.html": linked + meta("news_shown", "2026-03-10")}).entries
    assert [(each["publication_date"], each["keywords"]) for each in found.values()] == [
        (FRESH, "linked"),
        ("2026-03-10", "linked"),
    ]


JEKYLLS = DATED + meta("generator", "Jekyll v4.3.2")


@cases(
    ("path", "page", "seconds", "status"),
    {
        "Jekyll stamped it": ("a.html", JEKYLLS, 120, "invalid"),
        "it was built later": ("a.html", JEKYLLS, 121, "listed"),
        "another generator": ("a.html", DATED, 0, "listed"),
        "its path dates it too": ("2026/03/10/a.html", JEKYLLS, 0, "listed"),
        "its owner dates it": ("a.html", JEKYLLS + meta("news_date", FRESH), 0, "listed"),
    },
)
def test_a_date_that_is_the_time_of_the_build(build, tmp_path, path, page, seconds, status):
    build({path: page})
    os.utime(tmp_path / "out" / path, (0, NOW.timestamp() - 3 * 3600 + seconds))
    result = build({})
    assert result.statuses[path] == status
    assert ("guessed-date" in result.codes) == (status == "invalid")

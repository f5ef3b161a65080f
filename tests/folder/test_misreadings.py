"""Ways of real sites' pages that could lose a story, or misdescribe it, with no word."""

from pathlib import Path

import pytest

from support.pages import DATED, HOME, item, meta, rss
from support.sitemaps import FRESH, URL, write
from support.tables import cases

STORY, LIST = DATED + meta("og:type", "article"), DATED + meta("og:type", "website")


@cases(
    ("pages", "listed"),
    {
        "story 404": (
            {"404.html": DATED, "en/404.html": "<html lang=en>" + DATED, "news/404/": DATED},
            {"news/404/"},
        ),
        "a number below a list": ({"archives/": LIST, "archives/2/": STORY}, {"archives/2/"}),
        "a number that follows none": ({"a/": DATED, "a/123/": DATED}, {"a/", "a/123/"}),
        "a story's later pages": ({"a/": DATED, "a/2/": DATED, "a/3/": DATED}, {"a/"}),
    },
)
def test_a_page_that_is_named_by_a_number(build, pages, listed):
    files = {name + "index.html" * name.endswith("/"): page for name, page in pages.items()}
    assert build(files).entries.keys() == listed


def alternate(language, path):
    return f'<link rel=alternate hreflang={language} href="{URL}{path}">'


@cases(
    ("head", "other", "flags", "language"),
    {
        "every page says English": ("", "en-US", "--language es", "es"),
        "another page says French": ("", "fr", "--language es", "en"),
        "no setting": ("", "en", "", "en"),
        "its own hreflang link": (
            alternate("en", "b.html") + alternate("de", "a.html"),
            "en",
            "",
            "de",
        ),
        "two that lead to it": (
            alternate("fr", "a.html") + alternate("de", "a.html"),
            "en",
            "",
            "en",
        ),
    },
)
def test_a_pages_language(build, head, other, flags, language):
    pages = {"a.html": f"<html lang=en>{DATED}{head}", "b.html": f"<html lang={other}>"}
    assert build(pages, flags).entries["a.html"]["language"] == language


@cases(
    ("link", "image"),
    {
        "on this machine": ("http://localhost:3000/card.png", None),
        "with no file": (f"{URL}gone.png", None),
        "with a file": (f"{URL}card.png?v=2", "card.png?v=2"),
        "on another host": ("https://cdn.example/card.png", "https://cdn.example/card.png"),
    },
)
@pytest.mark.parametrize("name", ["og:image", "news_image"])
def test_a_picture_that_readers_cannot_have(build, name, link, image):
    result = build({"a.html": DATED + meta(name, link), "card.png": ""})
    assert result.entries["a.html"].get("image") == image
    assert result.codes == ([] if image else ["missing-image"])


@pytest.mark.parametrize(("box", "image"), [("0 0 1200.5 800", "map.svg"), ("0,0,24,24", None)])
def test_an_svg_is_measured_by_its_view_box(build, box, image):
    pages = {"a.html": f"{DATED}<article><img src=map.svg>", "map.svg": f'<svg viewBox="{box}"/>'}
    assert build(pages).entries["a.html"].get("image") == image


def test_stories_that_name_another_host_than_the_home_page(build):
    link = '<link rel=canonical href="https://draft.example/{}.html">'.format
    found = build({f"{name}.html": f"{DATED}{link(name)}<h1>{name}</h1>" for name in "ab"}).json[
        "findings"
    ]
    assert found[0]["code"] == "other-address"
    assert f"names {URL}, but the sitemap has https://draft.example/" in found[0]["message"]


def test_tag_pages_do_not_name_the_publication(build):
    pages = {
        f"tags/{tag}.html": f"<title>{tag} - Topic - Harbour</title><h1>{tag}</h1>"
        for tag in ("water", "ships", "piers")
    }
    pages["a.html"] = f"<title>Dam opens - Harbour</title>{meta('news_date', FRESH)}"
    entry = build(pages | {"index.html": HOME.replace("The Times", "Home")}).entries["a.html"]
    assert entry["name"] == "Harbour"
    assert entry["title"] == "Dam opens"


def test_the_feeds_title_beats_a_home_page_that_is_about_us(build):
    home = HOME.replace("The Times", "About us") + meta("og:title", "About us")
    pages = {"index.html": home, "a.html": "<h1>A</h1>", "rss.xml": rss(item("a.html"))}
    assert build(pages).entries["a.html"]["name"] == "The Times"


@cases(
    ("more", "body", "dated_by"),
    {
        "it dates a story": ("", "", "its news_date tag"),
        "pages may not date": ('dates_from = "feed"', "", None),
        "a blog's index inherited it": ("", "<p class=md-post--excerpt>", None),
    },
)
def test_a_date_key_of_the_sites_own_goes_by_the_table(build, run, more, body, dated_by):
    Path("newssitemap.toml").write_text(f'fields.date = "released"\n{more}')
    build({"a.html": f"<title>A</title>{meta('news_released', FRESH)}{body}"})
    (row,) = run("explain a.html --format json").json["articles"]
    assert row["dated_by"] == dated_by
    assert row["status"] == ("listed" if dated_by else "undated")


def test_no_break_spaces_in_the_settings_are_spaces_except_in_quotes(build):
    Path("newssitemap.toml").write_text(
        '\xa0language\xa0=\u202f"es"\nexclude = "a\xa0b.html"', "utf-8"
    )
    entries = build({"a.html": DATED, "a\xa0b.html": DATED}).entries
    assert {url: each["language"] for url, each in entries.items()} == {"a.html": "es"}


@pytest.mark.parametrize(
    "side_bar", ["<h1><a href=/news/{0}/>{0} news</a></h1>", "<h2>{0} news</h2>"]
)
def test_a_side_bar_of_the_latest_stories_gives_none_anothers_headline(build, side_bar):
    names = ["ferry", "bridge", "market", "choir", "pier"]
    pages = {
        f"news/{name}/index.html": f"<title>{name} news - The Times</title>"
        f"{meta('og:title', f'{name} news')}"
        f"{meta('article:published_time', FRESH)}<article><h1>{name} news</h1></article>"
        f"<aside>{side_bar.format('bridge' if name == 'ferry' else 'ferry')}</aside>"
        for name in names
    }
    titles = {url: each["title"] for url, each in build(pages).entries.items()}
    assert titles == {f"news/{name}/": f"{name} news" for name in names}


def test_a_heading_that_links_to_another_story_is_not_this_ones(build):
    page = f"{DATED}<h1><a href=/news/b/>Another</a></h1><a href=/news/b/><h2>Another</h2></a>"
    assert build({"news/a/index.html": page}).entries["news/a/"]["title"] == "Shown"


@pytest.mark.parametrize(
    ("classes", "status"),
    [
        ("page page-id-2", "undated"),
        ("attachment single", "undated"),
        ("single single-post", "listed"),
        ("page", "listed"),  # as other themes call every page
    ],
)
def test_wordpress_says_which_pages_are_no_posts(build, classes, status):
    pages = {"news/a/index.html": f"{DATED}<body class='{classes}'>", "news/b/index.html": DATED}
    assert build(pages).statuses["news/a/index.html"] == status


def test_quartos_date(build):
    page = f"<title>A</title>{meta('dcterms.date', '2026-03-10')}"
    assert build({"news/a/index.html": page}).entries["news/a/"]["publication_date"] == "2026-03-10"


def test_an_address_with_three_slashes_is_read_as_a_browser_reads_it(build):
    wrong = URL.replace("//", "///")
    pages = {
        "index.html": HOME.replace(URL, wrong),
        "a/index.html": f"{DATED}<link rel=canonical href={wrong}a/>",
    }
    pages |= {"b/index.html": "<title>B</title>", "feed.xml": rss(item("b/")).replace(URL, wrong)}
    result = build(pages)
    assert result.codes == []
    assert result.entries.keys() == {"a/", "b/"}


@pytest.mark.parametrize(
    ("others", "date"),
    [
        (["2/25/2026"], "2026-03-10"),
        (["25/2/2026"], None),
        (["2/25/2026", "25/2/2026"], "bad-date"),
        ([], "bad-date"),
    ],
)
def test_one_date_shows_the_order_of_day_and_month_for_all(build, tmp_path, others, date):
    write(tmp_path, {"newssitemap.toml": "selectors.date = 'b'"})
    days = ["3/10/2026", *others]
    result = build(
        {f"news/s{n}/index.html": f"<title>{n}</title><b>{day}</b>" for n, day in enumerate(days)}
    )
    assert ("bad-date" in result.codes) is (date == "bad-date")
    if date != "bad-date":
        assert result.entries.get("news/s0/", {}).get("publication_date") == date


@pytest.mark.parametrize("place", ["", "<body><p>"])
def test_wire_copy_is_no_sign_of_a_wrong_address(build, place):
    original = "https://wire.example/news/wire/"
    wire = (
        f"{DATED}{meta('news_canonical_url', original)}{place}<link rel=canonical href={original}>"
    )
    result = build({"news/wire/index.html": wire, "news/a/index.html": DATED})
    assert result.codes == []
    assert list(result.entries) == ["news/a/"]

"""The oddities of real sites' feeds, which could lose a story or misdescribe it with no word."""

import pytest

from support.pages import DATED, HOME, item, rss
from support.sitemaps import FRESH, OLD, URL, write
from support.tables import cases

IANA = "http://www.iana.org/assignments/relation/"

FRENCH = '<link hreflang="fr" href="/fr/a/"/>'


@pytest.mark.parametrize(("lost", "status"), [(0, "undated"), (1, "listed")])
def test_feeds_overrule_dated_paths_only_if_most_of_their_links_find_pages(build, lost, status):
    items = [item("2026-03-01-pier.html", OLD), *[item("posts/gone/", OLD)] * lost]
    pages = {"2026-03-01-pier.html": "<h1>A</h1>", "2026-03-10-ferry.html": "<h1>B</h1>"}
    assert build(pages | {"rss.xml": rss(*items)}).statuses["2026-03-10-ferry.html"] == status


@cases(
    ("stray", "said"),
    {
        "a fresh item with no page": (item("weir/"), "/weir/"),
        "an old one": (item("weir/", OLD), None),
        "a podcast": (item("weir.mp3"), None),
        "another site": (item("weir/").replace("news.example", "wire.example"), None),
    },
)
def test_a_feeds_item_that_reaches_no_page(build, stray, said):
    found = build({"a/b.html": "<h1>B</h1>", "rss.xml": rss(item("a/b.html"), stray)}).json[
        "findings"
    ]
    assert [each["code"] for each in found] == (["feed-mismatch"] if said else [])
    assert all(said in each["message"] for each in found)


def test_a_feed_on_a_preview_host_is_named_as_the_cause_once(build):
    feed = rss(item("a.html"), item("b.html")).replace("news.example", "preview.example")
    found = build({"a.html": "<h1>A</h1>", "b.html": "<h1>B</h1>", "rss.xml": feed}).json[
        "findings"
    ]
    (mismatch,) = (each for each in found if each["code"] == "feed-mismatch")
    assert "on https://preview.example/" in mismatch["message"]


@cases(
    "links",
    {
        "the relation's full name": f'<link rel="{IANA}alternate" href="/a/"/>',
        "a translation first": FRENCH + '<link hreflang="en" href="/a/"/>',
        "its id tells them apart": FRENCH.replace("fr/a", "b")
        + '<link hreflang="en" href="/a/"/><id>/a/</id>',
    },
)
def test_an_atom_entrys_own_link(build, links):
    entry = f"<entry>{links}<published>{FRESH}</published></entry>"
    pages = {f"{name}/index.html": f"<h1>{name}</h1>" for name in ("a", "b", "fr/a")}
    feed = f'<feed xmlns="http://www.w3.org/2005/Atom">{entry}</feed>'
    assert list(build(pages | {"atom.xml": feed}).entries) == ["a/"]


def test_a_json_feeds_placeholder_is_no_keyword(build):
    entry = f'{{"url": "/a.html", "date_published": "{FRESH}", "tags": ["Uncategorized", "water"]}}'
    feed = f'{{"version": "https://jsonfeed.org/version/1.1", "items": [{entry}]}}'
    assert (
        build({"a.html": "<h1>A</h1>", "feed.json": feed}).entries["a.html"]["keywords"] == "water"
    )


def test_a_blank_line_above_a_feeds_declaration_costs_no_title(build):
    feed = f'\ufeff\n  <?xml version="1.0"?>{rss(item("a.html"))}'
    assert (
        build({"a.html": "<p>Text.", "rss.xml": feed}).entries["a.html"]["title"] == "In the feed"
    )


def atom(*entries):
    return f'<feed xmlns="http://www.w3.org/2005/Atom">{"".join(entries)}</feed>'


def corrected(at):
    return f'<entry><link href="/a.html"/><updated>{at}</updated></entry>'


JSON_ITEM = f'{{"id": "{URL}a.html", "date_published": "{FRESH}"}}'

LATER = item("a.html", "Tue, 10 Mar 2026 11:00:00 +0000")


@cases(
    "feeds",
    {
        "a guid for a link": [rss(item("a.html").replace("link>", "guid>"))],
        "an empty link beside it": [rss(item("a.html", more="<link/>"))],
        "an id for a link": [
            f'{{"version": "https://jsonfeed.org/version/1", "items": [{JSON_ITEM}]}}'
        ],
        "built on this machine": [rss(item("a.html")).replace(URL, "http://localhost:1313/")],
        "the earlier date comes first": [rss(item("a.html")), rss(LATER)],
        "the earlier date comes last": [rss(LATER), rss(item("a.html"))],
        "the earlier correction comes last": [
            atom(corrected("2026-03-10T11:00:00Z")),
            atom(corrected(FRESH)),
        ],
    },
)
def test_each_of_these_feeds_dates_the_story(build, feeds):
    files = {f"feed{number}.txt": feed for number, feed in enumerate(feeds)}
    result = build({"a.html": "<h1>A</h1>", **files})
    assert result.entries["a.html"]["publication_date"] == FRESH
    assert result.codes == []


def test_a_feeds_link_from_the_hosts_root_on_a_site_under_a_path(build):
    feed = rss(item("paper/a.html")).replace(URL, "/")
    pages = {"index.html": HOME.replace(URL, f"{URL}paper/"), "a.html": "<h1>A</h1>"}
    assert list(build(pages | {"rss.xml": feed}).entries) == ["paper/a.html"]


def test_an_atom_title_in_xhtml(build):
    title = '<title type="xhtml"><div>Dam <em>opens</em></div></title></entry>'
    feed = atom(corrected(FRESH).replace("</entry>", title))
    assert build({"a.html": "<p>Text.", "atom.xml": feed}).entries["a.html"]["title"] == "Dam opens"


@pytest.mark.parametrize(
    "text", ["", "Not XML", '<?xml version="1.0"?><opml><feed url="a"/></opml>']
)
def test_another_xml_file_is_no_damaged_feed(build, text):
    assert build({"a.html": DATED, "data.xml": text}).codes == []


@pytest.mark.parametrize(
    ("settings", "codes"), [("", ["feed-mismatch"]), ("include = 'news/'", [])]
)
def test_a_feeds_item_for_an_excluded_path_is_no_mismatch(build, tmp_path, settings, codes):
    write(tmp_path, {"newssitemap.toml": settings})
    feed = rss(item("news/a/"), item("shop/b/"))
    assert build({"news/a/index.html": DATED, "feed.xml": feed}).codes == codes

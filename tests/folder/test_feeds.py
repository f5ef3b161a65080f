"""Sites whose pages state no date, but whose feeds or paths do."""

import json

import feedparser
import pytest

from newssitemap.folder import feeds
from support.pages import DATED, articles_in, item, rss
from support.sitemaps import FRESH, OLD, URL
from support.tables import cases

STORY = "<h1>Fish &amp; chips</h1>"


ATOM = f"""<?xml version="1.0"?><feed xmlns="http://www.w3.org/2005/Atom"><title>The Times</title>
<entry><title type="html">Fish &amp;amp; chips</title><link rel="replies" href="{URL}other/"/>
<link href="{URL}news/a/"/><published>{FRESH}</published><updated>2026-03-10T11:00:00Z</updated>
<category term="Food"/><author><name>City desk</name></author></entry></feed>"""


RSS = rss(item("news/a/", title="Fish &amp;amp; chips", more="<category>Food</category>"))


JSON_ITEM = {"url": f"{URL}news/a/", "title": "Fish & chips", "date_published": FRESH}


JSON_FEED = json.dumps(
    {"version": "https://jsonfeed.org/version/1.1", "items": [JSON_ITEM | {"tags": ["Food"]}]}
)


@cases(
    ("name", "feed"),
    {
        "RSS": ("index.xml", RSS),
        "Atom": ("feeds/all.atom.xml", ATOM),
        "JSON Feed": ("feed.json", JSON_FEED),
        "known by its content, not its name": ("rss/index.html", RSS),
        "after a byte order mark and a blank line": ("feed", f"\ufeff\n{RSS}"),
        "in UTF-16": ("feed.xml", RSS.encode("utf-16")),
        "with a namespace of its own": ("feed.xml", RSS.replace("<rss", '<rss xmlns="urn:x"')),
        "with a link that has no host": ("feed.xml", RSS.replace(f"{URL}news", "/news")),
        "with Atom's updated alone": ("a.xml", ATOM.replace("published>", "updated>")),
    },
)
def test_a_feed_gives_the_date_headline_and_keywords(build, name, feed):
    found = build({"news/a/index.html": "", name: feed}).entries["news/a/"]
    said = [found[key] for key in ("publication_date", "title", "keywords")]
    assert said == [FRESH, "Fish & chips", "Food"]


@pytest.mark.parametrize("feed", [RSS, ATOM], ids=["RSS", "Atom"])
def test_an_independent_reader_finds_the_same_link_and_categories(tmp_path, feed):
    (tmp_path / "feed").write_text(feed)
    (ours,), (theirs,) = feeds.read_feed("feed").items, feedparser.parse(feed).entries
    assert ours.link == theirs.link
    assert ours.date == theirs.published
    assert ours.categories == [tag.term for tag in theirs.tags]


@cases(
    "entry",
    {
        "no date": item("news/a/", ""),
        "Hugo's zero date": item("news/a/", "Mon, 01 Jan 0001 00:00:00 +0000"),
        "Go's zero date, west of Greenwich": item("news/a/", "Sun, 31 Dec 0000 19:00:00 -0500"),
        "the epoch, west of Greenwich": item("news/a/", "Wed, 31 Dec 1969 19:00:00 -0500"),
        "another site": item("news/a/").replace(URL, "https://wire.example/"),
        "a comment": item("news/a/#comment-1"),
    },
)
def test_an_item_that_does_not_count(build, entry):
    pages = {"news/a/index.html": STORY, "news/b/index.html": STORY}
    result = build(pages | {"feed.xml": rss(entry, item("news/b/", title="B"))})
    assert list(result.entries) == ["news/b/"]
    assert result.statuses["news/a/index.html"] == "undated"


def test_a_tags_page_is_no_story_though_a_feed_names_it(build):
    pages = {"news/a/index.html": STORY, "tags/food/index.html": "<h1>Food</h1>"}
    tags = {"tags/index.xml": rss(item("tags/food/")), "tags/food/index.xml": RSS}
    assert list(build(pages | tags).entries) == ["news/a/"]


def test_of_several_dates_the_earliest_wins(build):
    earlier = rss(item("news/a/", "Tue, 10 Mar 2026 03:00:00 EST"))
    found = build({"news/a/index.html": STORY, "a.xml": RSS, "b.xml": earlier, "c.xml": RSS})
    assert found.entries["news/a/"]["publication_date"] == "2026-03-10T03:00:00-05:00"


def test_where_the_template_dates_stories_a_feed_dates_no_other_page_and_says_so(build):
    pages = {f"news/{name}/index.html": f"<h1>{name}</h1>{DATED}" for name in "abc"}
    feed = rss(*(item(f"news/{name}/", title=name) for name in "abcd"))
    result = build(pages | {"news/d/index.html": STORY, "feed.xml": feed})
    assert result.statuses["news/d/index.html"] == "undated"
    assert result.codes == ["feed-mismatch"]


@pytest.mark.parametrize(("oldest", "codes"), [(OLD, ["feed-mismatch"]), ("2026-03-10T10:00Z", [])])
def test_a_dated_page_is_missed_only_in_a_feed_that_reaches_back_past_it(build, oldest, codes):
    pages = {"news/a/index.html": DATED, "news/b/index.html": STORY}
    result = build(pages | {"feed.xml": rss(item("news/b/", oldest))})
    assert result.statuses["news/a/index.html"] == "listed"
    assert result.codes == codes


@cases(
    "feed",
    {
        "a DOCTYPE": '<!DOCTYPE rss [<!ENTITY a "b">]>' + RSS.replace("Food", "&a;"),
        "too many items": rss(item("news/a/"), "<item/>" * feeds.MAX_ENTRIES),
        "too many tags": rss(item("news/a/"), "<a/>" * feeds.MAX_TAGS),
        "JSON that does not parse": JSON_FEED[:-1],
        "a declaration that was escaped": f'&lt;?xml version="1.0"?>\n{RSS}',
        "no feed, under a feed's name": "<html>Not found",
    },
)
def test_a_feed_that_is_refused_is_named(build, feed):
    result = build({"news/a/index.html": STORY, "feed.xml": feed})
    assert "unreadable-page" in result.codes
    assert result.statuses["feed.xml"] == "invalid"
    assert result.statuses["news/a/index.html"] == "undated"


def test_the_feed_gives_the_address_of_a_site_whose_pages_have_none(build):
    feed = rss(item("paper/news/a/"))
    pages = {"index.html": "<html lang=en><title>Times</title>", "news/a/index.html": STORY}
    assert list(build(pages | {"feed.xml": feed}).entries) == ["paper/news/a/"]


@cases(
    ("path", "date"),
    {
        "in folders": ("2026/03/10/merger/index.html", "2026-03-10"),
        "in the file's name": ("news/2026-03-10-merger.html", "2026-03-10"),
        "a day's archive has no name after it": ("2026/03/10/index.html", None),
        "a month is no day": ("2026/03/merger.html", None),
        "no such day": ("2026/02/30/merger.html", None),
        "a later page of a day's archive": ("2026/03/10/page/2/index.html", None),
    },
)
def test_a_day_in_the_path(build, path, date):
    (entry,) = build({path: STORY, "2026/03/10/index.html": STORY}).entries.values()
    assert entry.get("publication_date") == date


@cases(
    "beside",
    {
        "a feed names the site's pages": {"news/a/index.html": STORY, "feed.xml": RSS},
        "a page in that folder states a date": {"news/a/index.html": DATED},
    },
)
def test_a_path_dates_nothing_where_the_site_has_a_better_way(build, beside):
    assert list(build({"news/2026-03-10-b.html": STORY, **beside}).entries) == ["news/a/"]


@pytest.mark.parametrize(
    ("source", "listed"), [("page", "x/own/"), ("feed", "news/a/"), ("path", "y/2026-03-10-b.html")]
)
def test_dates_from_names_what_may_date_a_page(build, tmp_path, source, listed):
    (tmp_path / "newssitemap.toml").write_text(f'dates_from = "{source}"')
    pages = {"x/own/index.html": DATED, "news/a/index.html": STORY, "y/2026-03-10-b.html": STORY}
    result = build(pages | {"feed.xml": RSS})
    assert list(result.entries) == [listed]
    assert "  Articles: 1 of 4 pages (1 dated by " in result.json["summary"][1]
    assert result.json["summary"][2] == f"  Fresh: 1 in {listed.partition('/')[0]}/"


@pytest.mark.parametrize("built_for", ["http://localhost:1313/", "https://old.example/"])
def test_a_feed_that_was_built_for_another_address_still_dates_the_pages(build, built_for):
    feed = RSS.replace("<channel>", f"<channel><link>{URL}</link>").replace(URL, built_for)
    assert list(build({"news/a/index.html": STORY, "feed.xml": feed}).entries) == ["news/a/"]


def test_a_feed_past_the_size_limit_is_refused(build, monkeypatch):
    monkeypatch.setattr(feeds, "MAX_FILE_BYTES", 2000)
    result = build({"news/a/index.html": STORY, "feed.xml": RSS + " " * 2000})
    assert "unreadable-page" in result.codes


@cases(
    "fault",
    {
        "an entity of HTML": "<title>Q&A &nbsp;</title>",
        "a bare less-than sign": "<title>Inflation <2% at last</title>",
        "a raw line break": "<description>One<br>two</description>",
        "a stray end tag": "<description>One</div></description>",
        "half an emoji in each entity": "<title>&#55357;&#56832;</title>",
        "an apostrophe in cp1252": "<title>It\x92s</title>",
    },
)
def test_of_a_feed_that_is_not_well_formed_only_links_and_dates_are_used(build, fault):
    items = (item(f"news/{name}/", title="Fish &amp; fowl") for name in "ab")
    feed = rss("\n", *items).replace("<item>", f"<item>{fault}", 1).encode("latin-1")
    pages = {"news/a/index.html": STORY, "news/b/index.html": "<h1>Weir</h1>", "feed.xml": feed}
    result = build(pages)
    assert [each["title"] for each in result.entries.values()] == ["Fish & chips", "Weir"]
    (finding,) = result.json["findings"]
    assert [finding[key] for key in ("code", "source", "line")] == ["broken-markup", "feed.xml", 2]


def test_a_feed_with_a_false_encoding_is_read_or_named(build):
    feed = f'<?xml version="1.0" encoding="UTF-16"?>{RSS}'
    result = build({"news/a/index.html": STORY, "index.xml": feed})
    assert "news/a/" in result.entries or {"broken-markup", "unreadable-page"} & {*result.codes}


def atom(*entries, head=""):
    root = f'<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="en" xml:base="{URL}news/">'
    return f"{root}{head}{''.join(f'<entry>{each}</entry>' for each in entries)}</feed>"


@cases(
    ("links", "listed"),
    {
        "relative to xml:base": ('<link href="a/"/>', "news/a/"),
        "the one that is HTML": ('<link type="text/plain" href="b/"/><link href="a/"/>', "news/a/"),
        "no translation": (
            '<link hreflang="fr" href="b/"/><link hreflang="en" href="a/"/>',
            "news/a/",
        ),
        "on another site by its base": ('<link xml:base="//wire.example/" href="/news/a/"/>', ""),
        "spelled as no server would find it": ('<link href="c/"/>', "news/c.html"),
    },
)
def test_which_of_an_atom_entrys_links_counts(build, links, listed):
    pages = dict.fromkeys(["news/a/index.html", "news/b/index.html", "news/c.html"], STORY)
    feed = atom(f"{links}<published>{FRESH}</published>")
    assert list(build(pages | {"atom.xml": feed}).entries) == [listed]


def test_the_feeds_author_stands_in_and_a_placeholder_is_no_value(build, tmp_path):
    (tmp_path / "newssitemap.toml").write_text("structured_data = true")
    entry = f'<link href="a/"/><published>{FRESH}</published><category term="misc"/>'
    author = "<author><name>{}</name></author>".format
    feed = atom(entry + author("Unknown"), head=author("City desk"))
    assert (
        "keywords" not in build({"news/a/index.html": STORY, "atom.xml": feed}).entries["news/a/"]
    )
    assert articles_in(tmp_path / "out/news/a/index.html")[0]["author"][0]["name"] == "City desk"


def test_a_correction_renews_no_story(build):
    paths = ["news/2019/05/02/a/index.html", "news/b/index.html"]
    feeds = {
        "atom.xml": atom(f'<link href="2019/05/02/a/"/><updated>{FRESH}</updated>'),
        "feed_rss_updated.xml": rss(item("news/b/")),
    }
    statuses = build(dict.fromkeys(paths, STORY) | feeds).statuses
    assert [statuses[path] for path in paths] == ["expired", "undated"]


@pytest.mark.parametrize(("second", "count", "doubts"), [(37, 3, 3), (37, 2, 0), (0, 3, 0)])
def test_one_odd_second_on_several_pages_is_a_commits_time(build, second, count, doubts):
    pages = {f"guide/{n}/index.html": f"<h1>{n}</h1>" for n in range(count)}
    items = (item(f"guide/{n}/", f"2026-03-10T09:14:{second:02}Z", n) for n in range(count))
    result = build(pages | {"feed.xml": rss(*items)})
    assert result.codes.count("guessed-date") == doubts
    assert list(result.statuses.values()).count("listed") == count - doubts


def test_the_pages_punctuation_beats_the_feeds(build):
    pages = {
        "news/a/index.html": "<h1>“Fish”, chips</h1>",
        "feed.xml": rss(item("news/a/", title="Fish chips")),
    }
    assert build(pages).entries["news/a/"]["title"] == "“Fish”, chips"


def test_a_feed_outside_include_still_dates_the_section(build, tmp_path):
    (tmp_path / "newssitemap.toml").write_text('include = "news/"')
    assert list(build({"news/a/index.html": STORY, "feed.xml": RSS}).entries) == ["news/a/"]


def test_cdata_is_read_as_it_was_written(build):
    story = (
        f"<item><link><![CDATA[{URL}news/a/?from=rss&x=1]]></link><pubDate>{FRESH}</pubDate>"
        "<title><![CDATA[It&rsquo;s\nopen]]></title><category>Fish &amp; chips</category>"
        "<category><![CDATA[R&D]]></category></item>"
    )
    feed = rss(story)
    found = build({"news/a/index.html": "", "feed.xml": feed}).entries["news/a/"]
    assert found["title"] == "It’s open"
    assert found["keywords"] == "Fish & chips, R&D"


def test_two_pages_with_their_own_dates_do_not_yet_show_a_template(build):
    pages = {f"news/{name}/index.html": f"<h1>{name}</h1>{DATED}" for name in "ab"}
    feed = rss(*(item(f"news/{name}/", title=name) for name in "abc"))
    assert len(build(pages | {"news/c/index.html": STORY, "feed.xml": feed}).entries) == 3


def test_the_feeds_reach_back_as_far_as_their_oldest_item(build):
    pages = {"news/a/index.html": DATED, "news/b/index.html": STORY, "news/c/index.html": STORY}
    feed = rss(item("news/b/", "2026-03-10T10:00Z"), item("news/c/", OLD))
    assert build(pages | {"feed.xml": feed}).codes == ["feed-mismatch"]


def test_a_dated_list_does_not_stop_paths_from_dating_its_stories(build):
    pages = {
        "news/index.html": "",
        "news/page/2/index.html": DATED,
        "news/2026-03-10-b.html": STORY,
    }
    assert list(build(pages).entries) == ["news/2026-03-10-b.html"]

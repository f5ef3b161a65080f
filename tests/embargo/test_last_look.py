"""The finished output is read once: a leak stops the build, and a linked file is put back."""

import gzip
import json
from urllib.parse import quote

import pytest
from msgspec.structs import replace

from newssitemap import build
from support import sitemaps
from support.plain import TypedArticle
from support.sitemaps import NOW, URL
from support.tables import cases

AHEAD = "2026-03-10T18:45:00Z"
HEADLINE = "Mayor's takeover of café line agreed"
TEXT = "The **two** lines [will be one](a.md) by the summer, their boards said on Tuesday."


@pytest.fixture
def held(site, tmp_path, monkeypatch):
    """A site with a held story, whose file is files/terms.pdf."""
    monkeypatch.setenv("NEWS_SITEMAP_NOW", NOW.isoformat())

    def held(title=HEADLINE, output=None, **host):
        header = f"title: {title}\ndate: {AHEAD}"
        sitemaps.write(tmp_path, {"content/files/terms.pdf": "%PDF terms"})
        sitemaps.write(site.output, output or {})
        site.host |= {"content": tmp_path / "content", "held_files": ["files/terms.pdf"], **host}
        text = f"# {title}\n\n![Ship](ship.png)\n\n{TEXT} files/terms.pdf"
        site.articles.append(site.article("deal", header, text=text, page=None, embargoed=True))
        return site.add("a").build(embargo=True)

    return held


@cases(
    ("path", "content"),
    {
        "its page, whatever that says": ("deal/index.html", "Old"),
        "its page, as a file": ("deal.html", "Old"),
        "its file": ("files/terms.pdf", "%PDF terms"),
        "its file under another name": ("x/1.bin", "%PDF terms"),
        "its headline, typeset": (
            "i.html",
            "<b>MAYOR</b>&rsquo;s takeover of caf&eacute;\nline&nbsp;agreed",
        ),
        "its headline in an attribute": ("i.html", f'<meta content="{HEADLINE}">'),
        "its headline in a link for sharing": ("i.html", f"<a href=/share?text={quote(HEADLINE)}>"),
        "its headline in JSON": ("search.json", json.dumps([f"x\n{HEADLINE}"])),
        "its headline in text that is named as a photo": ("card.png", HEADLINE),
        "its headline in a packed file": ("feed.xml.gz", gzip.compress(HEADLINE.encode())),
        "its first words, as typed": ("all", TEXT),
        "its first words, as HTML": (
            "i.html",
            "<p>The <b>two</b> lines <a href=x>will be one</a> by the summer, their boards said",
        ),
    },
)
def test_a_leak_stops_the_build_and_only_explain_names_it(held, run, path, content):
    site = held(output={path: content})
    assert site.codes == ["embargo-leak"]
    assert site.outcome.failed
    assert not (site.output / "news-sitemap.xml").exists()
    assert (site.output / path).exists()
    assert "deal" not in str(site.outcome.findings[0])
    assert f"{path}: this file of the output" in run("explain").output


@cases(
    ("title", "output", "host"),
    {
        "a headline of one word": ("Budget", {"i.html": "Budget"}, {}),
        "one long word": ("Decentralisation", {"i.html": "Decentralisation"}, {}),
        "thirteen letters": ("Annual results", {"i.html": "Annual results"}, {}),
        "a longer number": ("Harbour bulletin 1", {"i.html": "Harbour bulletin 12"}, {}),
        "its words in another order": (HEADLINE, {"i.html": " ".join(HEADLINE.split()[::-1])}, {}),
        "an address made of it": (
            "Ferry lines merge today",
            {"i.html": "/ferry-lines-merge-today/"},
            {},
        ),
        "a teaser": (
            HEADLINE,
            {"i.html": HEADLINE},
            {"published_texts": {"b.md": f"Soon: {HEADLINE}. [More](deal.md)"}},
        ),
        "the site's name": (
            "The Harbour Gazette",
            {"i.html": "The Harbour Gazette"},
            {"name": "The Harbour Gazette"},
        ),
        "a folder's name": (
            "Morning briefing",
            {"i.html": "Morning briefing"},
            {"published_texts": {"morning-briefing/1.md": ""}},
        ),
        "a page that has its address": (
            HEADLINE,
            {"deal/index.html": "Soon"},
            {"built_pages": ["deal/index.html"]},
        ),
        "a redirect at its address": (
            HEADLINE,
            {"deal/index.html": "<meta http-equiv=refresh content='0; url=/a/'>"},
            {},
        ),
        "another file of its size": (HEADLINE, {"x.pdf": "%PDF other"}, {}),
        "our last sitemap": (
            HEADLINE,
            {"news-sitemap.xml": f"<!-- Written by newssitemap for news-sitemap.xml -->{HEADLINE}"},
            {},
        ),
    },
)
def test_what_is_no_leak(held, title, output, host):
    assert held(title, output, **host).listed == ["a/"]


@pytest.mark.parametrize("title", ["Takeover agreed", "渡轮公司合并", "Паромы объединяются"])
def test_a_short_headline_that_is_enough_to_tell_a_story_by(held, title):
    assert held(title, {"i.html": f"<p>{title}</p>"}).codes == ["embargo-leak"]


@pytest.mark.parametrize("link", ["[{}](../deal.md)", '<a href="/deal/">{}</a>', "`{} <deal.md>`_"])
def test_a_link_to_the_story_does_not_make_its_headline_public(held, link):
    texts = {"b.md": link.format(HEADLINE)}
    assert held(output={"i.html": HEADLINE}, published_texts=texts).codes == ["embargo-leak"]


def test_what_a_published_file_or_the_theme_has_too_is_no_leak(held, tmp_path):
    files = {"theme/main.html": HEADLINE, "theme/copy.pdf": "%PDF terms"}
    sitemaps.write(tmp_path, files)
    assert held(output=files, published_files=[tmp_path / "theme"]).listed == ["a/"]


@pytest.mark.parametrize("url", ["", "../"])
def test_a_held_story_with_no_address_inside_the_site_has_no_page_to_find(site, tmp_path, url):
    sitemaps.write(tmp_path, {"index.html": "Above", "out/index.html": "Home", "out/.html": ""})
    site.add("deal", f"date: {AHEAD}", url=url, page=None, embargoed=True).add("a")
    assert site.build(embargo=True).listed == ["a/"]


class Headed(TypedArticle):
    def shown_title(self):
        return HEADLINE


@pytest.mark.parametrize(("title", "kind"), [(HEADLINE, TypedArticle), ("", Headed)])
def test_a_published_storys_title_is_no_leak(site, held, title, kind):
    site.add("b", f"title: {title}", kind=kind)
    built = held(output={"i.html": HEADLINE}, published_texts={"b.md": "Text."})
    assert built.listed == ["a/", "b/"]


def test_a_held_story_is_known_by_its_news_title_too(site):
    sitemaps.write(site.output, {"i.html": HEADLINE})
    site.add("deal", f"news_title: {HEADLINE}\ndate: {AHEAD}", page=None, embargoed=True)
    assert site.build(embargo=True).codes == ["embargo-leak"]


def test_a_news_title_that_cannot_be_read_leaves_a_held_story_its_title(site):
    sitemaps.write(site.output, {"i.html": HEADLINE})
    header = f"news_title: [[Deal]]\ntitle: {HEADLINE}\ndate: {AHEAD}"
    site.add("deal", header, page=None, embargoed=True)
    assert site.build(embargo=True).codes == ["embargo-leak"]


def test_a_held_story_on_which_we_fail_is_still_known_by_its_title(site):
    class Broken(TypedArticle):
        def fallbacks(self):
            raise RuntimeError

    sitemaps.write(site.output, {"i.html": HEADLINE})
    site.add("deal", f"title: {HEADLINE}", kind=Broken, page=None, embargoed=True)
    assert site.build(embargo=True).codes == ["embargo-leak", "internal-error"]


def test_a_leak_stops_a_site_that_can_have_no_sitemap(held):
    assert held(output={"i.html": HEADLINE}, url="").codes == ["no-site-url", "embargo-leak"]


def test_a_file_that_cannot_be_read_is_not_taken_for_clean(held, site):
    (site.output / "loop").symlink_to("loop")
    (site.output / "nowhere").symlink_to("absent")
    assert "in 1 file" in held().outcome.findings[0].message


@cases(
    ("path", "content", "is_put_back"),
    {
        "a page": ("b/index.html", '<a href="../files/terms.pdf">', True),
        "a minified page": ("b/index.html", "<a href=/files/terms.pdf>", True),
        "a manifest": ("site.webmanifest", '{"src": "files/terms.pdf"}', True),
        "a feed": ("feed.xml", f"<link>{URL}files/terms.pdf</link>", True),
        "a style sheet": ("css/a.css", "a { background: url(../files/terms.pdf) }", True),
        "another folder's file": ("b/index.html", '<a href="files/terms.pdf">', False),
        "another site's file": ("i.html", '<a href="https://b.example/files/terms.pdf">', False),
        "a mere mention": ("files/index.html", "Ask us for terms.pdf today", False),
    },
)
def test_a_file_that_the_built_site_links_to_is_put_back(held, path, content, is_put_back):
    site = held(output={path: content})
    assert site.listed == ["a/"]
    assert (site.output / "files/terms.pdf").exists() is is_put_back
    assert f"1 story and {'0 files' if is_put_back else '1 file'}" in site.outcome.summary[1]
    assert site.build(embargo=True).codes == []  # and the next build finds it there


def test_a_page_that_is_left_of_a_held_story_puts_no_file_back(held):
    site = held(output={"deal/index.html": '<a href="/files/terms.pdf">'})
    assert site.codes == ["embargo-leak"]
    assert not (site.output / "files").exists()


def test_a_page_that_is_left_of_a_held_story_does_not_excuse_a_copy_of_its_file(held):
    left = {"deal/index.html": '<a href="/files/terms.pdf">', "files/terms.pdf": "%PDF terms"}
    assert "in 2 files" in held(output=left).outcome.findings[0].message


def test_a_leak_in_a_subsite_counts_once(held):
    main = held(output={"de/i.html": HEADLINE}).site(embargo=True)
    subsite = replace(main, output=main.output / "de", url=f"{URL}de/", articles=())
    assert "in 1 file" in build(main, subsite).findings[0].message


def test_a_file_that_cannot_be_put_back_is_an_error(held):
    assert held(output={"files": "", "i.html": "<a href=/files/terms.pdf>"}).codes == [
        "write-failed"
    ]


def test_explain_names_a_held_file_with_its_story(held, run):
    held()
    (found,) = run("explain terms.pdf --format json").json["articles"]
    assert found["source"] == "deal.md"
    assert found["held_files"] == ["files/terms.pdf"]


@cases(
    ("header", "settings", "stops"),
    {
        "an hour ahead": ("updated: 2026-03-10T13:00:00Z", {}, False),
        "a second more": ("updated: 2026-03-10T13:00:01Z", {}, True),
        "of an old story": ("date: 2020-01-01\nmodified: 2026-03-11T09:00:00Z", {}, True),
        "thirty days ahead": ("updated: 2026-04-09T12:00:00Z", {}, True),
        "further": ("updated: 2026-04-09T12:00:01Z", {}, False),
        "of a story that opts out": ("updated: 2026-03-12\nnews_sitemap: false", {}, True),
        "of an excluded path": ("updated: 2026-03-12", {"exclude": "a.md"}, False),
        "with no embargo": ("updated: 2026-03-12", {"embargo": None}, False),
    },
)
def test_a_change_to_a_live_story_cannot_be_held(site, header, settings, stops):
    site.add("a", header).add("b").build(**{"embargo": True} | settings)
    assert ("embargo-leak" in site.codes) is stops
    assert site.outcome.written is not stops

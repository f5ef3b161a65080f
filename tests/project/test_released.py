"""What was released keeps working. Add to this file; never edit what it holds."""

import hashlib
import logging
from datetime import UTC, datetime

import newssitemap
from newssitemap import Article, Finding, Moment, Outcome, Page, Site
from support import sitemaps
from support.pages import articles_in
from support.plain import TypedArticle
from support.sitemaps import NOW, URL

# Format version 1, byte for byte.
PROLOGUE = """\
<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by newssitemap for news-sitemap.xml -->
"""
STORED = {
    "news-sitemap.xml": f"""{PROLOGUE}\
<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <sitemap>
    <loc>https://news.example/news-sitemap-1.xml</loc>
  </sitemap>
</sitemapindex>
""",
    "news-sitemap-1.xml": f"""{PROLOGUE}\
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" \
xmlns:news="http://www.google.com/schemas/sitemap-news/0.9">
  <url>
    <loc>https://news.example/stored/</loc>
    <news:news>
      <news:publication>
        <news:name>The Times</news:name>
        <news:language>en</news:language>
      </news:publication>
      <news:publication_date>2026-03-10T09:00:00Z</news:publication_date>
      <news:title>Stored</news:title>
    </news:news>
  </url>
</urlset>
""",
    "robots.txt": "Allow: /\n# Added by newssitemap for news-sitemap.xml\n"
    "Sitemap: https://earlier.example/news-sitemap.xml\n",
}


def test_stored_files_are_checked_refreshed_and_replaced(site, run):
    sitemaps.write(site.output, STORED)
    assert run("check out --strict").exit_code == 0
    refreshed = run("refresh out --now 2026-04-01 --format json").json
    assert refreshed["dropped"] == [f"{URL}stored/"]
    sitemaps.write(site.output, STORED)
    assert (site.add().build().listed, site.codes) == (["a/"], [])
    assert sorted(site.files()) == ["news-sitemap.xml", "robots.txt"]
    assert site.files()["robots.txt"].decode() == STORED["robots.txt"].replace("earlier", "news")


def test_a_story_is_written_with_the_same_bytes(site):
    site.add("stored", "title: Stored").build()
    assert site.files()["news-sitemap.xml"].decode() == STORED["news-sitemap-1.xml"]


class FirstAdapter(Article, frozen=True, kw_only=True):
    """Overrides each of the first release's eight methods."""

    def computed(self):
        at = datetime(2026, 3, 10, 9, tzinfo=UTC)
        return {"date": Moment(at, False, False, False)}

    def body(self):
        return "<h1>From the heading</h1>"

    def text(self):
        return "---\nkeywords: [NO]\n---\n"

    def inherited(self):
        return ["keywords: [ON]"]

    def lost_header(self):
        return "---\ntitle: a: b\ndate: 2026-03-10\n---\n" if self.source == "lost.md" else ""

    def plain_path(self, link):
        return link.removeprefix("@")

    def translation_key(self):
        return "one story"

    def faults(self):
        return [Finding("bad-url", "it is odd", "Mend it.")] if self.source == "odd.md" else []


def test_an_adapter_of_the_first_release(tmp_path):
    def article(name, language=None, host_status=None, overwritten_by=None):
        sitemaps.write(tmp_path, {f"out/{name}.html": ""})
        return FirstAdapter(
            source=f"{name}.md",
            url=f"{name}.html",
            page=f"{name}.html",
            meta={"keywords": [True, False], "image": "@a.png"},
            language=language,
            host_status=host_status,
            overwritten_by=overwritten_by,
        )

    site = Site(
        output=tmp_path / "out",
        url=URL,
        name="The Times",
        language="en",
        articles=[
            *(article("a"), article("b", "fr"), article("lost"), article("odd")),
            *(article("wip", host_status="draft"), article("twin", overwritten_by="a.md")),
        ],
        timezone="UTC",
        options={"X_MAX_AGE_HOURS": 24},
        option_prefix="X_",
        host_names={"site_url": "ADDRESS"},
        static_url={"a.png": "static/a.png"}.get,
        shares_output=False,
    )
    outcome = newssitemap.build(site, now=NOW)
    assert sitemaps.entries(site.output)["a.html"] == {
        "name": "The Times",
        "language": "en",
        "publication_date": "2026-03-10T09:00:00Z",
        "title": "From the heading",
        "keywords": "ON, NO",
        "image": "static/a.png",
        "hreflang": {"en": "a.html", "fr": "b.html"},
    }
    assert [(each.source, each.code, each.level, each.line) for each in outcome.findings] == [
        ("lost.md", "bad-front-matter", "warning", None),
        ("odd.md", "bad-url", "warning", None),
        ("twin.md", "duplicate-url", "warning", None),
    ]
    assert outcome.findings[1].text == "it is odd. Mend it. [bad-url]"
    shown = []
    Outcome(outcome.summary, outcome.findings, outcome.tracebacks).log(logging.root, shown.append)
    assert (shown, outcome.failed) == (list(outcome.summary), False)
    assert newssitemap.check_settings(site.options, prefix="X_") == []
    how = {"dialect": "2012", "pages": True, "filename": "news-sitemap.xml", "site_url": URL}
    assert newssitemap.check(site.output, now=NOW, **how) == []


# Format version 2, byte for byte.
MARKED_PAGE = (
    '<html><head><script type="application/ld+json" data-newssitemap>'
    '{"@context":"https://schema.org","@type":"NewsArticle","url":"https://news.example/a/",'
    '"headline":"Story a","datePublished":"2026-03-10T09:00:00Z","inLanguage":"en","publisher":'
    '{"@type":"Organization","name":"The Times","url":"https://news.example/"}}</script>'
    "</head></html>"
)
SENT = '{"%s":{"date":"2026-03-10T09:00:00Z","title":"A title","lastmod":""}}'


def test_a_marked_page_is_written_with_the_same_bytes_and_replaced(site):
    page = site.add().output / "a/index.html"
    site.build(structured_data=True)
    assert page.read_text() == MARKED_PAGE
    site.build(structured_data=True, publication_name="Post")
    assert page.read_text() == MARKED_PAGE.replace("The Times", "Post")


def test_what_notify_remembered_is_still_known(run, server, tmp_path):
    sitemap = f"{server.url}/news-sitemap.xml"
    name = f"{hashlib.sha256(sitemap.encode()).hexdigest()[:16]}.sent.json"
    sitemaps.write(tmp_path / ".cache/newssitemap", {name: SENT % f"{server.url}/pulled/"})
    server.routes = {"/12345678.txt": "12345678", "/news-sitemap.xml": sitemaps.urlset()}
    result = run(f"notify {sitemap} --key 12345678 --endpoint {server.url}/in --format json")
    assert result.json["changes"] == {f"{server.url}/pulled/": "withdrawn"}


class SecondAdapter(TypedArticle, frozen=True, kw_only=True):
    """Overrides the five methods that the second release added."""

    def corrected(self):
        return {"keywords": "corrected"}

    def shown_title(self):
        return "Shown"

    def cut_header(self):
        return "Tickers: A:B"

    def credits(self):
        return {"authors": [{"name": "Desk", "url": "desk/"}], "category": ["Port"]}

    def remarks(self):
        return [Finding("doubtful-date", "it is odd", "Mend it.")]


def test_an_adapter_of_the_second_release(site):
    site.add("a", "title:", kind=SecondAdapter).add("held", "date: 2026-04-01", host_status="held")
    site.host |= {"partial": False, "dating_fix": "Date them."}
    site.build(structured_data=True, early_minutes=0, indexnow_key="12345678")
    (marked,) = articles_in(site.output / "a/index.html")
    assert (marked["headline"], marked["keywords"]) == ("Shown", ["corrected"])
    assert (marked["author"][0]["url"], marked["articleSection"]) == (f"{URL}desk/", ["Port"])
    assert (site.codes[:2], site.statuses["held"]) == (["cut-header", "doubtful-date"], "draft")
    assert site.outcome.written
    how = {"markup": True, "against": site.output, "max_age_hours": 24}
    found = newssitemap.check(site.output, now=NOW, **how)
    assert [each.code for each in found] == ["missing-image"]


def test_the_second_releases_page():
    more = (
        "<html lang=en><title>A &amp; B</title><link rel=canonical href=/a/>"
        "<link rel=alternate hreflang=fr href=/fr/><meta property=og:image content=i.png>"
    )
    page = Page(f"{more}{MARKED_PAGE}<h1>H</h1>".encode(), f"{URL}a/")
    assert (page.url, page.canonical, page.redirect) == (f"{URL}a/", f"{URL}a/", None)
    assert (page.title, page.headings, page.language) == ("A &amp; B", ["H"], "en")
    assert (page.meta, page.image) == ({"og:image": ["i.png"]}, page.resolve("i.png"))
    assert (page.translations, page.is_noindex(0)) == ([f"{URL}fr/"], False)
    assert (page.article(), page.article(ours_too=True).headline) == (None, "Story a")
    assert (page.linked_data.errors, page.has_microdata_article) == ([], False)
    assert Page.MAX_BYTES == 20 * 2**20


# Format version 3, byte for byte.
TAGGED_PAGE = '<html><head><meta name="robots" content="%s" data-newssitemap /></head></html>'


def test_a_robots_tag_is_written_with_the_same_bytes_and_replaced(site):
    page = site.add().output / "a/index.html"
    page.write_text(TAGGED_PAGE % "noindex")
    assert site.build(robots_meta=True).listed == ["a/"]
    assert page.read_text() == TAGGED_PAGE % "max-image-preview:large"


class ThirdAdapter(TypedArticle, frozen=True, kw_only=True):
    """Overrides the three methods that the third release added."""

    def fallbacks(self):
        return {"keywords": ["fallen back"]}

    def how_to_hold(self, due):
        return f"Hold it until {due}."

    def reason(self):
        return "it is a list", "Leave it."


def test_an_adapter_of_the_third_release(site, run):
    site.add("a", kind=ThirdAdapter).add("due", "date: 2026-04-01", kind=ThirdAdapter)
    site.add("list", kind=ThirdAdapter, host_status="undated")
    site.add(
        "twin",
        "title: Story a",
        head='<script type=application/ld+json>{"@type":"Article"}</script>',
    )
    site.host |= {
        "address_fix": "Give one.",
        "own_markup_fix": "turn theirs off",
        "findings": [Finding("own-code", "it is odd", "Mend it.")],
        "summary": lambda listed: [f"Own line: {len(listed)}"],
        "may_repeat_stories": True,
    }
    site.build(structured_data=True, robots_meta=True, dates_from="page")
    assert site.entries["a/"]["keywords"] == "fallen back"
    assert site.codes == ["own-code", "same-story", "future-date", "same-story"]
    assert site.outcome.findings[2].fix.startswith("Hold it until 2026-04-01.")
    assert all(each in "".join(site.outcome.summary) for each in ("Own line: 2", "turn theirs off"))
    assert "It is a list. Leave it." in run("explain list.md").output
    site.host["url"] = ""
    assert site.build().outcome.findings[-1].fix == "Give one."


def test_the_third_releases_functions_and_page():
    assert newssitemap.page_key("/News/A%20b/index.html") == "news/a b"
    assert newssitemap.plain_text("<em>Q</em>&amp;A") == "Q&A"
    assert newssitemap.split_title("A | B") == [("A", "B")]
    data = f"{TAGGED_PAGE % 'noindex'}<article><h2>Sub</h2><img src=p.png></article>".encode()
    page = Page(data, f"{URL}a/", site_url=URL)
    assert (page.subheadings, page.pictures, page.data) == (["Sub"], ["p.png"], data)
    assert (page.has("h2"), page.attributes("img", "src")) == (True, ["p.png"])
    assert (list(page.directives()), page.encoding) == (["noindex"], "windows-1252")
    assert not Page(data, f"{URL}a/", skip_our_robots_tag=True).is_noindex(0)

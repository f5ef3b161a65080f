import os
import re
from datetime import UTC, datetime, timedelta

import pytest

from support import sitemaps
from support.sitemaps import NOW

pytestmark = pytest.mark.pelican

DEFAULT_URLS = dict.fromkeys(
    ("ARTICLE_URL", "ARTICLE_SAVE_AS", "ARTICLE_LANG_URL", "ARTICLE_LANG_SAVE_AS"), ...
)


@pytest.mark.parametrize("plugins", [..., ["newssitemap"], ["newssitemap", "pelican_newssitemap"]])
def test_it_is_found_by_discovery_and_by_its_short_name_and_runs_once(pelican, plugins):
    pelican.config["PLUGINS"] = plugins
    pelican.articles({"a": "tickers: X"})
    assert (pelican.build().codes, list(pelican.entries())) == (["bad-ticker"], ["a/"])


def test_pelican_sitemap_does_not_list_our_file(pelican):
    pelican.config["PLUGINS"] = ["pelican_newssitemap", "sitemap"]
    pelican.articles({"a": ""})
    pelican.build()
    assert list(pelican.entries()) == ["a/"]
    assert "news-sitemap" not in (pelican.output / "sitemap.xml").read_text()


def test_each_source_has_a_status_and_pages_have_none(pelican):
    pelican.articles({"a": "", "hidden": "status: hidden", "unsaved": "save_as:", "pages/p": ""})
    pelican.write(
        {"content/wip.md": "Title: W\nStatus: draft\n\n.", "content/bad.md": "Title: B\n"}
    )
    pelican.write({"content/pages/untitled.md": "Text.\n"})
    assert pelican.build().codes == []
    assert sitemaps.statuses(pelican.folder / ".cache/newssitemap") == {
        "a.md": "listed",
        "bad.md": "invalid",
        "hidden.md": "draft",
        "unsaved.md": "no-page",
        "wip.md": "draft",
    }


def test_a_skipped_source_is_a_draft_in_the_report(pelican):
    pytest.importorskip("pelican", minversion="4.10")
    pelican.articles({"a": "", "news/later": "status: skip", "pages/p": "status: skip"})
    pelican.build()
    statuses = sitemaps.statuses(pelican.folder / ".cache/newssitemap")
    assert statuses == {"a.md": "listed", "news/later.md": "draft"}


def test_a_header_that_ends_early(pelican):
    rest = {
        "spaced": "Geo locations: Oslo",
        "dotted": "Date.updated: 2026-03-10",
        "list": "Keywords:\n  - a\n  - b",
        "below": "My note: x\nTickers: NYSE:A",
        "opted-out": "My note: x\nNews sitemap: false",
        "draft": "My note: x\nStatus: draft",
        "not-ours": "My note: x\nSummary: y",
        "whole": "Keywords:\n    a\n\tb\n\nTickers: are in the text.",
        "no-blank-line": "The text begins at once.",
    }
    header = "\ufeffTitle: T\nDate: 2026-03-10\n{}\n\nText.\n".format
    pelican.write({f"content/{name}.md": header(rest[name]).replace("\n", "\r\n") for name in rest})
    pelican.articles({"fenced": "Summary: x\n\nnoindex: true"})
    built = pelican.build(strict=True)
    cut = set(re.findall(r"([\w-]+)\.md: .*\[cut-header\]", built.log))
    assert (built.status, cut) == (0, {"spaced", "dotted", "list", "below"})
    assert set(pelican.entries()) == {f"{name}/" for name in rest.keys() - {"opted-out", "draft"}}


def test_a_date_that_pelican_filled_in_from_today_is_not_used(pelican):
    del pelican.environment["NEWS_SITEMAP_NOW"]
    today = datetime.now(UTC)
    month = f"{today:%B %Y}"
    pelican.environment["TZ"] = "UTC"
    pelican.config["FILENAME_METADATA"] = r"(?P<date>\d{4}-\d\d)-.*"
    pelican.articles({"md": f"date: {month}", "day": f"date: {today:%d %B}"})
    pelican.articles({"whole": f"date: {today:%d %B %Y}\nmodified: {month}"})
    pelican.write(
        {
            "content/rst.rst": f"T\n#\n\n:date: {month}\n\nText.\n",
            "content/html.html": f'<head><title>T</title><meta name=date content="{month}"></head>',
            f"content/{today:%Y-%m}-named.md": "Title: T\n\nText.\n",
        }
    )
    assert pelican.build().codes == ["bad-updated", *["guessed-date"] * 5]
    assert list(pelican.entries()) == ["whole/"]


def test_a_story_held_until_its_date_is_the_next_change(pelican):
    pelican.config |= {"WITH_FUTURE_DATES": False, "DRAFT_SAVE_AS": ""}
    pelican.articles({"held": "date: 2090-01-02", "wip": "date: 2090-01-01\nstatus: draft"})
    assert "Next change: 2090-01-02T00:00:00Z, when held.md is due" in pelican.build().log
    assert list(pelican.output.rglob("held*")) == []


def test_a_wrapped_warning_starts_no_line_with_a_ci_command(pelican):
    pelican.environment["COLUMNS"] = "60"
    pelican.articles({"a": f"news_language: {'::error::x ' * 10}"})
    log = pelican.build().log
    assert "error" in log
    assert not re.search(r"(?m)^\s*::", log)


def test_every_reader_and_typogrify(pelican):
    pelican.config["TYPOGRIFY"] = True
    pelican.articles({"md": "title: NASA & friends go far | Tom's News\ntags: x, y"})
    pelican.config["SITENAME"] = "Tom's News"
    rst = (
        "*Big* List<T>\n#############\n\n:date: 2026-03-10\n:tickers:\n    - A:B\n    - C:D\n\nT\n"
    )
    html = (
        '<html><head><title>Q &amp; A</title><meta name="date" content="2026-03-10">'
        '<meta name="keywords" content="one, two"></head><body>Text.</body></html>'
    )
    pelican.write({"content/rst.rst": rst, "content/html.html": html})
    pelican.build()
    found = pelican.entries()
    assert (found["md/"]["title"], found["md/"]["keywords"]) == ("NASA & friends go far", "x, y")
    assert (found["rst/"]["title"], found["rst/"]["stock_tickers"]) == ("Big List<T>", "A:B, C:D")
    assert (found["html/"]["title"], found["html/"]["keywords"]) == ("Q & A", "one, two")


def test_what_was_typed_survives_yaml_headers(pelican):
    pelican.config["PLUGINS"] = ["pelican_newssitemap", "yaml_metadata"]
    pelican.articles({"a": "keywords: [ON, 0700]\ngeo_locations: {country: NO, city: Oslo}"})
    pelican.articles({"b": "title: 3.10\ntags: [NO, 0700]\nlang: no"})
    pelican.build()
    entry = pelican.entries()["b/"]
    assert (entry["title"], entry["keywords"], entry["language"]) == ("3.10", "NO, 0700", "no")
    entry = pelican.entries()["a/"]
    assert (entry["keywords"], entry["geo_locations"]) == ("ON, 0700", "Oslo, NO")


@pytest.mark.parametrize("default", ["fs", (2026, 3, 10), "2026-03-10"])
def test_a_default_date_is_not_a_date(pelican, default):
    pelican.config["DEFAULT_DATE"] = default
    pelican.articles({"a": ""})
    pelican.write({"content/undated.md": "Title: Old\n\nText.\n"})
    for path in pelican.folder.glob("content/*.md"):
        os.utime(path, (0, (NOW - timedelta(hours=20)).timestamp()))
    assert pelican.build().codes == ["guessed-date"]
    assert [(url, "lastmod" in entry) for url, entry in pelican.entries().items()] == [
        ("a/", False)
    ]


def test_a_naive_date_from_another_plugin_is_in_the_sites_zone(pelican):
    plugin = (
        "from datetime import datetime\nfrom pelican import signals\n"
        "def redate(generator):\n    generator.articles[0].date = datetime(2026, 3, 10, 8, 15)\n"
        "def register():\n    signals.article_generator_finalized.connect(redate)\n"
    )
    pelican.write({"plugins/redate.py": plugin})
    pelican.config |= {"TIMEZONE": "Asia/Tokyo", "PLUGIN_PATHS": ["plugins"]}
    pelican.config["PLUGINS"] = ["pelican_newssitemap", "redate"]
    pelican.articles({"a": ""})
    pelican.build()
    assert pelican.entries()["a/"]["publication_date"] == "2026-03-10T08:15:00+09:00"


def test_url_and_save_as(pelican):
    pelican.config["RELATIVE_URLS"] = True
    pelican.articles(
        {
            "encoded": "url: c%20d.html\nsave_as: c d.html",
            "literal": "slug: a%20b",
            "marks": "slug: c#-what?",
            "bare": "url: bare\nsave_as: bare.html",
            "only-file": "save_as: elsewhere.html",
            "only-url": "url: news/only-url/",
        }
    )
    assert pelican.build().codes == ["bad-url"] * 2
    assert set(pelican.entries()) == {"c%20d.html", "a%2520b/", "c%23-what%3F/", "bare"}


def test_of_two_sources_with_one_path_the_one_that_was_written_is_listed(pelican):
    pelican.articles({"a": "url: z/\nsave_as: z/index.html", "z": "", "y": ""})
    pelican.articles({"pages/p": "url: y/\nsave_as: y/index.html"})
    assert pelican.build().codes == ["duplicate-url"] * 2
    assert [entry["title"] for entry in pelican.entries().values()] == ["Story a"]


@pytest.mark.parametrize("layer", ["generator", "reader"])
def test_a_warm_cache_gives_the_new_address(pelican, layer):
    pelican.config |= {"CACHE_CONTENT": True, "LOAD_CONTENT_CACHE": True}
    pelican.config |= {"CONTENT_CACHING_LAYER": layer, "DEFAULT_METADATA": {"Genres": "Blog"}}
    pelican.articles({"a": ""})
    assert "Could not save cache" not in pelican.build().log
    pelican.config["SITEURL"] = "https://moved.example"
    pelican.build()
    assert pelican.entries()["https://moved.example/a/"]["genres"] == "Blog"


def test_static_and_attached_images(pelican):
    pelican.write({"content/images/a.png": "", "content/b.png": "", "content/uncopied.png": ""})
    pelican.articles({"a": "image: {static}/images/a.png", "c": "image: {static}uncopied.png"})
    pelican.write(
        {"content/b.md": "Title: B\nDate: 2026-03-10\nImage: b.png\n\n![b]({attach}b.png)"}
    )
    assert pelican.build().codes == ["missing-image"]
    images = {url: entry.get("image") for url, entry in pelican.entries().items()}
    assert images == {"a/": "images/a.png", "b/": "b/b.png", "c/": None}


def test_a_linked_robots_txt_is_replaced_and_its_source_left_alone(pelican):
    pelican.config |= {"STATIC_CREATE_LINKS": True, "STATIC_CHECK_IF_MODIFIED": True}
    pelican.write({"content/robots.txt": "Allow: /"})
    pelican.articles({"a": ""})
    pelican.build()
    pelican.build()
    assert (pelican.output / "robots.txt").read_text().count("Sitemap:") == 1
    assert (pelican.folder / "content/robots.txt").read_text() == "Allow: /"


def with_subsite(pelican, **overrides):
    pelican.config |= DEFAULT_URLS | {"PLUGINS": ["i18n_subsites", "pelican_newssitemap"]}
    pelican.config["I18N_SUBSITES"] = {"de": {"SITENAME": "Die Zeiten", **overrides}}
    pelican.write({"content/images/a.png": ""})
    pelican.articles({"a": "slug: a\nlang: en", "a-de": "slug: a\nlang: de\nimage: images/a.png"})
    pelican.articles({"any": "tickers: X"})
    return pelican


@pytest.mark.parametrize("untranslated", ["hide", "keep", "remove"])
def test_a_subsite_joins_the_main_sitemap_with_each_source_once(pelican, untranslated):
    with_subsite(pelican).config["I18N_UNTRANSLATED_ARTICLES"] = untranslated
    assert pelican.build().codes == ["bad-ticker"]
    found = pelican.entries()
    assert list(found) == ["a.html", "any.html", "de/a.html"]
    assert (found["de/a.html"]["name"], found["de/a.html"]["image"]) == (
        "Die Zeiten",
        "images/a.png",
    )
    assert found["a.html"]["hreflang"] == {"de": "de/a.html", "en": "a.html"}
    assert not (pelican.output / "de/news-sitemap.xml").exists()


def test_a_subsite_follows_the_site_url_setting(pelican):
    with_subsite(pelican).config["SITEURL"] = ""
    pelican.settings["site_url"] = sitemaps.URL
    pelican.build()
    assert list(pelican.entries()) == ["a.html", "any.html", "de/a.html"]


def test_a_subsite_on_another_host_gets_its_own_sitemap(pelican):
    with_subsite(pelican, SITEURL="https://de.example", OUTPUT_PATH="out-de").build()
    german = sitemaps.entries(pelican.folder / "out-de")
    assert (list(pelican.entries()), list(german)) == (
        ["a.html", "any.html"],
        ["https://de.example/a.html"],
    )
    links = {"de": "https://de.example/a.html", "en": "a.html"}
    assert german["https://de.example/a.html"]["hreflang"] == links


@pytest.mark.parametrize(
    ("url", "save_as", "expected"),
    [
        ("{slug}", "{slug}.html", ["a", "fr/", "own/"]),
        ("{desk}/x/{slug}", "{desk}/x/{slug}/index.html", ["x/a", "fr/", "own/"]),
        ("blog/{slug}/", "{slug}/index.html", ["blog/a/", "fr/", "own/"]),
    ],
)
def test_an_address_is_pelicans_own_however_it_is_tied_to_the_file(pelican, url, save_as, expected):
    pelican.config |= {
        "ARTICLE_URL": url,
        "ARTICLE_SAVE_AS": save_as,
        "DEFAULT_METADATA": {"desk": "."},
    }
    pelican.config |= {"ARTICLE_LANG_URL": "{slug}/", "ARTICLE_LANG_SAVE_AS": "{slug}.html"}
    pelican.articles({"a": "", "fr": "lang: fr", "own": "url: own/\nsave_as: own.html"})
    pelican.build()
    assert sorted(pelican.entries()) == sorted(expected)


def test_another_plugins_article_generator_adds_its_articles_and_repeats_none(pelican):
    plugin = """
from pelican import signals
from pelican.generators import ArticlesGenerator

class Notes(ArticlesGenerator):
    def get_files(self, *args, extensions=None, **kwargs):
        return {"a.md", "notes/n.md"} if extensions is None else set()
    def _update_context(self, items): pass
    def generate_feeds(self, writer): pass
    def generate_pages(self, writer):
        self.articles = [each for each in self.articles if each.slug == "n"]
        self.generate_articles(writer.write_file)

def generators(site): return Notes
def register(): signals.get_generators.connect(generators)
"""
    pelican.write({"plugins/notes.py": plugin})
    pelican.config |= {"PLUGIN_PATHS": ["plugins"], "PLUGINS": ["pelican_newssitemap", "notes"]}
    pelican.config["ARTICLE_EXCLUDES"] = ["notes"]
    pelican.articles({"a": "", "notes/n": ""})
    built = pelican.build()
    assert (built.status, built.codes, list(pelican.entries())) == (0, [], ["a/", "n/"])


def test_a_run_after_one_that_failed_is_no_subsite_and_the_settings_stay_the_users(pelican):
    program = """
import pelican
site = pelican.Pelican(pelican.read_settings("pelicanconf.py"))
names = set(site.settings)
def fail(_): raise KeyError
with pelican.signals.get_writer.connected_to(fail):
    try: site.run()
    except KeyError: assert set(site.settings) == names
site.run()
"""
    pelican.config["I18N_SUBSITES"] = {"en": {}}
    pelican.articles({"a": ""})
    process = pelican.start("-c", program)
    process.communicate(timeout=120)
    assert (process.returncode, list(pelican.entries())) == (0, ["a/"])

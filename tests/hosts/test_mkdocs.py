import os
from datetime import UTC, datetime

import pytest

from support import sitemaps
from support.hosts import MATERIAL

pytestmark = pytest.mark.mkdocs


def with_blog(mkdocs, **options):
    mkdocs.config["theme"] = {"name": MATERIAL, "language": "pt-BR"}
    mkdocs.config["plugins"] = ["meta", {"blog": {"post_url_format": "{file}", **options}}]
    mkdocs.settings["timezone"] = "Europe/Paris"
    mkdocs.write({"content/blog/index.md": "# Blog\n"})
    return mkdocs


def column(mkdocs, element):
    return {url: entry.get(element) for url, entry in mkdocs.entries().items()}


def test_the_headline_is_never_the_navigation_label(mkdocs):
    mkdocs.config |= {"nav": ["index.md", {"Label": "a.md"}], "draft_docs": "wip.md"}
    mkdocs.config["markdown_extensions"] = [{"toc": {"permalink": True}}]
    header = "---\ndate: 2026-03-10\n---\n"
    mkdocs.write({"content/a.md": f"{header}![x](x.png)\n\n# *Big* AT&T\n"})
    mkdocs.write({"content/wip.md": f"{header}# Draft\n"})
    mkdocs.build()
    assert column(mkdocs, "title") == {"a/": "Big AT&T"}


def test_a_header_without_fences(mkdocs):
    header = "Title: T\nDate: 2026-03-10\nDraft: false\nKeywords: a b\nKeywords: c\n    - d\n"
    mkdocs.write({"content/a.md": f"{header}\nText.\n"})
    mkdocs.build()
    assert column(mkdocs, "keywords") == {"a/": "a b, c, d"}


def test_a_header_that_mkdocs_drops_is_reported_if_it_may_be_news(mkdocs):
    sources = {
        "colon": "---\ntitle: Breaking: x\ndate: 2026-03-10\n---\n",
        "impossible": "---\ndate: 2026-02-30\n---\n",
        "blank-line": "\n---\ndate: 2026-03-10\n---\n",
        "unclosed": "---\ndate: 2026-03-10\n\n",
        "old": "---\ntitle: Plans: 2030\ndate: 2019-01-01\n---\n",
        "undated": "---\ntitle: How: to\n---\n",
        "draft": "---\ntitle: a: b\ndate: 2026-03-10\ndraft: true\n---\n",
        "rule": "---\ntitle: T\ndate: 2026-03-10\n---\n---\ndate: 2026-03-10\n\n",
    }
    mkdocs.write({f"content/{name}.md": f"{text}Text.\n" for name, text in sources.items()})
    lines = [line for line in mkdocs.build().log.splitlines() if "[bad-front-matter]" in line]
    reported = {name for name in sources for line in lines if f" {name}.md:" in line}
    assert reported == {"colon", "impossible", "blank-line", "unclosed"}
    assert any("colon.md" in line and "Replace line 2" in line for line in lines)
    assert list(mkdocs.entries()) == ["rule/"]


def test_the_blog_with_inherited_front_matter(mkdocs):
    with_blog(mkdocs, pagination_per_page=1)
    mkdocs.write({"content/blog/.meta.yml": "date: 2026-03-09 08:00:00\nkeywords: [NO]\n"})
    mkdocs.write({"content/blog/posts/inherits.md": "---\ntitle: T\n---\n"})
    mkdocs.write({"content/blog/posts/img/a.png": ""})
    own = "date: 2026-03-10 09:30:00\ncategories: [A]\nkeywords: [OFF]\nimage: img/a.png"
    mkdocs.articles({"blog/posts/own": own, "blog/posts/wip": f"{own}\ndraft: true"})
    assert mkdocs.build().codes == []
    assert column(mkdocs, "publication_date") == {
        "blog/own/": "2026-03-10T09:30:00+01:00",
        "blog/inherits/": "2026-03-09T08:00:00+01:00",
    }
    entry = mkdocs.entries()["blog/own/"]
    assert entry["keywords"] == "NO, OFF"
    assert entry["image"] == "blog/img/a.png"
    assert entry["language"] == "pt"


def test_the_blog_does_not_turn_local_dates_into_utc(mkdocs):
    with_blog(mkdocs).articles(
        {
            "blog/posts/local": "date:\n  created: 2026-03-10 09:30:00\n"
            "  updated: 2026-03-10 10:00:00",
            "blog/posts/utc": "date: {created: 2026-03-10 09:30:00Z}",
            "blog/posts/day": "date: {created: 2026-03-10}",
            "blog/posts/gone": "date: {created: 2026-03-08 12:30:00}",
        }
    )
    mkdocs.build()
    assert column(mkdocs, "publication_date") == {
        "blog/utc/": "2026-03-10T09:30:00Z",
        "blog/local/": "2026-03-10T09:30:00+01:00",
        "blog/day/": "2026-03-10",
    }
    assert column(mkdocs, "lastmod")["blog/local/"] == "2026-03-10T10:00:00+01:00"


def test_of_two_posts_with_one_url_the_one_that_was_written_is_listed(mkdocs):
    with_blog(mkdocs, post_url_format="{slug}")
    mkdocs.articles({"blog/posts/one": "slug: same", "blog/posts/two": "slug: same"})
    assert mkdocs.build().codes == ["duplicate-url"]
    title = column(mkdocs, "title")["blog/same/"]
    assert f"<title>{title}" in (mkdocs.output / "blog/same/index.html").read_text()


@pytest.mark.skipif(MATERIAL != "materialx", reason="only MaterialX invents dates")
def test_a_date_that_materialx_invented_is_not_used(mkdocs):
    now = datetime.now(UTC).replace(microsecond=0).isoformat()
    with_blog(mkdocs).write({"content/blog/posts/undated.md": "# Undated\n"})
    mkdocs.articles({"blog/posts/dated": f"date: {now}"})
    del mkdocs.environment["NEWS_SITEMAP_NOW"]
    assert mkdocs.build().codes == ["guessed-date"]
    assert list(mkdocs.entries()) == ["blog/dated/"]


@pytest.mark.parametrize(
    ("structure", "english", "french"), [("suffix", "{}", "{}.fr"), ("folder", "en/{}", "fr/{}")]
)
def test_static_i18n_lists_translations_and_not_copies(mkdocs, structure, english, french):
    languages = [
        {"locale": "en", "name": "English", "default": True},
        {"locale": "fr", "name": "Français", "site_name": "Le Temps"},
    ]
    mkdocs.config["plugins"] = [{"i18n": {"docs_structure": structure, "languages": languages}}]
    mkdocs.articles({english.format("a"): "", french.format("a"): "", french.format("b"): ""})
    mkdocs.articles({english.format("only"): "tickers: X"})
    built = mkdocs.build()
    assert built.codes == ["bad-ticker"]
    assert built.log.count("News sitemap") == 1
    assert column(mkdocs, "name") == {
        "a/": "The Times",
        "fr/a/": "Le Temps",
        "fr/b/": "Le Temps",
        "only/": "The Times",
    }
    assert column(mkdocs, "hreflang")["fr/a/"] == {"en": "a/", "fr": "fr/a/"}


def test_redirects_are_not_articles(mkdocs):
    mkdocs.config["theme"] = {"name": MATERIAL}
    mkdocs.config["plugins"] = [{"redirects": {"redirect_maps": {"old.md": "new.md"}}}]
    mkdocs.articles({"old": "", "new": "", "moved": "template: redirect.html\nlocation: /new/"})
    assert mkdocs.build().codes == []
    assert list(mkdocs.entries()) == ["new/"]


def test_mikes_address(mkdocs):
    mkdocs.config["plugins"] = ["mike"]
    mkdocs.environment["MIKE_DOCS_VERSION"] = "2.0"
    mkdocs.articles({"a": ""})
    built = mkdocs.build()
    assert built.codes == []
    assert list(mkdocs.entries()) == ["2.0/a/"]
    assert "Submit: https://news.example/2.0/news-sitemap.xml" in built.log


def test_two_instances_keep_their_own_files_and_robots_lines(mkdocs):
    mkdocs.settings["include"] = "en/"
    second = {"filename": "news-sitemap-fr.xml", "include": "fr/", "language": "fr"}
    mkdocs.config["plugins"] = [{"newssitemap": second}]
    mkdocs.articles({"en/a": "", "fr/a": ""})
    mkdocs.write({"content/robots.txt": ""})
    assert mkdocs.build(strict=True).status == 0
    assert list(mkdocs.entries()) == ["en/a/"]
    assert mkdocs.entries("news-sitemap-fr.xml")["fr/a/"]["language"] == "fr"
    assert (mkdocs.output / "robots.txt").read_text().count("Sitemap:") == 2
    assert len(list(mkdocs.folder.glob(".cache/newssitemap/*.json"))) == 2


def test_a_dirty_build_keeps_the_earlier_sitemap_and_says_so(mkdocs):
    mkdocs.articles({"a": "", "b": ""})
    mkdocs.build()
    os.utime(mkdocs.output / "a/index.html", (0, 0))
    assert "sitemap was kept" in mkdocs.build("--dirty").log
    assert list(mkdocs.entries()) == ["a/", "b/"]


def test_loc_equals_the_canonical_link(mkdocs):
    mkdocs.config |= {"use_directory_urls": False, "site_url": "https://news.example/desk"}
    mkdocs.config["theme"] = {"name": "readthedocs", "locale": "zh_TW"}
    mkdocs.articles({"q&a (live)": ""})
    mkdocs.build()
    assert column(mkdocs, "language") == {"desk/q%26a%20%28live%29.html": "zh-tw"}
    assert "/desk/q%26a%20%28live%29.html" in (mkdocs.output / "q&a (live).html").read_text()


def test_with_no_title_or_heading_the_headline_is_the_one_shown(mkdocs):
    mkdocs.config["nav"] = ["index.md", {"Ferry lines merge": "a.md"}]
    mkdocs.write({"content/a.md": "---\ndate: 2026-03-10\n---\nText.\n\n## Background\n"})
    mkdocs.build()
    assert column(mkdocs, "title") == {"a/": "Ferry lines merge"}


def test_an_encrypted_page_is_opted_out(mkdocs):
    mkdocs.config["plugins"] = [{"encryptcontent": {"password_inventory": {"staff": "s3cret"}}}]
    mkdocs.articles({"a": "", "locked": "password: s3cret", "level": "level: staff"})
    mkdocs.build()
    statuses = sitemaps.statuses(mkdocs.folder / ".cache/newssitemap")
    assert statuses["locked.md"] == "opted-out"
    assert statuses["level.md"] == "opted-out"
    assert list(mkdocs.entries()) == ["a/"]


def test_a_custom_translation_of_the_theme_gives_the_language(mkdocs):
    mkdocs.config["theme"] = {"name": MATERIAL, "language": "custom", "custom_dir": "theme"}
    macro = '{% macro t(key) %}{{ {"language": "ga"}[key] }}{% endmacro %}'
    mkdocs.write({"theme/partials/languages/custom.html": macro})
    mkdocs.articles({"a": ""})
    assert mkdocs.build().codes == []
    assert column(mkdocs, "language") == {"a/": "ga"}


def test_a_renamed_sitemap_leaves_one_report(mkdocs):
    mkdocs.build()
    mkdocs.settings["filename"] = "google.xml"
    mkdocs.build()
    reports = (mkdocs.folder / ".cache/newssitemap").glob("*.json")
    assert [path.name for path in reports] == ["google.xml.report.json"]

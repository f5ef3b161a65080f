"""NewsArticle in real builds, beside the plugins that also rewrite pages."""

import gzip
import os

import pytest

from support.hosts import MATERIAL, PelicanProject
from support.pages import articles_in, png
from support.sitemaps import OLD, URL


def build(host, *flags):
    host.settings["structured_data"] = True
    built = host.build(*flags)
    assert built.status == 0, built.log
    assert built.codes == [], built.log
    pages = {path.relative_to(host.output).as_posix(): path for path in host.output.rglob("*.html")}
    found = {name.removesuffix("index.html"): articles_in(path) for name, path in pages.items()}
    assert max(map(len, found.values())) == 1
    return {name: articles[0] for name, articles in found.items() if articles}


def test_a_minified_page_agrees_with_its_entry_and_passes_our_check(host, run):
    if isinstance(host, PelicanProject):
        pytest.importorskip("pelican.plugins.minify")
        host.config["PLUGINS"] = ["minify", "pelican_newssitemap"]
    else:
        host.config["plugins"] = [{"minify": {"minify_html": True}}]
    header = "title: Q&A on <10\nmodified: 2026-03-10T10:00:00Z\nimage: images/a.png\ntags: x, y"
    host.articles({"a": header, "old": f"date: {OLD}", "wip": "status: draft\ndraft: true"})
    host.write({"content/images/a.png": png(1200, 675)})
    found, entry = build(host), host.entries()["a/"]
    assert "\n  " not in (host.output / "a/index.html").read_text().partition("<title")[0]
    assert sorted(found) == ["a/", "old/"]
    properties = ("headline", "datePublished", "dateModified", "image", "keywords")
    assert [found["a/"][name] for name in properties] == [
        entry["title"],
        entry["publication_date"],
        entry["lastmod"],
        [URL + entry["image"]],
        entry["keywords"].split(", "),
    ]
    assert run(f"check {host.output} --markup --strict --format json").codes == []


@pytest.mark.pelican
def test_pelican_seos_article_is_left_alone(pelican):
    pelican.config |= {"PLUGINS": ["pelican_newssitemap", "seo"], "SEO_ENHANCER": True}
    pelican.config["SEO_REPORT"] = False
    pelican.articles({"a": ""})
    assert build(pelican)["a/"]["@type"] == "Article"
    assert "To get ours, set SEO_ENHANCER = False." in pelican.build().log
    pelican.config["SEO_ENHANCER"] = False
    assert build(pelican)["a/"]["@type"] == "NewsArticle"


@pytest.mark.pelican
@pytest.mark.parametrize("order", [1, -1], ids=["after us", "before us"])
def test_a_plugins_compressed_copy_is_marked_too(pelican, order):
    plugin = (
        "import gzip, pathlib, pelican\n"
        "def pack(site):\n"
        "    page = pathlib.Path(site.output_path, 'a/index.html')\n"
        "    page.with_suffix('.html.gz').write_bytes(gzip.compress(page.read_bytes()))\n"
        "def register():\n    pelican.signals.finalized.connect(pack)\n"
    )
    pelican.write({"plugins/pack.py": plugin})
    plugins = ["pelican_newssitemap", "pack"][::order]
    pelican.config |= {"PLUGIN_PATHS": ["plugins"], "PLUGINS": plugins}
    pelican.articles({"a": ""})
    build(pelican)
    assert b"NewsArticle" in gzip.decompress((pelican.output / "a/index.html.gz").read_bytes())


@pytest.mark.pelican
@pytest.mark.parametrize("author_pages", [True, False])
def test_pelicans_authors_and_categories(pelican, author_pages):
    pelican.config |= {"RELATIVE_URLS": True} | ({} if author_pages else {"AUTHOR_SAVE_AS": ""})
    pelican.articles(
        {"two": "authors: City desk, Night desk", "world/folder": "author: Desk, City"}
    )
    pelican.articles({"world/typed": "category: world", "arts": "category: Arts, Culture"})
    found = build(pelican)
    assert [(each["name"], each.get("url")) for each in found["two/"]["author"]] == [
        ("City desk", f"{URL}author/city-desk.html" if author_pages else None),
        ("Night desk", f"{URL}author/night-desk.html" if author_pages else None),
    ]
    assert [each["name"] for each in found["folder/"]["author"]] == ["Desk, City"]
    sections = {name: article.get("articleSection") for name, article in found.items()}
    assert sections == {
        "two/": None,
        "folder/": None,
        "typed/": ["world"],
        "arts/": ["Arts, Culture"],
    }


@pytest.mark.pelican
def test_a_subsites_page_has_its_own_publisher(pelican):
    pelican.config["PLUGINS"] = ["i18n_subsites", "pelican_newssitemap"]
    pelican.config["I18N_SUBSITES"] = {"de": {"SITENAME": "Die Zeiten"}}
    pelican.articles({"a": "lang: de"})
    article = build(pelican)["de/a/"]
    assert article["publisher"] == {
        "@type": "Organization",
        "name": "Die Zeiten",
        "url": f"{URL}de/",
    }
    assert article["author"][0]["url"] == f"{URL}de/author/desk.html"


@pytest.mark.mkdocs
@pytest.mark.parametrize("shown", [True, False])
def test_materials_authors_are_names_and_never_ids(mkdocs, shown):
    blog = {"post_url_format": "{file}", "authors": shown, "authors_profiles": shown}
    mkdocs.config |= {"theme": {"name": MATERIAL}, "plugins": [{"blog": blog}]}
    authors = "authors:\n  city: {name: City desk, description: Desk, avatar: c.png}\n"
    mkdocs.write({"content/blog/.authors.yml": authors})
    mkdocs.articles({"blog/posts/a": "authors: [city]\ncategories: [Transport]"})
    found = build(mkdocs)
    city = [{"@type": "Person", "name": "City desk", "url": f"{URL}blog/author/city/"}]
    assert list(found) == ["blog/a/"]
    assert found["blog/a/"].get("author") == (city if shown else None)
    assert found["blog/a/"]["articleSection"] == ["Transport"]


@pytest.mark.mkdocs
def test_an_encrypted_page_gets_none(mkdocs):
    mkdocs.config["plugins"] = ["encryptcontent"]
    mkdocs.articles({"a": "", "locked": f"password: a long secret 4 the desk!\ndate: {OLD}"})
    assert list(build(mkdocs)) == ["a/"]


@pytest.mark.mkdocs
def test_a_dirty_build_marks_what_it_rebuilt_and_leaves_the_rest(mkdocs):
    mkdocs.articles({"a": "", "b": ""})
    build(mkdocs)
    mkdocs.articles({"a": "title: Corrected"})
    os.utime(mkdocs.output / "a/index.html", (0, 0))
    headlines = {name: each["headline"] for name, each in build(mkdocs, "--dirty").items()}
    assert headlines == {"a/": "Corrected", "b/": "Story b"}

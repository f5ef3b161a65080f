"""`newssitemap build FOLDER`, on pages as generators write them."""

import html
import json
import os
import subprocess
import sys

import pytest

from support import sitemaps
from support.pages import articles_in, script
from support.processes import COMMAND, on_a_terminal
from support.sitemaps import FRESH, NOW, URL

HOME = f'<html lang=en><title>The Times</title><link rel=canonical href="{URL}">'


def meta(name, content):
    text = content if isinstance(content, str) else json.dumps(content)
    return f'<meta name="{name}" content="{html.escape(text)}">'


DATED = f"<title>Shown</title>{meta('article:published_time', FRESH)}"
POST = (
    '<div class="md-content md-content--post"><time datetime="{}"></time><article><h1>Heading</h1>'
)


@pytest.fixture
def build(run, tmp_path):
    def build(pages, flags=""):
        sitemaps.write(tmp_path / "out", {"index.html": HOME, **pages})
        result = run(f"build out {flags} --format json")
        if result.exit_code != 2:
            result.entries = sitemaps.entries(tmp_path / "out")
            result.statuses = sitemaps.statuses(tmp_path / ".cache/newssitemap")
        return result

    return build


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


def teaser(name, **more):
    return {"@type": "BlogPosting", "headline": name, "datePublished": FRESH, **more}


@pytest.mark.parametrize(
    ("page", "status"),
    [
        (f'<meta property=og:type content=article><time datetime="{FRESH}">', "undated"),
        (f"<meta itemprop=datePublished content={FRESH}>", "undated"),
        (script({"@type": "Blog", "blogPost": [teaser("a")]}), "undated"),
        (script([teaser("a"), teaser("b")]), "undated"),
        (script(teaser("a", url=f"{URL}other/")), "undated"),
        (
            script([teaser("b", url="/b"), teaser("a", mainEntityOfPage={"@id": f"{URL}a#x"})]),
            "listed",
        ),
        (meta("article:published_time", "0001-01-01T00:00:00+00:00"), "undated"),
        (meta("news_date", FRESH) + '<article class="md-post md-post--excerpt">', "undated"),
        (f"<p><code>md-content--post</code><time datetime={FRESH}>", "undated"),
        (DATED + '<div id="mkdocs-encrypted-content">', "opted-out"),
        (DATED + meta("news_sitemap", "False"), "opted-out"),
        (DATED + meta("news_draft", "true"), "draft"),
        (DATED + '<meta http-equiv=refresh content="0;url=/b/">', "redirect"),
    ],
    ids=lambda value: value[-40:],
)
def test_only_a_page_that_states_its_own_date_is_a_story(build, page, status):
    assert build({"a.html": page}).statuses["a.html"] == status


def test_the_url_is_the_pages_own_where_that_names_its_file(build):
    pages = {
        "bare.html": f'{DATED}<link rel=canonical href="{URL}bare">',
        "q&a/index.html": DATED + meta("og:url", f"{URL}q%26a/index.html"),
        "é #.html": DATED + meta("og:url", f"{URL}elsewhere/"),
    }
    assert set(build(pages).entries) == {"bare", "q%26a/index.html", "%C3%A9%20%23.html"}


def test_the_address_of_a_site_whose_home_page_only_redirects(build):
    home = f'<link rel=canonical href="{URL}x/en/"><meta http-equiv=refresh content="0;url=en/">'
    page = (
        f'<html lang=en>{DATED}<link rel=canonical href="{URL}x/en/a/">{meta("og:site_name", "T")}'
    )
    assert list(build({"index.html": home, "en/a/index.html": page}).entries) == ["x/en/a/"]


def test_pages_built_for_a_preview_get_the_address_that_is_given(build):
    home = HOME.replace(URL, "http://localhost:1313/")
    page = (
        script(teaser("a", image="/a.png")) + '<link rel=canonical href="http://localhost:1313/a">'
    )
    found = build({"index.html": home, "a.html": page}, f"--site-url {URL}").entries
    assert found["a"]["image"] == "a.png"


@pytest.mark.parametrize(
    ("page", "name"),
    [
        (meta("og:site_name", "Graph") + script(teaser("a", publisher="Linked")), "Graph"),
        (script(teaser("a", publisher={"name": "Linked"})), "Linked"),
        (f"<title>A - B — After &amp; on</title>{DATED}<h1>A - B</h1>", "After & on"),
        (f"<title>A | The Times</title>{DATED}", "The Times"),
        (DATED, "Home | The Times"),
    ],
    ids=range(5),
)
def test_the_sites_name(build, page, name):
    home = HOME.replace("<title>", "<title>Home | ")
    assert build({"index.html": home, "a.html": page}).entries["a.html"]["name"] == name


def test_each_language_has_its_name_and_translations_are_linked(build):
    def page(language, name, *links):
        alternates = (f'<link rel=alternate hreflang=xx href="{URL}{link}">' for link in links)
        return f"<html lang={language}>{DATED}{meta('og:site_name', name)}{''.join(alternates)}"

    found = build(
        {
            "a/index.html": page("en", "Times", "fr/a"),
            "fr/a.html": page("fr", "Temps", "a/", "fr/a.html"),
            "b.html": page("en", "Times", "", "fr/"),
            "fr/c.html": page("fr", "Temps", "", "fr/"),
        }
    ).entries
    assert [(url, each["name"], each.get("hreflang")) for url, each in found.items()] == [
        ("a/", "Times", {"en": "a/", "fr": "fr/a.html"}),
        ("b.html", "Times", None),
        ("fr/a.html", "Temps", {"en": "a/", "fr": "fr/a.html"}),
        ("fr/c.html", "Temps", None),
    ]


def test_a_date_that_is_the_files_own_time_is_doubted(build, run, tmp_path):
    assert build({"a.html": DATED}).codes == []
    os.utime(tmp_path / "out/a.html", (0, NOW.timestamp() - 3 * 3600 + 100))
    result = build({})
    assert (result.codes, list(result.entries)) == (["doubtful-date"], ["a.html"])


def test_our_own_markup_is_never_taken_for_the_pages(build, tmp_path):
    (tmp_path / "newssitemap.toml").write_bytes(b"\xef\xbb\xbfstructured_data = true\r\n")
    build({"a.html": DATED})
    page = tmp_path / "out/a.html"
    assert articles_in(page)[0]["headline"] == "Shown"
    result = build({"a.html": page.read_text().replace("article:published_time", "x")})
    assert (result.statuses["a.html"], articles_in(page)) == ("undated", [])
    assert "article:published_time" in result.json["findings"][0]["fix"]


def test_a_bad_page_or_link_costs_that_page_alone(build, tmp_path):
    out = tmp_path / "out"
    sitemaps.write(
        tmp_path, {"secret/a.html": DATED, "out/huge.html": DATED, "out/.git/a.html": DATED}
    )
    os.truncate(out / "huge.html", 20 * 2**20 + 1)
    os.mkfifo(out / "pipe.html")
    links = {
        "loop.html": "loop.html",
        "away.html": "../secret/a.html",
        "away": "../secret",
        "up": ".",
    }
    for name, target in links.items():
        (out / name).symlink_to(target)
    result = build(
        {"a.html": DATED, "empty.html": "", "binary.html": bytes(range(256))}, "--strict"
    )
    invalid = {source for source, status in result.statuses.items() if status == "invalid"}
    assert invalid == {"huge.html", "pipe.html", "loop.html", "away.html", "away"}
    assert (result.exit_code, list(result.entries)) == (0, ["a.html"])
    assert result.codes == ["unreadable-page"] * 5


@pytest.mark.parametrize(
    ("line", "files", "said"),
    [
        ("nowhere", {}, "nowhere"),
        ("out/a.html", {}, "Not a directory"),
        ("out --config gone.toml", {}, "gone.toml"),
        ("out", {"newssitemap.toml": "language = en"}, "newssitemap.toml is not valid TOML"),
        ("out", {"newssitemap.toml": "a = 1".encode("utf-16")}, "not in UTF-8"),
        ("out", {"newssitemap.toml": "urls_per_file = 0"}, "[bad-setting]"),
        ("out", {"newssitemap.toml": "site_url = 'news.example'"}, "[bad-site-url]"),
        ("out", {"out/index.html": ""}, "--site-url"),
        (f"out --site-url {URL}", {"out/index.html": ""}, "--publication-name"),
    ],
)
def test_what_stops_it_is_named_and_the_earlier_sitemap_stays(
    build, run, tmp_path, line, files, said
):
    build({"a.html": DATED})
    before = (tmp_path / "out/news-sitemap.xml").read_bytes()
    sitemaps.write(tmp_path, {"out/b.html": DATED, **files})
    result = run(f"build {line}")
    assert (result.exit_code, said in result.output) == (2, True)
    assert (tmp_path / "out/news-sitemap.xml").read_bytes() == before


def test_a_flag_beats_the_file_and_strict_fails_on_a_warning(build, tmp_path):
    (tmp_path / "n.toml").write_text('publication_name = "File"\nexclude = "b/"')
    pages = {"a.html": DATED, "b/index.html": DATED, "c.html": meta("news_date", "soon")}
    result = build(pages, "--config n.toml --publication-name Flag")
    assert (result.exit_code, [each["name"] for each in result.entries.values()]) == (0, ["Flag"])
    assert build({}, "--strict").exit_code == 1


def test_a_progress_bar_on_a_terminal(build):
    build({"a.html": DATED})
    assert "Reading pages" in on_a_terminal("build", "out")


def test_it_needs_neither_generator(build):
    build({"a.html": DATED})
    code = f"import sys; sys.modules.update(pelican=None, mkdocs=None); {COMMAND[-1]}"
    assert "Submit:" in subprocess.check_output(
        [sys.executable, "-c", code, "build", "out"], text=True
    )

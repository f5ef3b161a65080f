"""What `newssitemap build` works out about a site: addresses, names and languages."""

import pytest

from support.pages import DATED, HOME, meta, script, teaser
from support.sitemaps import URL
from support.tables import cases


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
    found = build({"index.html": home, "a.html": page, "a.png": ""}, f"--site-url {URL}").entries
    assert found["a"]["image"] == "a.png"


@cases(
    ("page", "name"),
    {
        "Open Graph's first": (
            meta("og:site_name", "Graph") + script(teaser("a", publisher="Linked")),
            "Graph",
        ),
        "an address is no name": (DATED + meta("og:site_name", URL), "The Times"),
        "nor is it as the publisher": (script(teaser("a", publisher={"name": URL})), "The Times"),
        "a bare domain may be one": (DATED + meta("og:site_name", "Times.org"), "Times.org"),
        "the publisher": (script(teaser("a", publisher={"name": "Linked"})), "Linked"),
        "what follows the headline": (
            f"<title>A - B — After &amp; on</title>{DATED}<h1>A - B</h1>",
            "After & on",
        ),
        "what titles share": (f"<title>A | The Times</title>{DATED}", "The Times"),
        "the home page's title": (DATED, "The Times"),
    },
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


def test_the_home_pages_language_beats_the_other_pages(build):
    pages = {"a.html": DATED, "b.html": "<html lang=de>", "c.html": "<html lang=de>"}
    assert build(pages).entries["a.html"]["language"] == "en"


def test_the_address_is_the_one_that_most_pages_give(build):
    pages = {
        name: f'<link rel=canonical href="{URL}{name}">{DATED}' for name in ("a.html", "b.html")
    }
    assert list(build(pages | {"index.html": HOME.replace("news.", "old.")}).entries) == list(pages)


@cases(
    ("cname", "flags", "codes"),
    {
        "the same host": ("\ufeffNews.example\r\n", "", []),
        "another host": ("www.times.example\n", "", ["other-address"]),
        "another than the user gave": (
            "www.times.example\n",
            f"--site-url {URL}",
            ["other-address"],
        ),
    },
)
def test_the_file_cname(build, cname, flags, codes):
    assert build({"a.html": DATED, "CNAME": cname}, flags).codes == codes


def test_no_stray_title_and_no_tag_page_names_the_publication(build):
    pages = {f"tags/{n}.html": f"<title>T{n} - Tag - Other</title><h1>T{n}</h1>" for n in range(5)}
    pages |= {f"{n}.html": f"<title>S{n}</title><h1>S{n}</h1>{DATED}" for n in range(2)}
    pages["op.html"] = f"<title>Op - Done with drama</title><h1>Op</h1>{DATED}"
    assert {each["name"] for each in build(pages).entries.values()} == {"The Times"}


@pytest.mark.parametrize("link", ["/a.html", "https://wire.example/other", "https://a"])
def test_a_link_that_does_not_name_its_file_in_full_gives_no_address(build, link):
    page = f'<html lang=en>{DATED}<link rel=canonical href="{link}">'
    result = build({"index.html": "", "a.html": page}, "--publication-name Times")
    assert result.exit_code == 2
    assert "no-site-url" in result.output


def test_pages_with_no_address_of_their_own_use_the_one_that_is_given(build):
    page = script(teaser("a", image="/a.png"))
    home = "<html lang=en><title>The Times</title>"
    found = build({"index.html": home, "a.html": page, "a.png": ""}, f"--site-url {URL}").entries
    assert found["a.html"]["image"] == "a.png"


def test_with_no_home_page_it_asks_for_the_name(run, tmp_path):
    (tmp_path / "a.html").write_text(f"<html lang=en>{DATED}")
    result = run(f"build . --site-url {URL}")
    assert result.exit_code == 2
    assert "--publication-name" in result.output


def test_sitemap_xml_gives_the_address_where_nothing_else_does(build):
    pages = {"index.html": "<html lang=en><title>Times</title>", "a/index.html": DATED}
    plain = f"<urlset><url><loc>{URL}paper/a/</loc></url></urlset>"
    assert list(build(pages | {"sitemap.xml": plain}).entries) == ["paper/a/"]

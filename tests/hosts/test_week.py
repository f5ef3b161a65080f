"""A newsroom's week on the real hosts, by the manual's recipes."""

import re

import pytest

from support import manual
from support.hosts import MATERIAL, PelicanProject
from support.pages import articles_in, png
from support.sitemaps import URL

RECIPES = "docs/recipes.md"


def test_a_retraction_and_an_agency_reach_the_page(host):
    (retraction,) = manual.blocks("yaml", RECIPES, "A retraction")
    (agency,) = manual.blocks("yaml", RECIPES, "A news agency as author")
    host.articles({"pulled": retraction, "wire": agency})
    host.settings |= {"structured_data": True}
    assert host.build(strict=True).status == 0
    assert (
        '<meta name="robots" content="noindex"' in (host.output / "pulled/index.html").read_text()
    )
    (author,) = articles_in(host.output / "wire/index.html")[0]["author"]
    assert author == {"@type": "Organization", "name": "Harbour Wire"}


def test_wire_copy_names_its_original_as_canonical(host):
    if not isinstance(host, PelicanProject):
        host.config["theme"] = MATERIAL  # which prints a canonical link of its own
    host.articles({"copy": manual.blocks("yaml", RECIPES, "Wire copy")[0], "own": ""})
    assert host.build(strict=True).status == 0
    assert list(host.entries()) == ["own/"]
    pages = "".join((host.output / name / "index.html").read_text() for name in ("copy", "own"))
    links = re.findall('rel="canonical" href="(.*?)"', pages)
    assert [link for link in links if link != f"{URL}own/"] == [
        "https://wire.example/ferries-merge"
    ]


def test_a_photo_in_the_text_is_the_image_under_a_sub_path(host):
    is_pelican = isinstance(host, PelicanProject)
    link = "{static}/images/pier.png" if is_pelican else "images/pier.png"
    page = f"---\ntitle: A\ndate: 2026-03-10\n---\n\n![The pier]({link})\n"
    host.write({"content/images/pier.png": png(1200, 675), "content/a.md": page})
    address = f"{URL}paper"
    host.config |= (
        {"SITEURL": address, "RELATIVE_URLS": True} if is_pelican else {"site_url": address}
    )
    host.build()
    assert host.entries()["paper/a/"]["image"] == "paper/images/pier.png"


@pytest.mark.pelican
def test_the_settings_for_cloudflare_pages(pelican, run):
    pelican.config["ARTICLE_SAVE_AS"] = ...
    exec(
        manual.blocks("python", "docs/keeping-fresh.md", "Cloudflare Pages")[0], {}, pelican.config
    )
    pelican.write({"content/404.html": "<title>Not found</title>"})
    pelican.articles({"a": ""})
    assert pelican.build(strict=True).status == 0
    assert list(pelican.entries()) == ["a"]
    assert (pelican.output / "404.html").exists()
    assert run("check pelican/out --pages --strict").exit_code == 0


@pytest.mark.pelican
def test_the_time_that_the_myst_reader_cuts_off_is_kept(pelican):
    pytest.importorskip("pelican.plugins.myst_reader")
    pelican.config["PLUGINS"] = ["myst_reader", "pelican_newssitemap"]
    timed = "date: 2026-03-09T14:30:00Z # filed\nmodified: 2026-03-10 08:00:00"
    pelican.articles({"a": timed, "b": "date: 2026-03-09"})
    assert pelican.build().status == 0
    assert [
        (each["publication_date"], each.get("lastmod")) for each in pelican.entries().values()
    ] == [
        ("2026-03-09T14:30:00Z", "2026-03-10T08:00:00Z"),
        ("2026-03-09", None),
    ]


@pytest.mark.mkdocs
def test_a_title_with_a_macro_is_written_as_the_page_shows_it(mkdocs):
    header = '---\ntitle: "{{ company }} hires"\ndate: 2026-03-10\n---\n'
    texts = {"a": "Text.", "b": "# {{ company }} hires", "c": "# Another heading"}
    mkdocs.write({f"content/{name}.md": header + text for name, text in texts.items()})
    nav = ["index.md", "a.md", {"Label": "b.md"}, "c.md"]
    mkdocs.config |= {"plugins": ["macros"], "extra": {"company": "Ferry & Co"}, "nav": nav}
    mkdocs.build()
    assert [each["title"] for each in mkdocs.entries().values()] == ["Ferry & Co hires"] * 3

"""A newsroom's week on the real hosts, by the manual's recipes."""

import re
from datetime import UTC, datetime, timedelta
from importlib.resources import files
from zoneinfo import ZoneInfo

import pytest
import yaml

from support import manual
from support.hosts import MATERIAL, PelicanProject
from support.pages import articles_in, png
from support.sitemaps import URL

RECIPES = "docs/recipes.md"
SECRET = "Takeover"
# The hosts hold a story back by the real clock.
SOON = datetime.now(UTC).replace(microsecond=0) + timedelta(hours=2)


def with_embargo(host):
    del host.environment["NEWS_SITEMAP_NOW"]
    if isinstance(host, PelicanProject):
        exec(manual.blocks("python", RECIPES, "An embargo")[0], {}, host.config)
        host.config["THEME"] = "notmyidea"
        return ""
    blog, ours = yaml.safe_load(manual.blocks("yaml", RECIPES, "An embargo")[1])["plugins"]
    host.settings = ours["newssitemap"]
    host.config |= {"theme": {"name": MATERIAL}, "plugins": ["search", blog]}
    return "blog/posts/"


def leaks(host):
    built = (path for path in host.output.rglob("*") if path.is_file())
    return [path.name for path in built if SECRET.lower().encode() in path.read_bytes().lower()]


def test_a_held_story_is_in_no_built_file(host):
    folder = with_embargo(host)
    held = f"title: {SECRET}\ndate: {SOON.isoformat()}\nslug: {SECRET.lower()}\ntags: {SECRET}"
    held = held if isinstance(host, PelicanProject) else held.rpartition("\n")[0]
    host.articles({f"{folder}deal": held, f"{folder}deal-es": f"{held}\nlang: es"})
    host.articles({f"{folder}out": f"date: {(SOON - timedelta(hours=3)).isoformat()}"})
    built = host.build(strict=True)
    assert (built.status, len(host.entries()), leaks(host)) == (0, 1, [])
    assert f"Next change: {SOON:%Y-%m-%dT%H:%M:%SZ}" in built.log


@pytest.mark.pelican
@pytest.mark.parametrize("forgotten", ["WITH_FUTURE_DATES", "DRAFT_SAVE_AS", "DRAFT_LANG_SAVE_AS"])
def test_a_leak_in_pelican_stops_a_strict_build_and_names_the_setting(pelican, forgotten):
    with_embargo(pelican)
    del pelican.config[forgotten]
    held = f"title: {SECRET}\ndate: {SOON.isoformat()}\nslug: deal"
    pelican.config["ARTICLE_LANG_URL"] = pelican.config["ARTICLE_LANG_SAVE_AS"] = "{lang}.html"
    pelican.articles({"deal": held, "deal-es": f"{held}\nlang: es"})
    built = pelican.build(strict=True)
    assert (built.status, bool(leaks(pelican))) == (1, True)
    assert f"To hold the page back, set {forgotten} = " in built.log


@pytest.mark.mkdocs
@pytest.mark.parametrize(
    ("zone", "hours", "status"), [("America/New_York", 0, 1), ("Asia/Tokyo", -3, 0)]
)
def test_material_reading_a_time_as_utc_is_named_as_the_cause(mkdocs, zone, hours, status):
    folder = with_embargo(mkdocs)
    mkdocs.settings["timezone"] = zone
    meant = (SOON + timedelta(hours=hours)).astimezone(ZoneInfo(zone))
    mkdocs.articles({f"{folder}deal": f"title: {SECRET}\ndate: {meant:%Y-%m-%d %H:%M:%S}"})
    built = mkdocs.build(strict=True)
    assert (built.status, bool(leaks(mkdocs))) == (status, bool(status))
    assert (
        f"not as {zone}. To publish the page on time, write it as {meant.isoformat()}" in built.log
    )


def test_a_retraction_and_an_agency_reach_the_page(host):
    (retraction,) = manual.blocks("yaml", RECIPES, "A retraction")
    (agency,) = manual.blocks("yaml", RECIPES, "A news agency as author")
    host.articles({"pulled": retraction, "wire": agency})
    host.settings |= {"robots_meta": True, "structured_data": True}
    assert host.build(strict=True).status == 0
    assert (
        '<meta name="robots" content="noindex"' in (host.output / "pulled/index.html").read_text()
    )
    (author,) = articles_in(host.output / "wire/index.html")[0]["author"]
    assert author == {"@type": "Organization", "name": "Harbour Wire"}


def test_wire_copy_names_its_original_as_canonical(host):
    for_pelican, for_mkdocs = manual.blocks("jinja", RECIPES, "Wire copy")
    if isinstance(host, PelicanProject):
        block = f"{{% block head %}}{{{{ super() }}}}{for_pelican}{{% endblock %}}"
        host.write({"overrides/article.html": '{% extends "!simple/article.html" %}' + block})
        host.config["THEME_TEMPLATES_OVERRIDES"] = ["overrides"]
    else:
        base = (files("material") / "templates/base.html").read_text("utf-8")
        block = re.search(r"(?s){% block site_meta %}.*?{% endblock %}", base)[0]
        block = re.sub('<link rel="canonical".*', for_mkdocs, block)
        host.write({"overrides/main.html": '{% extends "base.html" %}' + block})
        host.config["theme"] = {"name": MATERIAL, "custom_dir": "overrides"}
    host.articles({"copy": manual.blocks("yaml", RECIPES, "Wire copy")[0], "own": ""})
    assert (host.build(strict=True).status, list(host.entries())) == (0, ["own/"])
    pages = "".join((host.output / name / "index.html").read_text() for name in ("copy", "own"))
    links = re.findall('rel="canonical" href="(.*?)"', pages)
    assert links == ["https://wire.example/ferries-merge", f"{URL}own/"]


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
    assert (pelican.build(strict=True).status, list(pelican.entries())) == (0, ["a"])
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


@pytest.mark.mkdocs
def test_draft_false_is_named_as_the_cause_of_a_leak(mkdocs):
    mkdocs.articles({f"{with_embargo(mkdocs)}deal": f"date: {SOON.isoformat()}\ndraft: false"})
    built = mkdocs.build(strict=True)
    assert (built.status, "remove its draft: false" in built.log) == (1, True)

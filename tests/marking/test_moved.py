"""`moved_from`: a redirect page at each earlier address."""

import pytest

from newssitemap import Page
from support.pages import HOME, meta
from support.sitemaps import FRESH, OLD, URL, write
from support.tables import cases


def leads_to(path):
    page = Page(path.read_bytes(), f"{URL}anywhere")
    assert page.canonical == page.redirect
    return page.redirect


def test_a_story_of_any_age_keeps_its_address_on_both_hosts(host):
    host.articles({"new": "moved_from: /was/", "old": f"date: {OLD}\nmoved_from: /2019/old.html"})
    for _ in range(2):  # Pelican's second build finds the first one's pages
        built = host.build(strict=True)
        assert built.codes == []
    assert "Redirects: 2 pages" in built.log
    assert leads_to(host.output / "was/index.html") == f"{URL}new/"
    assert leads_to(host.output / "2019/old.html") == f"{URL}old/"


def test_a_held_story_gets_no_redirect(host):
    host.settings["embargo"] = True
    host.articles({"held": "date: 2026-03-11T09:00:00Z\nmoved_from: /was/"})
    host.build()
    assert not (host.output / "was").exists()


def test_in_a_folder_a_second_run_changes_nothing(run, tmp_path):
    story = f"<title>A</title>{meta('news_date', FRESH)}{meta('news_moved_from', ['/was/'])}"
    write(tmp_path, {"out/index.html": HOME, "out/a/index.html": story})
    write(tmp_path, {"newssitemap.toml": "robots_meta = true"})
    for _ in range(2):
        assert run("build out --format json").codes == []
        assert leads_to(tmp_path / "out/was/index.html") == f"{URL}a/"


@cases(
    ("typed", "files"),
    {
        "with no slash": ("was", ["was/index.html"]),
        "from the host's root": ("/paper/was/", ["was/index.html"]),
        "from the site's root": ("/was/", ["was/index.html"]),
        "an address": ("http://www.news.example/paper/was.html#top", ["was.html"]),
        "escaped": ("/caf%C3%A9/", ["café/index.html"]),
        "with a comma": ("/one,two/", ["one,two/index.html"]),
        "a list as text": (
            "/one/, /two/;/three/",
            [f"{n}/index.html" for n in ("one", "two", "three")],
        ),
        "a list in brackets, as Pelican has it": (
            "'[/one/, \"/two/\"]'",
            ["one/index.html", "two/index.html"],
        ),
    },
)
def test_the_ways_to_write_it(site, typed, files):
    site.host["url"] = f"{URL}paper/"
    assert site.add("a", f"moved_from: {typed}").build().codes == []
    assert {leads_to(site.output / name) for name in files} == {f"{URL}paper/a/"}


@pytest.mark.parametrize(
    "typed",
    [
        "/a/",
        "/b/",
        "/plain",
        "/plain.html/below/",
        "/news-sitemap.xml",
        "/../outside/",
        "/.git/",
        "/linked/outside/",
        "/?p=12",
        "https://other.example/was/",
        "https://no such host/was/",
        "/was%0A/",
        "/folder.html",
        f"/{'x' * 300}/",
    ],
)
def test_it_replaces_no_file_and_stays_in_the_output(site, tmp_path, typed):
    write(site.output, {"plain.html": "Mine", "folder.html/a": ""})
    (site.output / "linked").symlink_to(tmp_path)
    site.add("a", f"moved_from: {typed}").add("b").build()
    assert site.codes == ["bad-moved-from"]
    assert site.listed == ["a/", "b/"]
    pages = (path for path in tmp_path.rglob("*.html") if path.is_file())
    assert [path for path in pages if b"refresh" in path.read_bytes()] == []


def test_of_two_stories_the_first_keeps_an_address(site):
    site.add("a", "moved_from: /was/").add("b", "moved_from: /was/").build()
    assert [each.source for each in site.outcome.findings] == ["b.md"]
    assert leads_to(site.output / "was/index.html") == f"{URL}a/"


def test_a_draft_gets_no_redirect(site):
    site.add("a", "moved_from: /was/\ndraft: true").build()
    assert not (site.output / "was").exists()


def test_a_headline_stays_text(site):
    site.add("a", "moved_from: /was/\ntitle: </title><script>x</script>").build()
    assert "<script>" not in (site.output / "was/index.html").read_text()


def test_an_address_above_the_sites_own_is_outside_it(site):
    site.host["url"] = f"{URL}paper/"
    assert site.add("a", f"moved_from: {URL}was/").build().codes == ["bad-moved-from"]


def test_an_old_storys_redirect_shows_its_headline(site):
    site.add("a", f"moved_from: /was/\ndate: {OLD}").build()
    assert "<title>Story a</title>" in (site.output / "was/index.html").read_text()

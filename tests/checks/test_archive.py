"""The gate against a folder: every story counts, at any age."""

import shutil

import pytest

from support.gate import GATE, OTHER_DAY, page
from support.pages import meta, script, teaser
from support.sitemaps import FRESH, NOW, OLD, URL, article, urlset, write
from support.tables import cases


def refresh(to):
    return f'<meta http-equiv=refresh content="0; url={to}">'


@pytest.fixture
def gate(run, tmp_path):
    def gate(live, new, flags=""):
        both = {"news-sitemap.xml": urlset(article()), "a/index.html": "<p>A story."}
        write(tmp_path / "live", both | live)
        write(tmp_path / "out", both | new)
        result = run(f"{GATE} {flags}")
        assert result.exit_code == bool(result.codes)
        return result

    return gate


DAM = "dam/index.html"


@cases(
    ("new", "codes"),
    {
        "unchanged": ({DAM: page()}, []),
        "corrected": ({DAM: page("Dam opened")}, []),
        "its date gains a zone's name": ({DAM: page(date="2026-03-01T10:00:00+01:00")}, []),
        "it no longer states a date": ({DAM: "<title>Dam</title>"}, []),
        "deleted": ({}, ["article-gone"]),
        "moved": ({"b/index.html": page()}, ["url-changed"]),
        "another story has its headline": (
            {"b/index.html": page(date=OTHER_DAY)},
            ["article-gone"],
        ),
        "moved, with a redirect": ({"b/index.html": page(), DAM: refresh("/b/")}, []),
        "to a file of its name": ({"dam.html": page(), DAM: refresh("/dam.html")}, []),
        "backdated": ({DAM: page(date=OTHER_DAY)}, ["date-moved"]),
        "dated later": ({DAM: page(date="2026-03-02T09:00:00Z")}, ["date-moved"]),
        "redated across a redirect": (
            {"b/index.html": page(date=OTHER_DAY), DAM: refresh("/b/")},
            ["date-moved"],
        ),
        "merged into a live story": ({DAM: refresh("/a/")}, []),
        "a redirect to another site, with a path that is ours too": (
            {"b/index.html": page(date=OTHER_DAY), DAM: refresh("https://other.example/b/")},
            [],
        ),
        "a redirect to nowhere": ({DAM: refresh("/nowhere/")}, ["article-gone"]),
        "a redirect to itself": ({DAM: refresh("./")}, ["article-gone"]),
        "a page that reloads now and then": (
            {DAM: page(more=refresh("./").replace("0;", "60;"))},
            [],
        ),
    },
)
def test_an_old_story(gate, new, codes):
    assert gate({DAM: page()}, new).codes == codes


@cases(
    ("path", "live"),
    {
        "a page with no date": ("about/index.html", "<title>About</title>"),
        "a list of one story": ("tag/x.html", f'<article><time datetime="{OLD}">'),
        "a list that has a story's date": ("tag/x.html", page(more=meta("og:type", "website"))),
        "a later page": ("page/2/index.html", page()),
        "a category of Material's": (
            "x/index.html",
            f"{meta('news_date', OLD)}<p class=md-post--excerpt>",
        ),
        "WordPress's page": ("about/index.html", page(more="<body class='page page-id-2'>")),
        "a redirect": ("was/index.html", page(more=refresh("/a/"))),
    },
)
def test_what_is_no_story_may_go(gate, path, live):
    assert gate({path: live}, {}).codes == []


def test_only_the_pages_that_differ_are_read(gate, monkeypatch):
    read = []
    monkeypatch.setattr(
        "newssitemap.checks.editions.stated_date", lambda page: read.append(page.url)
    )
    gate({DAM: page(), "b/index.html": page()}, {DAM: page(), "b/index.html": page("B")})
    assert read == [f"{URL}b/"]


def test_a_live_folder_with_no_sitemap_yet_still_has_an_archive(gate, run, tmp_path):
    gate({DAM: page()}, {})
    (tmp_path / "live/news-sitemap.xml").unlink()
    assert run(GATE).codes == ["article-gone"]


def test_a_coming_story_whose_page_is_public_may_be_dated_anew(gate):
    assert gate({DAM: page(date="2026-03-11T09:00:00Z")}, {DAM: page(date=FRESH)}).codes == []


def test_a_story_may_move_back_but_not_with_a_new_date(gate):
    live = {DAM: page(), "b/index.html": refresh("/dam/")}
    assert gate(live, {DAM: refresh("/b/"), "b/index.html": page(date=OTHER_DAY)}).codes == [
        "date-moved"
    ]


def test_expiry_never_excuses_a_missing_page(gate):
    live = {"news-sitemap.xml": urlset(article(), article("dam/", "2026-03-09"))}
    assert gate(live, {}).codes == ["article-gone"]
    assert gate(live, {DAM: "<p>Dam"}).codes == []


def test_a_path_below_a_sites_own_allows_a_change(run, tmp_path):
    both = {"news-sitemap.xml": urlset(article("paper/a/")), "a/index.html": "<p>A story."}
    write(tmp_path / "live", both | {DAM: script(teaser("Dam", datePublished=OLD))})
    write(tmp_path / "out", both)
    assert run(GATE).codes == ["article-gone"]
    assert run(f"{GATE} --allow /dam").codes == []


@cases(
    ("line", "marks", "codes"),
    {
        "Netlify's rules will do": ("/dam /a/ 301!", [], []),
        "a 303": ("/dam/ /a/ 303", [], []),
        "GitHub's mark in the live folder": ("/dam/ /a/", ["live"], ["article-gone"]),
        "or in the new one": ("/dam/ /a/", ["out"], ["article-gone"]),
    },
)
def test_a_line_of_redirects_in_a_folder(gate, tmp_path, line, marks, codes):
    write(tmp_path, {f"{folder}/.nojekyll": "" for folder in marks})
    assert gate({DAM: page()}, {"_redirects": line}).codes == codes


def test_a_finding_names_the_entry_or_else_the_folder(gate):
    moved = {"news-sitemap.xml": urlset(article(date="2026-03-10T10:00:00Z"))}
    findings = gate({DAM: page()}, moved | {"b/index.html": page()}).json["findings"]
    assert [each["source"] for each in findings] == ["out/news-sitemap.xml", "out"]
    moved = {"news-sitemap.xml": urlset(article("c/")), "c/index.html": "<p>A story."}
    findings = gate({DAM: page()}, moved | {DAM: page(date=OTHER_DAY)}).json["findings"]
    assert [each["source"] for each in findings] == ["out", "out/news-sitemap.xml"]


def test_a_listed_story_that_lies_ahead_may_not_be_dated_anew(gate):
    live = {"news-sitemap.xml": urlset(article(date="2026-03-10T12:04:00Z"))}
    assert gate(live, {}).codes == ["date-moved"]


def test_a_story_that_is_due_this_second_may_not_be_dated_anew(gate):
    assert gate({DAM: page(date=NOW.isoformat())}, {DAM: page(date=FRESH)}).codes == ["date-moved"]


def test_a_time_that_loses_its_zone_has_not_moved(gate):
    assert gate({DAM: page()}, {DAM: page(date="2026-03-01T11:00:00")}).codes == []


def test_a_story_may_be_merged_into_an_old_one(gate):
    other = {"b/index.html": page("Dam closes", OTHER_DAY)}
    assert gate({DAM: page()} | other, {DAM: refresh("/b/")} | other).codes == []


def test_a_live_page_that_is_corrected_is_no_new_address_of_its_namesake(gate):
    live = {DAM: page(), "b/index.html": page()}
    assert gate(live, {"b/index.html": page(more="<p>More")}).codes == ["article-gone"]


def test_an_old_story_with_a_canonical_link_may_not_be_listed_anew(gate, run):
    link = f'<link rel=canonical href="{URL}dam/">'
    new = {"news-sitemap.xml": urlset(article(), article("dam/")), DAM: page(date=FRESH)}
    assert gate({DAM: page(more=link)}, new).codes == ["date-moved"]
    assert run(GATE.replace("live", "live/news-sitemap.xml")).codes == ["date-moved"]


def test_only_a_live_folder_is_an_archive(gate, run):
    assert gate({DAM: page()}, {}).codes == ["article-gone"]
    assert run(GATE.replace("live", "live/news-sitemap.xml")).codes == []


def test_a_date_that_cannot_be_read_is_compared_with_none(gate):
    unreadable = {"news-sitemap.xml": urlset(article(), article("dam/", "soon")), DAM: page()}
    assert gate({DAM: page()}, unreadable).codes == ["bad-date"]
    assert gate(unreadable, {"news-sitemap.xml": urlset(article(), article("dam/"))}).codes == []


def test_a_story_may_be_merged_into_one_that_only_the_live_sitemap_shows(gate):
    listed = {"news-sitemap.xml": urlset(article(), article("b/"))}
    assert gate(listed | {DAM: page()}, listed | {DAM: refresh("/b/")}).codes == []


def test_a_new_page_that_cannot_be_read_is_no_storys_new_address(gate, tmp_path):
    write(tmp_path, {"elsewhere.html": page(), "out/x/y.txt": ""})
    (tmp_path / "out/x/index.html").symlink_to(tmp_path / "elsewhere.html")
    assert gate({DAM: page()}, {}).codes == ["article-gone"]


def test_another_story_at_another_time_is_not_offered_as_its_new_address(gate):
    (gone,) = gate({DAM: page()}, {"b/index.html": page("Other", OTHER_DAY)}).json["findings"]
    assert "may have become" not in gone["fix"]


@pytest.mark.parametrize("side", ["live", "out"])
def test_a_page_that_cannot_be_read_stops_no_comparison(gate, tmp_path, side):
    write(tmp_path, {"elsewhere.html": page("Other"), f"{side}/x/y.txt": ""})
    (tmp_path / side / "x/index.html").symlink_to(tmp_path / "elsewhere.html")
    live = {DAM: page()} | ({"x/index.html": page("X", OTHER_DAY)} if side == "out" else {})
    result = gate(live, {})
    assert result.codes == ["article-gone"] * len(live)
    assert result.json["unread_pages"] == (side == "live")


def test_a_sitemap_with_no_pages_beside_it_is_not_held_against_the_archive(gate, run, tmp_path):
    assert gate({DAM: page(date=FRESH)}, {}).codes == ["article-gone"]
    shutil.rmtree(tmp_path / "out/a")
    assert run(GATE).codes == []


def test_a_site_below_another_answers_for_its_own_pages_alone(run, tmp_path):
    sitemap = urlset(article("press/a/"))
    write(tmp_path / "out", {"news-sitemap.xml": sitemap, "a/index.html": "<p>A story."})
    live = {"news-sitemap.xml": sitemap, "press/a/index.html": "<p>A story."}
    write(tmp_path / "live", live | {DAM: page(), f"press/{DAM}": page()})
    (gone,) = run(GATE).json["findings"]
    assert gone["message"].startswith(f"{URL}press/dam/ is live")


def test_a_served_site_is_held_against_a_folders_archive(run, server, tmp_path):
    sitemap = urlset(article(f"{server.url}/a/"))
    write(tmp_path / "live", {"news-sitemap.xml": sitemap, "a/index.html": "<p>A.", DAM: page()})
    server.routes = {"/news-sitemap.xml": sitemap, "/a/": "<p>A."}
    assert run(GATE.replace(" out ", f" {server.url} ")).codes == ["article-gone"]


def test_on_a_quiet_day_only_an_archive_shows_that_the_whole_site_moves(run, tmp_path):
    for folder, site in (("live", "https://old.example/"), ("out", URL)):
        plain = urlset(f"<url><loc>{site}dam/</loc></url>")
        write(tmp_path / folder, {"news-sitemap.xml": plain, DAM: page()})
    assert run(GATE).codes == ["url-changed"]
    assert run(GATE.replace("live", "live/news-sitemap.xml")).codes == []


def test_a_listed_story_that_was_live_unlisted_may_be_another_ones_new_address(gate):
    live = {"news-sitemap.xml": urlset(article(), article("dam/")), "b/index.html": "<p>Soon"}
    new = {"news-sitemap.xml": urlset(article(), article("b/")), "b/index.html": "<p>A story."}
    assert gate(live, new).codes == ["url-changed"]


def test_a_story_with_no_readable_date_is_offered_as_no_new_address(gate):
    undated = urlset(article(), article("b/", "soon").replace("A title", "Other"))
    assert gate({DAM: page()}, {"news-sitemap.xml": undated}).codes == ["bad-date", "article-gone"]


@pytest.mark.parametrize(("year", "codes"), [(1900, ["article-gone"]), (1899, [])])
def test_a_year_before_1900_makes_no_story(gate, year, codes):
    assert gate({DAM: page(date=f"{year}-03-01")}, {}).codes == codes


def test_the_archive_is_the_whole_folder_wherever_the_sitemap_lies(gate):
    press = {"press/news.xml": urlset(article("press/a/")), "press/a/index.html": "<p>A story."}
    assert gate(press | {DAM: page()}, press, "--filename press/news.xml").codes == ["article-gone"]

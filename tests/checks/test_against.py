import re

import pytest

import newssitemap
from support.pages import meta, script, teaser
from support.sitemaps import FRESH, NOW, OLD, URL, article, index, urlset, write
from support.tables import cases

KEPT = article("kept/", "2026-03-10T01:00:00Z")


@cases(
    ("live", "new", "codes"),
    {
        "unchanged": (article(), article(), []),
        "a new headline is no move": (article(), article().replace("A title", "Corrected"), []),
        "the same instant in another zone": (
            article(),
            article(date="2026-03-10T10:00:00+01:00"),
            [],
        ),
        "a date alone gains its time": (article(date="2026-03-10"), article(), []),
        "a second later is a move": (
            article(),
            article(date="2026-03-10T09:00:01Z"),
            ["date-moved"],
        ),
        "a date alone moves a day": (article(date="2026-03-09"), article(), ["date-moved"]),
        "same title and date at a new address": (article(), article("b/"), ["url-changed"]),
        "a new title and a new address": (
            article(),
            article("b/").replace("A title", "Corrected"),
            ["article-gone"],
        ),
        "a plain URL does not list it": (
            article(),
            "<url><loc>https://news.example/a/</loc></url>",
            ["article-gone"],
        ),
        "a live twin is not its new address": (
            article() + article("b/"),
            article("b/"),
            ["article-gone"],
        ),
        "a time becomes a date alone": (article(), article(date="2026-03-10"), []),
        "an expired story may move": (article(date=OLD), article("b/", OLD), ["stale-article"]),
        "an expired story may go": (article(date=OLD), "", []),
        "an expired story that is still listed is dated anew": (
            article(date=OLD),
            article(),
            ["date-moved"],
        ),
        "a plain URL was no story": (
            "<url><loc>https://news.example/a/</loc></url>",
            article(),
            [],
        ),
        "an unreadable live date may be fresh": (article(date="soon"), "", ["article-gone"]),
        "such a story moves": (article(date="soon"), article("b/"), ["url-changed"]),
        "a story moves and loses its date": (
            article(),
            article("b/", "soon"),
            ["bad-date", "url-changed"],
        ),
        "a live time with no zone": (article(date="2026-03-10T09:00:00"), "", ["article-gone"]),
        "such a time gains its zone": (
            article(date="2026-03-10 10:00"),
            article(date="2026-03-10T10:00:00+01:00"),
            [],
        ),
        "a live date in words moves": (article(date="9 March 2026"), article(), ["date-moved"]),
        "an old live date in words": (article(date="Sun, 01 Mar 2026 08:00:00 GMT"), "", []),
        "a relative live address is kept": (article().replace(URL, "/"), article(), []),
        "a relative live address is lost": (article().replace(URL, "/"), "", ["article-gone"]),
        "another spelling of the address": (article("%61/index.html"), article(), []),
        "an unreadable new date is not compared": (article(), article(date="soon"), ["bad-date"]),
        "an unreadable date of another story": (
            article(),
            article() + article("b/", "soon"),
            ["bad-date"],
        ),
        "a date alone that has expired in the east may go": (article(date="2026-03-09"), "", []),
    },
)
def test_what_a_deploy_would_do_to_a_live_story(tmp_path, live, new, codes):
    files = {"live/news-sitemap.xml": index("1.xml"), "live/1.xml": urlset(KEPT, live)}
    write(tmp_path, {**files, "out/news-sitemap.xml": urlset(KEPT, new)})
    findings = newssitemap.check(tmp_path / "out", now=NOW, against=tmp_path / "live")
    assert [each.code for each in findings] == codes
    assert all(each.level == "warning" or each.code == "bad-date" for each in findings)


def test_a_story_whose_headline_and_address_both_changed_is_pointed_out(run, tmp_path):
    write(
        tmp_path,
        {"live.xml": urlset(article()), "new.xml": urlset(article("b/").replace("A t", "T"))},
    )
    assert (
        "It may have become https://news.example/b/"
        in run("check new.xml --against live.xml").output
    )
    assert run("check new.xml --against live.xml --max-age-hours 2 --format json").codes == [
        "stale-article"
    ]


@cases(
    ("answer", "status", "said"),
    {
        "a 404": ((404, {}, ""), 0, "first deploy"),
        "a server error": ((503, {}, ""), 2, "HTTP 503"),
        "a page in its place": ("<html>Welcome", 2, "HTML page"),
        "a redirect to a 404": ((302, {"Location": "/login"}, ""), 2, "/login"),
        "an entry with no address": (urlset(article().replace(f"{URL}a/", "")), 2, "no address"),
        "a missing part": (index("{}/gone.xml"), 2, "gone.xml"),
        "a sitemap is compared": (
            urlset(article("b/", "2026-03-10T01:00:00Z")),
            1,
            "[article-gone]",
        ),
    },
)
def test_only_a_404_is_a_first_deploy(run, server, tmp_path, answer, status, said):
    write(tmp_path, {"out/news-sitemap.xml": urlset(article())})
    server.routes["/news-sitemap.xml"] = (
        answer.format(server.url) if isinstance(answer, str) else answer
    )
    result = run(f"check out --against {server.url} --strict")
    assert result.exit_code == status
    assert said in result.output


def test_an_empty_folder_is_a_first_deploy_but_a_wrong_path_is_not(run, tmp_path):
    write(tmp_path, {"out/news-sitemap.xml": urlset(article()), "live/index.html": ""})
    assert [run(f"check out --against {live}").exit_code for live in ("live", "liev")] == [0, 2]


def test_a_broken_new_sitemap_is_its_own_finding_and_not_all_gone(run, tmp_path):
    write(tmp_path, {"live.xml": urlset(article()), "new.xml": "<urlset"})
    assert run("check new.xml --against live.xml --format json").codes == ["bad-xml"]


def test_another_story_of_the_same_day_is_not_taken_for_it(run, tmp_path):
    live, new = article(date="2026-03-10"), article("b/", "2026-03-10").replace("A t", "T")
    write(tmp_path, {"live.xml": urlset(live), "new.xml": urlset(new)})
    output = run("check new.xml --against live.xml").output
    assert "[article-gone]" in output
    assert "may have become" not in output


def test_entries_without_titles_are_not_taken_for_each_other(tmp_path):
    live, new = (urlset(article(loc).replace("A title", "")) for loc in ("a/", "b/"))
    write(tmp_path, {"live.xml": live, "new.xml": new})
    findings = newssitemap.check(tmp_path / "new.xml", now=NOW, against=tmp_path / "live.xml")
    assert [each.code for each in findings] == ["missing-tag", "article-gone"]


def codes_against(tmp_path, live, new):
    write(tmp_path / "live", {"kept/index.html": "", **live})
    write(tmp_path / "new", {"kept/index.html": "", **new})
    return [each.code for each in newssitemap.check("new", against="live", now=NOW)]


@cases(
    ("page", "codes"),
    {
        "JSON-LD": (script(teaser("A", datePublished=OLD)), ["date-moved"]),
        "Open Graph": (meta("article:published_time", OLD), ["date-moved"]),
        "a page that was kept out of Google": (
            meta("robots", "noindex") + meta("article:published_time", OLD),
            ["date-moved"],
        ),
        "in Hugo's form": (
            meta("article:published_time", "2026-03-01 09:00:00 +0100 CET"),
            ["date-moved"],
        ),
        "in English": (meta("news_date", "1 March 2026"), ["date-moved"]),
        "a theme's bare time": (f'<article><time datetime="{OLD}">', ["date-moved"]),
        "the same date, as of a story that was not yet due": (script(teaser("A")), []),
        "a later date": (meta("article:published_time", "2026-03-11T09:00:00Z"), []),
        "a bare time in the wrong zone": ('<article><time datetime="2026-03-10 05:00+00:00">', []),
        "a list's times": (f'<article><time datetime="{OLD}">A</article>' * 2, []),
        "an empty answer": ("", ["unreadable-page"]),
        "an answer that is cut short": ("<html><body><h1>A sto", ["unreadable-page"]),
        "a whole page with no date": ("<html><body><h1>A story</h1></body></html>", []),
        "a login": ('<meta http-equiv=refresh content="0; url=/login">', ["unreadable-page"]),
        "a tag comes before JSON-LD, as in a build": (
            meta("news_date", FRESH) + script(teaser("A", datePublished=OLD)),
            [],
        ),
        "another page that the host answers with": (
            f'<link rel=canonical href="{URL}">{meta("article:published_time", OLD)}',
            [],
        ),
    },
)
def test_the_live_page_shows_that_an_old_story_is_dated_anew(tmp_path, page, codes):
    live = {"news-sitemap.xml": urlset(KEPT), "a/index.html": page}
    new = {"news-sitemap.xml": urlset(KEPT, article("a/", FRESH))}
    assert codes_against(tmp_path, live, new) == codes


REDIRECT, NOINDEX = '<meta http-equiv=refresh content="0; url=../b/">', meta("robots", "noindex")


@cases(
    ("moved", "old_page", "codes"),
    {
        "moved, with a redirect": (article("b/"), REDIRECT, []),
        "moved, and noindex keeps no link alive": (article("b/"), NOINDEX, ["url-changed"]),
        "merged into another story": ("", REDIRECT.replace("b/", "kept/"), []),
        "redirected to nothing": ("", REDIRECT, ["article-gone"]),
        "redirected to another site": ("", REDIRECT.replace("../", "//wire.example/"), []),
        "retracted": ("", NOINDEX, []),
        "merely left out": ("", "<title>A</title>", ["article-gone"]),
    },
)
def test_the_page_at_the_old_address_can_pass_the_guard(tmp_path, moved, old_page, codes):
    live = {"news-sitemap.xml": urlset(KEPT, article())}
    new = {"news-sitemap.xml": urlset(KEPT, moved), "a/index.html": old_page}
    assert codes_against(tmp_path, live, new) == codes


def test_a_live_page_is_read_over_http_and_one_that_fails_is_remarked_on(run, server, tmp_path):
    old = meta("article:published_time", OLD)
    kept = article(f"{server.url}/kept/")
    server.routes = {"/news-sitemap.xml": urlset(kept), "/a/": old, "/b/": (500, {}, "")}
    added = (article(f"{server.url}/{name}/") for name in "abc")
    write(tmp_path, {"new/news-sitemap.xml": urlset(kept, *added)})
    result = run(f"check new --against {server.url}/ --format json")
    assert result.codes == ["date-moved"]
    assert result.json["remarks"][-1].endswith(
        "/b/ was not compared, since it answers with HTTP 500."
    )
    server.routes["/a/"] = (503, {}, "")
    last_line = run(f"check new --against {server.url}/").output.splitlines()[-1]
    assert "2 live pages could not be read" in last_line
    assert "No faults" not in last_line


@cases(
    ("lines", "codes"),
    {
        "a 301": ("\ufeff# moved\r\n/a   /b/   301!\r\n", []),
        "no status is a redirect": ("https://news.example/a/ /b/", []),
        "a splat": ("/a/* /b/:splat 302", []),
        "a placeholder": ("/:slug/ /news/:slug/ 308", []),
        "a splat that is carried over": ("/a* /news/a:splat 307", []),
        "a splat that must match a step": ("/a/b/* /b/", ["url-changed"]),
        "a chain": ("/a/ /c/\n/c/ /b/", []),
        "a loop": ("/a/ /c/\n/c/ /a/", ["url-changed"]),
        "another host's": ("https://preview.example/* /b/ 301!", ["url-changed"]),
        "another suffix": ("/*.html /b/", ["url-changed"]),
        "no redirect's status": ("/a/ /b/ 304", ["url-changed"]),
        "to a page that is not there": ("/a/ /nowhere/ 301", ["url-changed"]),
        "a rewrite comes first": ("/* /index.html 200\n/a/ /b/ 301", ["url-changed"]),
        "for some readers alone": ("/a/ /b/ 302 Country=fr", ["url-changed"]),
        "another address": ("/ab/ /b/ 301\n# /a/ /b/", ["url-changed"]),
    },
)
def test_a_line_of_the_file_redirects_can_pass_the_guard(tmp_path, lines, codes):
    live = {"news-sitemap.xml": urlset(KEPT, article())}
    new = {"news-sitemap.xml": urlset(KEPT, article("b/")), "_redirects": lines}
    new["news/a/index.html"] = "<p>Here now."
    assert codes_against(tmp_path, live, new) == codes


def test_what_each_fix_shows_allows_that_change_and_no_other(run, tmp_path):
    def story(loc, date=FRESH):
        return article(loc, date).replace("A title", loc[0])

    live = urlset(story("gone/"), story("late/"), story("moved/"))
    new = urlset(story("late/", "2026-03-10T10:00:00Z"), story("m2/"))
    write(tmp_path, {"live.xml": live, "new.xml": new})
    line = "check new.xml --against live.xml --strict --format json"
    flags = [re.search(r"--allow \S+", each["fix"])[0] for each in run(line).json["findings"]]
    assert run(f"{line} {flags[0]}").codes == ["article-gone", "url-changed"]
    assert run(f"{line} {' '.join(flags)}").exit_code == 0
    assert run(f"{line} --allow /gone --allow m2/ --allow https://other.example/late/").codes == [
        "date-moved"
    ]


@pytest.mark.parametrize(
    "line", ['check out --against ""', "check out --allow=", 'check ""', 'build out --language " "']
)
def test_an_empty_value_is_refused(site, run, line):
    site.add().build()
    result = run(line)
    assert result.exit_code == 2
    assert "it is empty" in result.output

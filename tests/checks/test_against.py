import pytest

import newssitemap
from support.sitemaps import NOW, OLD, article, index, urlset, write

KEPT = article("kept/", "2026-03-10T01:00:00Z")


@pytest.mark.parametrize(
    ("live", "new", "codes"),
    [
        (article(), article(), []),
        (article(), article().replace("A title", "Corrected"), []),
        (article(), article(date="2026-03-10T10:00:00+01:00"), []),
        (article(date="2026-03-10"), article(), []),
        (article(), article(date="2026-03-10T09:00:01Z"), ["date-moved"]),
        (article(date="2026-03-09"), article(), ["date-moved"]),
        (article(), article("b/"), ["url-changed"]),
        (article(), article("b/").replace("A title", "Corrected"), ["article-gone"]),
        (article(), "<url><loc>https://news.example/a/</loc></url>", ["article-gone"]),
        (article() + article("b/"), article("b/"), ["article-gone"]),
        (article(), article(date="2026-03-10"), []),
        (article(date=OLD), "", []),
        (article(date=OLD), article(), []),
        ("<url><loc>https://news.example/a/</loc></url>", article(), []),
        (article(date="soon"), "", []),
        (article(), article(date="soon"), ["bad-date"]),
        (article(), article() + article("b/", "soon"), ["bad-date"]),
        (article(date="2026-03-09"), "", []),  # it has expired in the east
    ],
    ids=range(18),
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


@pytest.mark.parametrize(
    ("answer", "status", "said"),
    [
        ((404, {}, ""), 0, "first deploy"),
        ((503, {}, ""), 2, "HTTP 503"),
        ("<html>Welcome", 2, "HTML page"),
        (index("{}/gone.xml"), 2, "gone.xml"),
        (urlset(article("b/", "2026-03-10")), 1, "[article-gone]"),
    ],
    ids=range(5),
)
def test_only_a_404_is_a_first_deploy(run, server, tmp_path, answer, status, said):
    write(tmp_path, {"out/news-sitemap.xml": urlset(article())})
    server.routes["/news-sitemap.xml"] = (
        answer.format(server.url) if isinstance(answer, str) else answer
    )
    result = run(f"check out --against {server.url} --strict")
    assert (result.exit_code, said in result.output) == (status, True)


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
    assert ("[article-gone]" in output, "may have become" in output) == (True, False)

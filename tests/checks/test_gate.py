"""`check` around a deploy, over HTTP: finding the live site, `--gate` and `--wait-for`."""

import pytest

import newssitemap
from support.pages import meta
from support.server import serving
from support.sitemaps import FRESH, NOW, OLD, URL, article, urlset, write
from support.tables import cases

PAGE = "<p>A story."


def story(url, date=FRESH):
    return article(url, date).replace("A title", url.rstrip("/").rpartition("/")[2])


def built(folder, site, *names, **files):
    pages = {f"{name}/index.html": PAGE for name in names}
    sitemap = urlset(*(story(f"{site}{name}/") for name in names))
    write(folder / "out", {"news-sitemap.xml": sitemap, **pages, **files})


@cases(
    "folders_answer",
    {
        "a page": "<html>Welcome",
        "a redirect to the slash": (301, {"Location": "/paper/"}, ""),
        "no such file": (404, {}, ""),
        "no listing of files": (403, {}, ""),
    },
)
def test_a_sites_address_needs_no_last_slash(run, server, tmp_path, folders_answer):
    built(tmp_path, site := f"{server.url}/paper/", "a")
    server.routes["/paper"], server.routes["/paper/"] = folders_answer, "<html>Welcome"
    server.routes["/paper/news-sitemap.xml"] = urlset(story(f"{site}lost/"))
    assert run(f"check out --against {server.url}/paper --format json").codes == ["article-gone"]


def test_a_sitemap_with_no_suffix_is_not_taken_for_a_site(run, server):
    server.routes["/news"] = urlset(story(f"{server.url}/a/"))
    assert run(f"check {server.url}/news --format json").json["read"]["articles"] == 1


def test_a_failing_address_with_no_slash_is_no_first_deploy(run, server, tmp_path):
    built(tmp_path, URL, "a")
    server.routes["/paper"] = (500, {}, "")
    assert run(f"check out --against {server.url}/paper").exit_code == 2


@pytest.mark.parametrize(("status", "exit_code"), [(301, 1), (308, 1), (302, 2)])
def test_a_site_that_moved_for_good_is_read_where_it_is(run, server, tmp_path, status, exit_code):
    with serving() as new_host:
        built(tmp_path, f"{new_host.url}/", "a")
        new_host.routes["/news-sitemap.xml"] = urlset(story(f"{new_host.url}/lost/"))
        server.routes["*"] = (status, {"Location": f"{new_host.url}/news-sitemap.xml"}, "")
        assert run(f"check out --against {server.url}/ --strict").exit_code == exit_code


def test_live_takes_the_address_from_the_built_site(run, server, tmp_path):
    built(tmp_path, site := f"{server.url}/paper/", "a")
    server.routes["/paper/news-sitemap.xml"] = urlset(story(f"{site}lost/"))
    assert run("check out --live --format json").codes == ["article-gone"]


def test_live_finds_the_site_on_a_quiet_day(run, server, tmp_path):
    home = f"<url><loc>{server.url}/paper/</loc></url>"
    write(tmp_path / "out", {"news-sitemap.xml": urlset(home), "index.html": PAGE})
    server.routes["/paper/news-sitemap.xml"] = urlset(story(f"{server.url}/paper/lost/"))
    assert run("check out --live --format json").codes == ["article-gone"]


@cases(
    ("flags", "said"),
    {
        "no page shows the address": ("lone.xml --live", "Give --site-url"),
        "two live sites": ("lone.xml --live --against lone.xml", "not both"),
        "nothing to compare with": ("lone.xml --gate", "--gate needs"),
        "no target": ("", "Missing argument"),
        "waiting for a file": ("lone.xml --wait-for out", "address of the live site"),
    },
)
def test_what_cannot_be_compared_is_never_a_pass(run, tmp_path, flags, said):
    write(tmp_path, {"lone.xml": urlset(article())})
    result = run(f"check {flags}")
    assert result.exit_code == 2
    assert said in result.output


def test_from_python_an_unread_sitemap_raises_and_an_unread_page_is_a_notice(server, tmp_path):
    built(tmp_path, f"{server.url}/", "a")
    server.routes["*"] = (500, {}, "")
    with pytest.raises(OSError, match="HTTP 500"):
        newssitemap.check("out", against=server.url, now=NOW)
    server.routes["/news-sitemap.xml"] = urlset()
    (finding,) = newssitemap.check("out", against=server.url, now=NOW)
    assert finding.level == "notice"
    assert str(finding).startswith(f"{server.url}/a/: it answers with HTTP 500")


@cases(
    "answer",
    {
        "empty": "",
        "shorter than it promised": (200, {"Content-Length": 900}, "<html><body>A sto"),
        "a redirect off the site": (301, {"Location": "https://other.example/a/"}, ""),
        "a redirect to a login": (302, {"Location": "/login"}, ""),
    },
)
def test_the_last_line_counts_a_live_page_that_was_not_read(run, server, tmp_path, answer):
    built(tmp_path, f"{server.url}/", "a")
    server.routes = {"/news-sitemap.xml": urlset(), "/a/": answer, "/login": PAGE}
    assert "1 live page could not be read" in run("check out --live").output.splitlines()[-1]


def test_a_live_page_is_read_at_the_hosts_own_spelling(run, server, tmp_path):
    write(tmp_path, {"new.xml": urlset(story(f"{server.url}/a.html"))})
    server.routes = {
        "/news-sitemap.xml": urlset(),
        "/a.html": (308, {"Location": "/a"}, ""),
        "/a": meta("article:published_time", OLD),
    }
    assert run(f"check new.xml --against {server.url} --format json").codes == ["date-moved"]


@cases(
    ("host", "line", "has_page", "codes"),
    {
        "GitHub ignores the file": ("GitHub.com", "/lost/ /a/ 301!", False, ["article-gone"]),
        "Netlify obeys it": ("Netlify", "/lost/ /a/", False, []),
        "but prefers a page": ("Netlify", "/lost/ /a/", True, ["article-gone"]),
        "unless it is forced": ("Netlify", "/lost/ /a/ 301!", True, []),
        "nginx ignores it": ("nginx", "/lost/ /a/", False, ["article-gone"]),
        "Cloudflare wants the very path": ("cloudflare", "/lost /a/", False, ["article-gone"]),
        "and no mark of force": ("cloudflare", "/lost/ /a/ 301!", False, ["article-gone"]),
        "and no host": ("cloudflare", "SITE/lost/ /a/", False, ["article-gone"]),
        "Cloudflare prefers the line": ("cloudflare", "/lost/ /a/", True, []),
    },
)
def test_a_line_counts_as_the_host_reads_it(run, server, tmp_path, host, line, has_page, codes):
    files = {"_redirects": line.replace("SITE", server.url)} | (
        {"lost/index.html": PAGE} if has_page else {}
    )
    built(tmp_path, f"{server.url}/", "a", **files)
    server.routes["/news-sitemap.xml"] = urlset(story(f"{server.url}/lost/"))
    server.software = host
    assert run("check out --live --format json").codes == codes


@pytest.mark.parametrize(
    ("header", "codes"), [("X-GitHub-Request-Id", ["article-gone"]), ("X-Nf-Request-Id", [])]
)
def test_behind_cloudflare_the_other_headers_show_the_host(run, server, tmp_path, header, codes):
    built(tmp_path, f"{server.url}/", "a", _redirects="/lost/ /a/\n" if codes else "/lost /a/")
    server.routes["/news-sitemap.xml"] = (200, {header: "1"}, urlset(story(f"{server.url}/lost/")))
    server.software = "cloudflare"
    assert run("check out --live --format json").codes == codes


@pytest.mark.parametrize(("answer", "status"), [(500, 2), (429, 2), (403, 0), (404, 0)])
def test_a_live_page_that_may_be_read_later_stops_the_gate(run, server, tmp_path, answer, status):
    built(tmp_path, f"{server.url}/", "a")
    server.routes = {"/news-sitemap.xml": urlset(), "/a/": (answer, {}, "")}
    assert run("check out --live --gate").exit_code == status
    assert run("check out --live --strict").exit_code == status
    assert run("check out --live").exit_code == 0


def test_a_hand_made_live_date_is_read_in_its_entrys_language(run, tmp_path):
    live = urlset(article(date="10.03.2026", language="de"))
    write(tmp_path, {"live.xml": live, "new.xml": urlset(article(date="2026-03-09T13:00:00Z"))})
    assert run("check new.xml --against live.xml --format json").codes == ["date-moved"]


@pytest.mark.parametrize("old", ["https://old.example/", "https://desk.pages.example/paper/"])
def test_a_site_that_moves_is_compared_by_path(run, tmp_path, old):
    built(tmp_path / "live", old, "a", "b", "lost")
    built(tmp_path, URL, "a", "b")
    line = "check out --against live/out --format json"
    moved, gone = run(line).json["findings"]
    assert f"the whole site moves from {old} to {URL}" in moved["message"]
    assert gone["message"].startswith(f"{old}lost/ is live")
    assert run(f"{line} --allow {old}").codes == ["article-gone"]


def test_a_site_that_redirects_its_old_host_may_move(run, tmp_path):
    built(tmp_path / "live", "https://old.example/", "a")
    built(tmp_path, URL, "a", _redirects=f"https://old.example/* {URL}:splat 301!")
    assert run("check out --against live/out --format json").codes == []


@cases(
    ("new", "has_page", "status"),
    {
        "its page stays": ("", True, 0),
        "its link would break": ("", False, 1),
        "it moves": (story(f"{URL}new/b/"), True, 1),
        "its date moves": (story(f"{URL}b/", "2026-03-10T10:00:00Z"), True, 1),
    },
)
def test_gate_stops_only_what_the_next_deploy_cannot_undo(run, tmp_path, new, has_page, status):
    built(tmp_path / "live", URL, "a", "b")
    built(tmp_path, URL, "a", *["b"] * has_page)
    write(tmp_path, {"out/news-sitemap.xml": urlset(story(f"{URL}a/"), new)})
    assert run("check out --against live/out --gate").exit_code == status
    assert run("check out --against live/out --strict").exit_code == 1


def test_a_workflow_can_allow_changes_through_the_environment(run, tmp_path, monkeypatch):
    built(tmp_path / "live", URL, "a", "b", "c")
    built(tmp_path, URL, "a")
    monkeypatch.setenv("NEWS_SITEMAP_ALLOW", "")
    assert run("check out --against live/out --gate").exit_code == 1
    monkeypatch.setenv("NEWS_SITEMAP_ALLOW", f"/b/ {URL}c/")
    assert run("check out --against live/out --gate").exit_code == 0


@pytest.mark.parametrize(("seconds", "status"), [(100, 0), (10_000, 2)])
def test_wait_for_confirms_a_deploy(run, server, tmp_path, monkeypatch, seconds, status):
    built(tmp_path, f"{server.url}/", "a")
    server.routes["/news-sitemap.xml"] = urlset(story(f"{server.url}/earlier/"))
    waited = []

    def pause(length):
        waited.append(length)
        if sum(waited) >= seconds:
            server.routes["/news-sitemap.xml"] = (tmp_path / "out/news-sitemap.xml").read_text()

    monkeypatch.setattr("newssitemap.sitemap.waiting.sleep", pause)
    monkeypatch.setattr("newssitemap.sitemap.waiting.monotonic", lambda: sum(waited))
    result = run("check --wait-for out")
    assert result.exit_code == status
    assert "Waiting, minute 2 of 15" in result.output


@pytest.mark.parametrize(
    ("pattern", "codes"), [("/lost/*", []), ("/lost*", []), ("/los/*", ["article-gone"])]
)
def test_a_splat_holds_for_its_own_folder_with_no_slash(run, tmp_path, pattern, codes):
    write(tmp_path, {"live.xml": urlset(story(f"{URL}lost"))})
    built(tmp_path, URL, "a", _redirects=f"{pattern} /a/")
    assert run("check out --against live.xml --format json").codes == codes


def test_a_preview_server_that_lists_the_public_addresses_is_no_move(run, server, tmp_path):
    built(tmp_path, URL, "a", "b")
    server.routes = {
        "/news-sitemap.xml": urlset(story(f"{URL}a/")),
        "/b/": meta("article:published_time", OLD),
    }
    assert run(f"check out --against {server.url} --format json").codes == ["date-moved"]


def test_a_story_on_a_third_host_does_not_move_with_the_site(run, tmp_path):
    old = "https://old.example/"
    live = urlset(story(f"{old}a/"), story(f"{old}b/"), article("https://third.example/c/"))
    write(tmp_path, {"live.xml": live})
    built(tmp_path, URL, "a", "b", "c")
    assert run("check out --against live.xml --format json").codes == [
        "url-changed",
        "article-gone",
    ]


def test_a_live_page_that_sends_readers_on_is_not_read(run, server, tmp_path):
    built(tmp_path, f"{server.url}/", "a")
    login = '<meta http-equiv=refresh content="0; url=/login"><p>One moment.'
    server.routes = {"/news-sitemap.xml": urlset(), "/a/": login}
    assert "since it redirects to" in run("check out --live").output


@pytest.mark.parametrize("wrong", [{"against": ""}, {"site_url": "news"}, {"dialect": "new"}])
def test_from_python_a_wrong_argument_raises(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        newssitemap.check("out", **wrong)


def test_githubs_mark_in_the_folder_does_not_overrule_the_live_host(run, server, tmp_path):
    built(tmp_path, f"{server.url}/", "a", **{"_redirects": "/lost/ /a/", ".nojekyll": ""})
    server.routes["/news-sitemap.xml"] = urlset(story(f"{server.url}/lost/"))
    server.software = "Netlify"
    assert run("check out --live --format json").codes == []


def test_netlifys_splat_takes_the_rest_of_a_path_as_it_is(run, tmp_path):
    write(tmp_path, {"live.xml": urlset(story(f"{URL}old/b.html"))})
    built(tmp_path, URL, "a", **{"_redirects": "/old/* /:splat 301!", "b.html": PAGE})
    assert run("check out --against live.xml --format json").codes == []

"""`notify`, against an endpoint on loopback."""

import json
from datetime import timedelta

import pytest

from newssitemap.indexnow import protocol
from support import sitemaps
from support.server import serving
from support.sitemaps import NOW, OLD, article, index, urlset
from support.tables import cases

KEY = "3f9a1c7e-5b2d"


@pytest.fixture
def pauses(monkeypatch):
    paused = []
    monkeypatch.setattr("newssitemap.origins.http.sleep", paused.append)
    return paused


@pytest.fixture
def notify(run, server, pauses):
    """Publish these stories, if any are given, and run it."""
    server.routes[f"/{KEY}.txt"] = KEY

    def notify(*stories, flags="", now=NOW, at="/"):
        if stories:
            server.routes[f"{at}news-sitemap.xml"] = urlset(*stories).replace(
                sitemaps.URL, f"{server.url}/"
            )
        server.posted.clear()
        return run(f"notify {server.url}{at} --key {KEY} --endpoint {server.url}/in {flags}", now)

    return notify


def updated(story, lastmod):
    return story.replace("</loc>", f"</loc><lastmod>{lastmod}</lastmod>")


def test_each_new_changed_or_withdrawn_story_is_sent_once(notify, server, tmp_path):
    same, aging = article("same/"), article("aging/", "2026-03-08T12:30:00Z")
    plain = f"<url><loc>{server.url}/</loc></url>"
    first = [same, aging, article("edited/"), article("retitled/"), article("pulled/")]
    assert notify(*first, article("stale/", OLD), plain).exit_code == 0
    assert server.posted == [["/same/", "/aging/", "/edited/", "/retitled/", "/pulled/"]]
    assert (notify().exit_code, server.posted) == (0, [])

    later = NOW + timedelta(hours=1)
    retitled = article("retitled/").replace("A title", "Another")
    second = [same, updated(article("edited/"), "2026-03-10"), retitled, article("new/")]
    result = notify(*second, flags="--format json", now=later)
    assert list(result.json["changes"].values()) == ["changed", "changed", "new", "withdrawn"]
    assert server.posted == [["/edited/", "/retitled/", "/new/", "/pulled/"]]
    assert (notify(now=later).exit_code, server.posted) == (0, [])

    (memory,) = tmp_path.glob(".cache/newssitemap/*.json")
    assert (len(json.loads(memory.read_bytes())), memory.with_name(".gitignore").exists()) == (
        4,
        True,
    )
    notify(now=NOW + timedelta(days=3))
    assert (server.posted, json.loads(memory.read_bytes())) == ([], {})


def test_a_story_that_expired_by_a_shorter_window_or_in_its_own_zone_is_not_withdrawn(
    notify, server
):
    notify(article("a/"), article("day/", "2026-03-09"), article("b/", "2026-03-09T11:00:00Z"))
    notify(article("a/"), article("b/", "2026-03-09T11:00:00Z"))
    assert server.posted == []
    notify(article("a/"), flags="--max-age-hours 24")
    assert server.posted == []


def test_a_dry_run_sends_and_remembers_nothing(notify, server):
    assert f"new: {server.url}/a/" in notify(article(), flags="--dry-run").output
    assert server.posted == []
    notify()
    assert server.posted == [["/a/"]]


def test_since_picks_by_date_and_lastmod(notify, server):
    late = "2026-03-10T11:00:00Z"
    stories = article("early/"), article("late/", late), updated(article("fixed/"), late)
    notify(*stories, article("day/", "2026-03-10"), flags=f"--since {late}")
    assert server.posted == [["/late/", "/fixed/", "/day/"]]


def test_a_damaged_memory_is_an_empty_one_and_none_at_all_is_said(notify, server, tmp_path):
    notify(article())
    next(tmp_path.glob(".cache/newssitemap/*.json")).write_text('{"x": [')
    assert (notify().exit_code, server.posted) == (0, [["/a/"]])
    (tmp_path / "file").touch()
    assert "could not be remembered" in notify(flags="--report-dir file/x").output


@pytest.mark.parametrize("folder", ["/paper/", "/paper/news/"])
def test_a_key_under_a_sub_path_is_located_and_vouches_for_that_path_alone(notify, server, folder):
    server.routes = {f"/{KEY}.txt": "<html>Not found</html>", f"{folder}{KEY}.txt": KEY}
    stories = (
        article("paper/news/a/"),
        article("other/"),
        article("https://preview.example/paper/news/b/"),
    )
    result = notify(*stories, at="/paper/news/")
    assert (result.exit_code, server.posted) == (0, [["/paper/news/a/"]])
    assert "Left out 2 URLs" in result.output


def test_an_index_is_followed_and_a_request_has_at_most_ten_thousand(notify, server):
    server.routes["/1.xml"] = urlset(*(article(f"{server.url}/{n}") for n in range(10_001)))
    server.routes["/news-sitemap.xml"] = index(f"{server.url}/1.xml")
    server.replies = [(200, {}), (403, {})]
    assert (notify().exit_code, list(map(len, server.posted))) == (1, [10_000, 1])
    assert (notify().exit_code, server.posted) == (0, [["/10000"]])


@pytest.mark.parametrize(
    ("replies", "waited", "said"),
    [
        ([(202, {})], [], None),
        ([(429, {"Retry-After": "60"}), (503, {})], [60, 2], None),
        ([(429, {"Retry-After": "Sun, 06 Nov 1994 08:49:37 GMT"})], [0], None),
        ([(429, {"Retry-After": "61"})], [], "too many requests"),
        ([(429, {})], [], "ten minutes"),
        ([(429, {"Retry-After": f"Sun, 06 Nov 1994 08:49:37 +{'9' * 400}"})], [], "ten minutes"),
        ([(500, {})] * 4, [1, 2, 4], "HTTP 500"),
        ([(403, {})], [], "the key"),
        ([(422, {})], [], "not this host's"),
        ([(301, {"Location": "/in"})], [], "HTTP 301"),
    ],
)
def test_only_what_was_accepted_is_remembered(notify, server, pauses, replies, waited, said):
    server.replies = list(replies)
    result = notify(article())
    assert (result.exit_code, pauses, len(server.posted)) == (bool(said), waited, len(waited) + 1)
    assert (said or "accepted 1 URL") in result.output
    notify()
    assert server.posted == ([["/a/"]] if said else [])


@pytest.mark.parametrize(
    ("path", "answer", "said"),
    [
        (f"/{KEY}.txt", (404, {}, ""), f"{KEY}.txt answers with HTTP 404"),
        (f"/{KEY}.txt", "another-key", "holds other text"),
        ("/news-sitemap.xml", (404, {}, ""), "HTTP 404"),
        ("/news-sitemap.xml", "<html>", "HTML page"),
        ("/news-sitemap.xml", index("{}/gone.xml"), "gone.xml"),
    ],
)
def test_a_site_that_cannot_be_read_is_exit_2_and_never_all_gone(
    notify, server, path, answer, said
):
    notify(article("a/"), article("b/"))
    server.routes["/news-sitemap.xml"] = urlset(article(f"{server.url}/new/"))
    server.routes[path] = answer.format(server.url) if isinstance(answer, str) else answer
    result = notify()
    assert (result.exit_code, server.posted, said in result.output) == (2, [], True)


def test_an_endpoint_that_does_not_answer_is_exit_2_and_is_told_again(notify, server):
    with serving() as closed:
        pass
    assert notify(article(), flags=f"--endpoint {closed.url}").exit_code == 2
    notify()
    assert server.posted == [["/a/"]]


def test_the_key_comes_from_the_environment_and_must_be_one(notify, run, server, monkeypatch):
    notify(article(), flags="--dry-run")
    line = f"notify {server.url} --endpoint {server.url}/in"
    monkeypatch.delenv("INDEXNOW_KEY", raising=False)
    assert [run(f"{line} {key}").exit_code for key in ("", "--key ../short")] == [2, 2]
    monkeypatch.setenv("INDEXNOW_KEY", f"{KEY}\n")
    assert (run(line).exit_code, server.posted) == (0, [["/a/"]])


@pytest.mark.parametrize(
    ("before", "codes"), [(None, []), (b"\xef\xbb\xbf12345678\r\n", []), (b"Mine", ["file-exists"])]
)
def test_a_build_writes_the_key_file_and_never_replaces_one(site, before, codes):
    sitemaps.write(site.output, {"12345678.txt": before} if before else {})
    site.add().build(indexnow_key=12345678)
    assert (site.files()["12345678.txt"], site.codes) == (before or b"12345678", codes)
    assert site.listed == ["a/"]


def test_a_live_story_is_sent_once_whatever_its_date(notify, server):
    notify(article("odd/", "soon"), article("day/", "2026-03-09"))
    assert server.posted == [["/odd/", "/day/"]]
    notify()
    assert server.posted == []


def test_a_folder_with_the_key_files_name_is_left(site):
    (site.output / "12345678.txt").mkdir()
    assert site.add().build(indexnow_key=12345678).codes == ["file-exists"]


def test_each_sitemap_has_a_memory_of_its_own(notify, server):
    notify(article("a/"))
    notify(article("fr/b/"), at="/fr/")
    assert server.posted == [["/fr/b/"]]
    notify()
    assert server.posted == []


def test_nothing_more_is_sent_after_a_refusal(notify, server, monkeypatch):
    monkeypatch.setattr("newssitemap.indexnow.protocol.MAX_URLS_A_REQUEST", 1)
    server.replies = [(403, {})]
    assert (notify(article("a/"), article("b/")).exit_code, server.posted) == (1, [["/a/"]])


@pytest.fixture
def deploying(monkeypatch, server, tmp_path):
    """A built folder with two stories. Each pause passes at once, and may end with the deploy."""
    built = urlset(*(article(f"{server.url}/{name}/") for name in "ab"))
    sitemaps.write(tmp_path, {"out/news-sitemap.xml": built})

    def deploying(seconds):
        waited = []

        def pause(length):
            waited.append(length)
            if sum(waited) >= seconds:
                server.routes["/news-sitemap.xml"] = built

        monkeypatch.setattr("newssitemap.indexnow.live.sleep", pause)
        monkeypatch.setattr("newssitemap.indexnow.live.monotonic", lambda: sum(waited))
        return waited

    return deploying


@cases(
    "earlier",
    {
        "a first deploy": [],
        "a story is missing": [article("a/")],
        "a story is withdrawn": [article("a/"), article("b/"), article("c/")],
        "a headline is corrected": [article("a/"), article("b/").replace("A title", "Typo")],
    },
)
def test_wait_for_sends_what_was_deployed(notify, server, deploying, earlier):
    waited = deploying(600)
    assert notify(*earlier, flags="--wait-for out").exit_code == 0
    assert (server.posted, 600 <= sum(waited) < 630) == ([["/a/", "/b/"]], True)


def test_wait_for_gives_up_after_fifteen_minutes_and_sends_nothing(notify, server, deploying):
    waited = deploying(10_000)
    result = notify(article("a/"), flags="--wait-for out")
    assert (result.exit_code, server.posted, sum(waited) // 60) == (2, [], 15)
    assert "does not list what out does" in result.output


def test_a_slow_run_keeps_what_an_overlapping_one_remembered(notify, server, monkeypatch):
    submit = protocol.submit

    def overtaken(*arguments):
        monkeypatch.setattr(protocol, "submit", submit)
        notify(article("a/"), article("b/"))
        return submit(*arguments)

    monkeypatch.setattr(protocol, "submit", overtaken)
    notify(article("a/"))
    notify(article("a/"))
    assert server.posted == [["/b/"]]


def test_a_busy_day_is_told_in_a_few_lines(notify):
    lines = notify(*(article(f"{n}/") for n in range(100))).output.splitlines()
    assert (len(lines), lines[-2]) == (22, "new: and 80 more, which --format json shows")


def test_a_remembered_key_that_is_no_address_is_forgotten(notify, tmp_path):
    notify(article())
    (memory,) = tmp_path.glob(".cache/newssitemap/*.json")
    memory.write_text(
        json.dumps({"http://a:b/": {"date": "2026-03-10", "title": "", "lastmod": ""}})
    )
    assert list(notify(flags="--format json").json["changes"].values()) == ["new"]


def test_ctrl_c_is_not_taken_for_faults_found(notify, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(protocol, "submit", interrupt)
    assert notify(article()).exit_code == 130


def test_wait_for_does_not_wait_for_expired_stories(notify, deploying):
    waited = deploying(600)
    notify(article("a/"), article("b/"), article("old/", OLD), flags="--wait-for out")
    assert waited == []

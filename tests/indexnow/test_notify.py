"""The requests that `notify` makes, and how it reports each answer."""

import pytest

from newssitemap.indexnow import protocol
from support.server import serving
from support.sitemaps import KEY, article, index, urlset


def test_a_dry_run_sends_and_remembers_nothing(notify, server):
    assert f"new: {server.url}/a/" in notify(article(), flags="--dry-run").output
    assert server.posted == []
    notify()
    assert server.posted == [["/a/"]]


def test_an_index_is_followed_and_a_request_has_at_most_ten_thousand(notify, server):
    server.routes["/1.xml"] = urlset(*(article(f"{server.url}/{n}") for n in range(10_001)))
    server.routes["/news-sitemap.xml"] = index(f"{server.url}/1.xml")
    server.replies = [(200, {}), (403, {})]
    assert notify().exit_code == 1
    assert list(map(len, server.posted)) == [10_000, 1]
    assert notify().exit_code == 0
    assert server.posted == [["/10000"]]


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
    assert result.exit_code == bool(said)
    assert pauses == waited
    assert len(server.posted) == len(waited) + 1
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
    assert result.exit_code == 2
    assert server.posted == []
    assert said in result.output


def test_an_endpoint_that_does_not_answer_is_exit_2_and_is_told_again(notify, server):
    with serving() as closed:
        pass
    assert notify(article(), flags=f"--endpoint {closed.url}").exit_code == 2
    notify()
    assert server.posted == [["/a/"]]


def test_nothing_more_is_sent_after_a_refusal(notify, server, monkeypatch):
    monkeypatch.setattr("newssitemap.indexnow.protocol.MAX_URLS_A_REQUEST", 1)
    server.replies = [(403, {})]
    assert notify(article("a/"), article("b/")).exit_code == 1
    assert server.posted == [["/a/"]]


def test_a_busy_day_is_told_in_a_few_lines(notify):
    lines = notify(*(article(f"{n}/") for n in range(100))).output.splitlines()
    assert len(lines) == 22
    assert lines[-2] == "new: and 80 more, which --format json shows"


def test_ctrl_c_is_not_taken_for_faults_found(notify, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(protocol, "submit", interrupt)
    assert notify(article()).exit_code == 130

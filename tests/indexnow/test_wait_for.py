"""`notify --wait-for`, while a deploy is under way."""

import pytest

from support import sitemaps
from support.sitemaps import KEY, OLD, article, urlset
from support.tables import cases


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

        monkeypatch.setattr("newssitemap.sitemap.waiting.sleep", pause)
        monkeypatch.setattr("newssitemap.sitemap.waiting.monotonic", lambda: sum(waited))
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
    assert server.posted == [["/a/", "/b/"]]
    assert 600 <= sum(waited) < 630


def test_wait_for_gives_up_after_fifteen_minutes_and_sends_nothing(notify, server, deploying):
    waited = deploying(10_000)
    result = notify(article("a/"), flags="--wait-for out")
    assert result.exit_code == 2
    assert server.posted == []
    assert sum(waited) // 60 == 15
    assert "does not list what out does" in result.output


def test_wait_for_does_not_wait_for_expired_stories(notify, deploying):
    waited = deploying(600)
    notify(article("a/"), article("b/"), article("old/", OLD), flags="--wait-for out")
    assert waited == []


def test_the_key_is_the_folders_and_its_file_is_waited_for(
    run, server, deploying, monkeypatch, tmp_path
):
    sitemaps.write(tmp_path / "out", {f"{KEY}.txt": KEY, "humans-of-news.txt": "Desk"})
    server.routes["/news-sitemap.xml"] = (tmp_path / "out/news-sitemap.xml").read_text()
    monkeypatch.setattr(
        "newssitemap.sitemap.waiting.sleep", lambda _: server.routes.update({f"/{KEY}.txt": KEY})
    )
    result = run(f"notify {server.url}/ --wait-for out --endpoint {server.url}/in")
    assert result.exit_code == 0
    assert server.posted == [["/a/", "/b/"]]
    assert "does not serve its key" in result.output


@pytest.mark.parametrize(("status", "lines"), [(301, 0), (302, 15)])
def test_only_a_redirect_that_may_end_is_waited_for_with_a_line_each_minute(
    notify, server, deploying, status, lines
):
    deploying(10_000)
    server.routes["/news-sitemap.xml"] = (status, {"Location": "http://localhost:9/"}, "")
    result = notify(flags="--wait-for out")
    assert result.exit_code == 2
    assert result.output.count("Waiting, minute") == lines
    assert "redirects to another host, http://localhost:9/" in result.output


def test_an_empty_folder_name_does_not_skip_the_wait(notify, server):
    assert notify(article(), flags='--wait-for ""').exit_code == 2
    assert server.posted == []


def test_a_key_that_the_deploy_does_not_bring_is_not_waited_for(notify, server, deploying):
    waited = deploying(10_000)
    del server.routes[f"/{KEY}.txt"]
    result = notify(article("a/"), article("b/"), flags="--wait-for out")
    assert result.exit_code == 2
    assert waited == []
    assert "does not serve its key" in result.output

"""`notify --wait-for`, while a deploy is under way."""

import pytest

from support import sitemaps
from support.sitemaps import OLD, article, urlset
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

        monkeypatch.setattr("newssitemap.indexnow.announce.sleep", pause)
        monkeypatch.setattr("newssitemap.indexnow.announce.monotonic", lambda: sum(waited))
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


def test_wait_for_does_not_wait_for_expired_stories(notify, deploying):
    waited = deploying(600)
    notify(article("a/"), article("b/"), article("old/", OLD), flags="--wait-for out")
    assert waited == []

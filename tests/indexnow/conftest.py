"""`notify`, against a site and an endpoint on loopback."""

import pytest

from support import sitemaps
from support.sitemaps import KEY, NOW, urlset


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

import json
import shlex

import pytest
from click.testing import CliRunner
from hypothesis import settings

from newssitemap.cli import main
from support.hosts import MkDocsProject, PelicanProject
from support.plain import PlainSite
from support.server import serving
from support.sitemaps import NOW

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("NEWS_SITEMAP_NOW", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def site(tmp_path):
    return PlainSite(tmp_path)


@pytest.fixture
def pelican(tmp_path):
    return PelicanProject(tmp_path / "pelican")


@pytest.fixture
def mkdocs(tmp_path):
    return MkDocsProject(tmp_path / "mkdocs")


@pytest.fixture(
    params=[
        pytest.param("pelican", marks=pytest.mark.pelican),
        pytest.param("mkdocs", marks=pytest.mark.mkdocs),
    ]
)
def host(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def server():
    with serving() as running:
        yield running


@pytest.fixture
def run():
    """Run the command. An exception, which users would see as a traceback, fails the test."""

    def run(line, now=NOW):
        environment = {"NEWS_SITEMAP_NOW": now and now.isoformat()}
        words = shlex.split(line)
        result = CliRunner().invoke(main, words, env=environment, catch_exceptions=False)
        if "json" in words and result.exit_code != 2:
            result.json = json.loads(result.stdout)
            result.codes = [finding["code"] for finding in result.json.get("findings", [])]
        return result

    return run

import pytest

from support import sitemaps
from support.pages import HOME


@pytest.fixture
def build(run, tmp_path):
    def build(pages, flags=""):
        sitemaps.write(tmp_path / "out", {"index.html": HOME, **pages})
        result = run(f"build out {flags} --format json")
        if result.exit_code != 2:
            result.entries = sitemaps.entries(tmp_path / "out")
            result.statuses = sitemaps.statuses(tmp_path / ".cache/newssitemap")
        return result

    return build

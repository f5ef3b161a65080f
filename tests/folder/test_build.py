"""The command `newssitemap build FOLDER`: its flags, what stops it, and what does not."""

import os
import subprocess
import sys

import pytest

from support import sitemaps
from support.pages import DATED, meta
from support.processes import COMMAND, on_a_terminal
from support.sitemaps import URL


def test_a_bad_page_or_link_costs_that_page_alone(build, tmp_path):
    out = tmp_path / "out"
    sitemaps.write(
        tmp_path, {"secret/a.html": DATED, "out/huge.html": DATED, "out/.git/a.html": DATED}
    )
    os.truncate(out / "huge.html", 20 * 2**20 + 1)
    os.mkfifo(out / "pipe.html")
    links = {
        "loop.html": "loop.html",
        "away.html": "../secret/a.html",
        "away": "../secret",
        "up": ".",
    }
    for name, target in links.items():
        (out / name).symlink_to(target)
    result = build(
        {"a.html": DATED, "empty.html": "", "binary.html": bytes(range(256))}, "--strict"
    )
    invalid = {source for source, status in result.statuses.items() if status == "invalid"}
    assert invalid == {"huge.html", "pipe.html", "loop.html", "away.html", "away"}
    assert result.exit_code == 0
    assert list(result.entries) == ["a.html"]
    assert result.codes == ["unreadable-page"] * 5


@pytest.mark.parametrize(
    ("line", "files", "said"),
    [
        ("nowhere", {}, "nowhere"),
        ("out/a.html", {}, "Not a directory"),
        ("out --config gone.toml", {}, "gone.toml"),
        ("out", {"newssitemap.toml": "language = en"}, "newssitemap.toml is not valid TOML"),
        ("out", {"newssitemap.toml": "a = 1".encode("utf-16")}, "not in UTF-8"),
        ("out", {"newssitemap.toml": "urls_per_file = 0"}, "[bad-setting]"),
        ("out", {"newssitemap.toml": "site_url = 'news.example'"}, "[bad-site-url]"),
        ("out", {"out/index.html": ""}, "--site-url"),
        (f"out --site-url {URL}", {"out/index.html": ""}, "--publication-name"),
    ],
)
def test_what_stops_it_is_named_and_the_earlier_sitemap_stays(
    build, run, tmp_path, line, files, said
):
    build({"a.html": DATED})
    before = (tmp_path / "out/news-sitemap.xml").read_bytes()
    sitemaps.write(tmp_path, {"out/b.html": DATED, **files})
    result = run(f"build {line}")
    assert result.exit_code == 2
    assert said in result.output
    assert (tmp_path / "out/news-sitemap.xml").read_bytes() == before


def test_a_flag_beats_the_file_and_strict_fails_on_a_warning(build, tmp_path):
    (tmp_path / "n.toml").write_text('publication_name = "File"\nexclude = "b/"')
    pages = {"a.html": DATED, "b/index.html": DATED, "c.html": meta("news_date", "soon")}
    result = build(pages, "--config n.toml --publication-name Flag")
    assert result.exit_code == 0
    assert [each["name"] for each in result.entries.values()] == ["Flag"]
    assert build({}, "--strict").exit_code == 1


def test_a_progress_bar_on_a_terminal(build):
    build({"a.html": DATED})
    assert "Reading pages" in on_a_terminal("build", "out")


def test_it_needs_neither_generator(build):
    build({"a.html": DATED})
    code = f"import sys; sys.modules.update(pelican=None, mkdocs=None); {COMMAND[-1]}"
    assert "Submit:" in subprocess.check_output(
        [sys.executable, "-c", code, "build", "out"], text=True
    )

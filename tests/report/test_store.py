import errno
import os

import pytest

from newssitemap.report import store


def test_the_report_hides_from_git_but_never_hides_the_users_files(site, tmp_path):
    site.add().build().build(report_dir=tmp_path)
    assert (site.report_dir / ".gitignore").read_text() == "*\n"
    assert not (tmp_path / ".gitignore").exists()


@pytest.mark.parametrize("where", ["out/report", "out/a/index.html/x", "blocked/x", "loop", False])
def test_a_report_that_cannot_or_must_not_be_written_costs_nothing(site, tmp_path, where):
    (tmp_path / "blocked").write_text("")
    (tmp_path / "loop").symlink_to("loop")
    site.add().build(report_dir=where)
    assert ("No report was saved" in site.outcome.summary[-1]) == bool(where)
    assert site.listed == ["a/"]
    assert site.codes == []
    assert list(tmp_path.rglob("*.json")) == []


def test_a_renamed_sitemap_or_an_earlier_version_leaves_no_second_report(site):
    site.add().build()
    (site.report_dir / "old.xml.report.json").write_text('{"version": 1}')
    site.build(filename="google.xml")
    assert [path.name for path in site.report_dir.glob("*.json")] == ["google.xml.report.json"]


def test_an_earlier_report_never_passes_for_that_of_a_build_that_saved_none(site, run, monkeypatch):
    site.add().build()
    assert "has changed since" not in run("explain").output
    site.add("b").build(report_dir=False)
    os.utime(site.output / "news-sitemap.xml", (1, 1))  # however coarse the file system's clock
    assert "has changed since" in run("explain").output

    def full_disk(*_arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(store, "write_cache_file", full_disk)
    assert site.build().outcome.summary[-1].endswith("No space left on device")
    assert run("explain").exit_code == 2

import pytest


def test_the_report_hides_from_git_but_never_hides_the_users_files(site, tmp_path):
    site.add().build().build(report_dir=tmp_path)
    assert (site.report_dir / ".gitignore").read_text() == "*\n"
    assert not (tmp_path / ".gitignore").exists()


@pytest.mark.parametrize("where", ["out/report", "out/a/index.html/x", "blocked/x", False])
def test_a_report_that_cannot_or_must_not_be_written_costs_nothing(site, tmp_path, where):
    (tmp_path / "blocked").write_text("")
    site.add().build(report_dir=where)
    assert (site.listed, site.codes, list(tmp_path.rglob("*.json"))) == (["a/"], [], [])

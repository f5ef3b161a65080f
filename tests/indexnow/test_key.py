"""The IndexNow key: its file in a build, and how `notify` finds it."""

import pytest

from support import sitemaps
from support.sitemaps import KEY, article


@pytest.mark.parametrize(
    ("before", "codes"), [(None, []), (b"\xef\xbb\xbf12345678\r\n", []), (b"Mine", ["file-exists"])]
)
def test_a_build_writes_the_key_file_and_never_replaces_one(site, before, codes):
    sitemaps.write(site.output, {"12345678.txt": before} if before else {})
    site.add().build(indexnow_key=12345678)
    assert site.files()["12345678.txt"] == (before or b"12345678")
    assert site.codes == codes
    assert site.listed == ["a/"]


def test_a_folder_with_the_key_files_name_is_left(site):
    (site.output / "12345678.txt").mkdir()
    assert site.add().build(indexnow_key=12345678).codes == ["file-exists"]


def test_the_key_comes_from_the_environment_and_must_be_one(notify, run, server, monkeypatch):
    notify(article(), flags="--dry-run")
    line = f"notify {server.url} --endpoint {server.url}/in"
    monkeypatch.delenv("INDEXNOW_KEY", raising=False)
    assert [run(f"{line} {key}").exit_code for key in ("", "--key ../short")] == [2, 2]
    monkeypatch.setenv("INDEXNOW_KEY", f"{KEY}\n")
    assert run(line).exit_code == 0
    assert server.posted == [["/a/"]]


@pytest.mark.parametrize("folder", ["/paper/", "/paper/news/"])
def test_a_key_under_a_sub_path_is_located_and_vouches_for_that_path_alone(notify, server, folder):
    server.routes = {f"/{KEY}.txt": "<html>Not found</html>", f"{folder}{KEY}.txt": KEY}
    stories = (
        article("paper/news/a/"),
        article("other/"),
        article("https://preview.example/paper/news/b/"),
    )
    result = notify(*stories, at="/paper/news/")
    assert result.exit_code == 0
    assert server.posted == [["/paper/news/a/"]]
    assert "Left out 2 URLs" in result.output

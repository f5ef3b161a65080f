import gzip
import os
import tempfile
from datetime import timedelta
from pathlib import Path

import pytest

from support.processes import NOBODY, status_of
from support.sitemaps import NOW, OLD, article, index, urlset, write

LATER = NOW + timedelta(hours=18)


def snapshot(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: (path.read_bytes(), path.stat().st_ino) for path in files}


def test_refreshing_gives_the_bytes_of_a_rebuild(site, run):
    site.add("early", "date: 2026-03-09T00:00:00Z").add("late", "keywords: kept")
    site.add("press", "date: 2026-03-09T00:00:00Z\ngenres: PressRelease").build(split_by_label=True)
    result = run("refresh out --format json", now=LATER)
    assert len(result.json["dropped"]) == 2
    assert result.json["kept"] == 1
    assert site.files() == site.build(now=LATER, split_by_label=True).files() != {}
    assert site.entries["press/"] == {}


def test_links_to_a_dropped_translation_go_from_other_files_too(site, run):
    site.add("en", "story: s").add("fr", "story: s\nlang: fr")
    site.add("de", "story: s\nlang: de\ndate: 2026-03-09T00:00:00Z").build(urls_per_file=2)
    assert "Dropped 1 expired article from 2 files" in run("refresh out", now=LATER).output
    assert site.entries["en/"]["hreflang"] == {"en": "en/", "fr": "fr/"}


def test_all_else_in_another_generators_file_stays(run, tmp_path):
    def document(*urls):
        prologue = '<?xml version="1.0" encoding="ISO-8859-1"?>\n<?xml-stylesheet href="s"?>\n'
        return (prologue + urlset("<!-- note -->", *urls)).encode("latin-1")

    kept = [
        article("a/", name="<![CDATA[é & co]]>"),
        "<url><loc>https://news.example/plain/</loc></url>",
        article("any-zone/", "2026-03-08"),
        article("unclear/", "last week"),
    ]
    packed = gzip.compress(document(article("old/", OLD), *kept, article("older/", OLD)))
    write(tmp_path, {"maps/n.xml.gz": packed})
    path = tmp_path / "maps/n.xml.gz"
    path.chmod(0o640)
    assert "Kept 1 article whose date" in run("refresh . --filename maps/n.xml.gz").output
    assert gzip.decompress(path.read_bytes()) == document(*kept)
    assert path.stat().st_mode & 0o777 == 0o640


def test_a_file_with_nothing_to_drop_is_not_touched(site, run):
    before = snapshot(site.add().build().output)
    assert run("refresh out").exit_code == 0
    assert snapshot(site.output) == before
    run("refresh out --max-age-hours 1")
    assert site.entries == {"a/": {}}


@pytest.mark.parametrize(
    "second", ["gone.xml", "cut.xml", "news-sitemap.xml", "../up.xml", "https://else.example/1.xml"]
)
def test_a_file_that_cannot_be_read_stops_it_before_any_change(run, tmp_path, second):
    stale = urlset(article(date=OLD))
    files = {"news-sitemap.xml": index("1.xml", second), "1.xml": stale, "cut.xml": stale[:-20]}
    write(tmp_path / "out", {**files, "../up.xml": stale})
    before = snapshot(tmp_path)
    result = run("refresh out")
    assert result.exit_code == 2
    assert len(result.output.splitlines()) == 1
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("arguments", ["nowhere", ".", "out --max-age-hours nan"])
def test_no_sitemap_or_a_wrong_option_is_exit_2(site, run, arguments):
    site.add().build()
    assert run(f"refresh {arguments}").exit_code == 2


def test_links_stay_to_an_address_that_is_also_listed_fresh(run, tmp_path):
    link = '<xhtml:link rel="alternate" hreflang="en" href="https://news.example/a/"/>'
    urls = article("a/", OLD), article("a/"), article("fr/", beside=link)
    write(tmp_path, {"news-sitemap.xml": urlset(*urls)})
    run("refresh .")
    assert (tmp_path / "news-sitemap.xml").read_text() == urlset(*urls[1:])


def test_the_quiet_days_url_is_not_that_of_a_deleted_page(site, run):
    site.add("kept", "date: 2026-03-09").add("deleted").build()
    (site.output / "deleted/index.html").unlink()
    run("refresh out --now 2026-04-01")
    assert site.entries == {"kept/": {}}


def test_it_says_what_it_changed_before_a_part_could_not_be_replaced(site, run, monkeypatch):
    site.add("a").add("b").build(urls_per_file=1)
    replace = os.replace

    def only_the_first(path, target):
        if target.endswith("-2.xml"):
            raise PermissionError(1, "Operation not permitted", str(target))
        return replace(path, target)

    monkeypatch.setattr(os, "replace", only_the_first)
    result = run("refresh out --now 2026-04-01")
    assert result.exit_code == 2
    assert site.listed == ["b/"]
    assert len(site.files()) == 3
    assert "Only out/news-sitemap-1.xml was changed." in result.output


@pytest.mark.skipif(os.getuid() != 0, reason="only root can act as two users")
def test_a_member_of_the_files_group_keeps_the_group(run):
    web = 33
    run("refresh --help")  # so that all is imported while we may still read it
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "news-sitemap.xml")
        path.write_text(urlset(article(date=OLD)))
        for each, mode in ((path.parent, 0o770), (path, 0o660)):
            os.chown(each, 0, web)
            each.chmod(mode)

        def as_a_member():
            os.setgroups([web])
            os.setgid(NOBODY)
            os.setuid(NOBODY)
            return run(f"refresh {folder}").exit_code

        assert status_of(as_a_member) == 0
        assert path.stat().st_uid == NOBODY
        assert path.stat().st_gid == web

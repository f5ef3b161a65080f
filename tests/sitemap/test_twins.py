"""Servers prefer `a.html.gz` to `a.html`, so no such twin may be left stale."""

import gzip

from support import sitemaps


def test_a_build_packs_a_gzip_twin_again_and_removes_those_that_it_cannot(site):
    site.add().build()
    names = ("a/index.html", "news-sitemap.xml", "robots.txt")
    twins = {f"{name}{suffix}": "Stale" for name in names for suffix in (".gz", ".br", ".zst")}
    sitemaps.write(site.output, {"robots.txt": "", "b.html.br": "Another's", **twins})
    site.build(structured_data=True)
    for name in names:
        packed = (site.output / f"{name}.gz").read_bytes()
        assert gzip.decompress(packed) == (site.output / name).read_bytes()
    assert [path.name for path in site.output.rglob("*.[bz][rs]*")] == ["b.html.br"]
    assert "Removed 6 compressed files" in site.outcome.summary[-1]


def test_refresh_does_so_too(site, run):
    site.add().build()
    sitemaps.write(site.output, {"news-sitemap.xml.gz": "Stale", "news-sitemap.xml.br": "Stale"})
    assert "news-sitemap.xml.br" in run("refresh out --now 2026-04-01").output
    files = site.files()
    assert gzip.decompress(files.pop("news-sitemap.xml.gz")) == files.pop("news-sitemap.xml")
    assert files == {}


def test_a_leftover_part_takes_its_twins_with_it(site):
    site.add("a").add("b").build(urls_per_file=1)
    sitemaps.write(site.output, {"news-sitemap-2.xml.gz": "", "news-sitemap-2.xml.br": ""})
    assert list(site.build().files()) == ["news-sitemap.xml"]


def test_another_tools_packed_sitemap_is_no_twin_but_our_own_is(site):
    theirs = {"news-sitemap.xml.gz": gzip.compress(b"Theirs")}
    sitemaps.write(site.output, theirs)
    assert site.add().build().codes == ["file-exists"]
    assert site.files() == theirs
    ours = gzip.compress(b"<!-- Written by newssitemap for news-sitemap.xml -->")
    sitemaps.write(site.output, {"news-sitemap.xml.gz": ours})
    assert site.build().listed == ["a/"]

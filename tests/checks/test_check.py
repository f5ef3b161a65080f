import gzip

import pytest

import newssitemap
from support.sitemaps import NOW, OLD, URL, article, index, urlset, write
from support.tables import cases

GOOD = urlset(article())
LIMIT = 50 * 1024 * 1024


def link(hreflang):
    return f'<xhtml:link rel="alternate" hreflang="{hreflang}" href="{URL}a/"/>'


@pytest.fixture
def check(run, tmp_path):
    def check(files, arguments="out"):
        write(tmp_path / "out", files if isinstance(files, dict) else {"news-sitemap.xml": files})
        return run(f"check {arguments} --format json")

    return check


@cases(
    "document",
    {
        "any prefix": GOOD.replace("news:", "n:").replace(":news=", ":n="),
        "a BOM": b"\xef\xbb\xbf" + GOOD.encode(),
        "gzip": gzip.compress(GOOD.encode()),
        "comments, CDATA and white space": urlset(
            article(language="\n e<!-- -->n <?pi?>", name="<![CDATA[A & B]]>")
        ),
        "W3C date forms": urlset(
            article("a/", "2026-03-10"), article("b/", "2026-03-10T09:00:00.5-01:00")
        ),
        "dates alone at the window's edges": urlset(
            article(date="2026-03-08"), article("b/", "2026-03-11")
        ),
        "a plain URL": urlset(
            f"<url><loc>{URL}</loc><changefreq>daily</changefreq><priority>1</priority></url>"
        ),
        "hreflang forms": urlset(
            article(beside="".join(map(link, ["x-default", "tl", "zh-hant-HK", "yue", "iw"])))
        ),
        "empty optional elements": urlset(article(after="<news:keywords/><news:stock_tickers/>")),
        "another extension": urlset(
            article(beside='<v:video xmlns:v="http://www.google.com/schemas/sitemap-video/1.1"/>')
        ),
    },
)
def test_what_xml_and_google_allow_is_fine(check, document):
    result = check(document, "out --strict")
    assert result.exit_code == 0
    assert result.json["version"] == 1
    assert result.codes == []


@pytest.mark.parametrize(
    ("code", "severity", "url"),
    [
        ("missing-tag", "error", article(name=" ")),
        ("missing-tag", "error", "<url/>"),
        ("unknown-tag", "error", article(after="<news:author>X</news:author>")),
        ("unknown-tag", "error", article(after="<news:title>Again</news:title>")),
        ("unknown-tag", "error", article(name="A <b>B</b>")),
        ("bad-url", "error", article("a b/")),
        ("bad-url", "error", article("//news.example/a/")),
        ("bad-url", "error", article("x" * 2048)),
        ("bad-date", "error", article(date="2026-03-10T09:00:00")),
        ("bad-date", "error", article(date="2026-02-30")),
        ("bad-language", "error", article(language="en-US")),
        ("bad-language", "error", article(language="zh")),
        ("bad-language", "error", article(language="419")),
        *(
            ("bad-language", "error", article(beside=link(tag)))
            for tag in ("fil", "es-419", "en-UK")
        ),
        ("bad-date", "error", article(date="1404-12-19")),
        ("bad-url", "error", article("https://[abc]/a/")),
        ("escaped-twice", "warning", article(name="![CDATA[Times]]")),
        ("bad-ticker", "error", article(after="<news:stock_tickers>NASD:A</news:stock_tickers>")),
        (
            "too-many-tickers",
            "error",
            article(after=f"<news:stock_tickers>{'A:B, ' * 5}A:B</news:stock_tickers>"),
        ),
        ("bad-genre", "error", article(before="<news:genres>Press Release</news:genres>")),
        ("bad-genre", "warning", article(before="<news:genres>Blog, oped</news:genres>")),
        ("bad-access", "error", article(before="<news:access>Free</news:access>")),
        ("bad-access", "warning", article(before="<news:access>subscription</news:access>")),
        ("bad-order", "warning", article(after="<news:access>Subscription</news:access>")),
        ("duplicate-url", "warning", article("first/")),
        ("stale-article", "warning", article(date="2026-03-08T11:59:59Z")),
        ("stale-article", "warning", article(date="2026-03-07")),
        ("future-date", "warning", article(date="2026-03-10T13:00:01Z")),
        ("escaped-twice", "warning", article(name="A &amp;amp; B")),
        ("bad-name", "warning", article(name="時報（訂閱）")),
    ],
    ids=lambda value: value[:16],
)
def test_each_fault_has_its_code_line_and_fix(check, code, severity, url):
    result = check(urlset(article("first/"), url))
    (found,) = result.json["findings"]
    assert found["code"] == code
    assert found["severity"] == severity
    assert found["line"] == 3
    assert found["source"] == "out/news-sitemap.xml"
    assert found["fix"][-1] == "."
    assert result.exit_code == (severity == "error")
    assert check({}, "out --strict").exit_code == 1


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))


@pytest.mark.parametrize(
    ("code", "document"),
    [
        ("bad-xml", ""),
        ("bad-xml", GOOD[:-30]),
        ("bad-xml", bytes(range(256))),
        ("bad-xml", gzip.compress(GOOD.encode(), mtime=0)[:-20]),
        ("bad-xml", "<!DOCTYPE html><html><body>Not found<br></body></html>"),
        ("bad-xml", f'<!DOCTYPE urlset SYSTEM "urlset.dtd">{GOOD}'),
        ("bad-xml", f'<!DOCTYPE x [<!ENTITY e0 "a">{LAUGHS}]>{urlset(article(name="&e12;"))}'),
        ("bad-xml", urlset("<url>" * 5000)),
        ("bad-namespace", "<rss/>"),
        ("bad-namespace", "<urlset><url/><url/></urlset>"),
        ("bad-namespace", urlset(article(), article()).replace("news/0.9", "news/0.9/")),
        ("bad-encoding", GOOD.encode("utf-16")),
        ("bad-encoding", f'<?xml version="1.0" encoding="latin1"?>{GOOD}'),
        ("bad-url", index("https://[abc]/1.xml")),
        ("empty-sitemap", urlset()),
        ("empty-sitemap", index()),
        ("too-many-urls", urlset(*(article(f"{n}/") for n in range(1001)))),
    ],
    ids=lambda value: repr(value[:14]),
)
def test_a_fault_of_the_whole_file_is_one_finding(check, code, document):
    assert check(document).codes == [code]


@pytest.mark.parametrize("pack", [bytes, lambda data: gzip.compress(data, 1)])
def test_past_fifty_megabytes_is_refused(check, pack):
    assert check(pack(b" " * (LIMIT + 1))).codes == ["file-too-large"]


def test_a_flood_of_one_fault_is_counted(check):
    findings = check(urlset(article(), *["<x/>"] * 1500)).json["findings"]
    assert len(findings) == 1001
    assert findings[-1]["message"][:17] == "500 more of this "


def test_a_file_of_nothing_but_faults_is_not_read_to_its_end(check):
    findings = check(urlset(article(), "<a/>" * 200_000)).json["findings"]
    assert findings[-1]["message"].startswith("49,000 more")
    assert check(urlset("<url/>" * 50_001)).codes == ["too-many-urls"]
    assert check(index(*["gone.xml"] * 50_001)).codes == ["too-many-urls"]
    assert check(urlset("<a/>" * 2_500_000)).codes == ["file-too-large"]


def test_the_dialect_decides_what_belongs(check):
    document = urlset(article(after="<news:keywords>k</news:keywords>"))
    assert check(document, "out --dialect minimal").codes == ["unknown-tag"]
    assert check(document, "out --dialect 2006").codes == ["unknown-tag"] * 2


def test_an_index_is_followed_inside_its_folder_alone(check, tmp_path):
    write(tmp_path, {"secret.xml": urlset(article(language="SECRET"))})
    (tmp_path / "out").mkdir()
    (tmp_path / "out/link.xml").symlink_to(tmp_path / "secret.xml")
    unreadable = ["../secret.xml", "%2e%2e/secret.xml", "link.xml", "https://else.example/one.xml"]
    locs = ["one.xml", "two.xml.gz", "news-sitemap.xml", "gone.xml", "%00", *unreadable]
    files = {"one.xml": GOOD, "two.xml.gz": gzip.compress(GOOD.encode())}
    result = check({"news-sitemap.xml": index(*locs), **files})
    assert result.codes == ["duplicate-url", "nested-index", *["missing-sitemap"] * 6]
    assert "SECRET" not in result.output


def test_pages_are_read_from_the_folder(check):
    pages = {
        "fine/index.html": "",
        "bare.html": "",
        "hidden/index.html": "<meta name=robots content=noindex>",
        "moved/index.html": '<meta http-equiv=refresh content="0;url=/fine/">',
        "twin/index.html": '<link rel=canonical href="/fine/">',
        "closed/index.html": "",
        "robots.txt": "User-agent: *\nDisallow: /\n\nUser-agent: Googlebot\nDisallow: /*osed/",
    }
    locs = ["fine/", "bare", "gone/", "hidden/", "moved/", "twin/", "closed/"]
    result = check({"news-sitemap.xml": urlset(*map(article, locs)), **pages}, "out --pages")
    assert result.codes == ["no-page", "noindex", "redirect", "not-canonical", "blocked-page"]


def test_the_page_of_a_plain_url_is_read_too(check):
    assert check(urlset(f"<url><loc>{URL}gone/</loc></url>"), "out --pages").codes == ["no-page"]


def test_site_url_says_where_the_folder_is_served(check):
    files = {"news-sitemap.xml": urlset(article("desk/a/"), article("b/")), "a/index.html": ""}
    assert check(files, f"out --pages --site-url {URL}desk").codes == ["bad-url"]


def test_from_python(tmp_path):
    write(tmp_path, {"news-sitemap.xml": urlset(article(date=OLD))})
    assert [finding.code for finding in newssitemap.check(tmp_path, now=NOW)] == ["stale-article"]
    with pytest.raises(OSError, match="nowhere"):
        newssitemap.check("nowhere")
    with pytest.raises(ValueError, match="dialect"):
        newssitemap.check(tmp_path, dialect="2020")


def test_a_folder_is_served_under_the_path_where_its_pages_are_found(check):
    pages = {
        "index.html": "",
        "a/index.html": "",
        "b.html": "",
        "robots.txt": "User-agent: *\nDisallow: /",
    }
    urls = [article("paper/a/"), article("paper/b")]
    assert check({"news-sitemap.xml": urlset(*urls), **pages}, "out --pages").codes == []
    assert check(urlset(*urls, article("paper/gone/")), "out --pages").codes == ["no-page"]
    assert check(urlset(f"<url><loc>{URL}paper/</loc></url>"), "out --pages").codes == []
    assert "no-page" in check(urlset(article("gone/")), "out --pages").codes


def test_a_page_or_part_outside_the_sitemaps_directory_is_a_warning(check):
    files = {"news/map.xml": index("other/1.xml"), "other/1.xml": GOOD, "a/index.html": ""}
    result = check(files, "out --filename news/map.xml --pages")
    assert result.exit_code == 0
    assert result.codes == ["bad-url", "bad-url"]


@pytest.mark.parametrize(
    ("robots", "codes"),
    [
        ("User-agent: *\nCrawl-delay: 10\nUser-agent: Other\nDisallow: /a", ["blocked-page"]),
        ("User-agent: *\nAllow: /x\nUser-agent: Other\nDisallow: /a", []),
        ("User-agent: Googlebot/2.1\nDisallow: /a", ["blocked-page"]),
        ("User-agent: Google\nDisallow: /", []),
        ("User-agent: Googlebot-Image\nDisallow: /", []),
        ("User-agent: *\nDisallow: /\nUser-agent: Googlebot-News\nDisallow:", []),
        (
            "User-agent: Googlebot\nDisallow: /\nUser-agent: googlebot\nAllow: /*/$",
            ["blocked-sitemap"],
        ),
        ("\ufeffuser agent : * # all\rDissallow: /a # this", ["blocked-page"]),
        ("Disallow: /", []),
        pytest.param(f"User-agent: *\n{'#' * 500 * 1024}\nDisallow: /", [], id="past 500 KiB"),
    ],
)
def test_robots_txt_is_read_as_google_reads_it(check, robots, codes):
    files = {"news-sitemap.xml": GOOD, "a/index.html": "", "robots.txt": robots}
    assert check(files, "out --pages").codes == codes


def test_it_ends_by_saying_what_it_read(check, run):
    plain = f"<url><loc>{URL}</loc></url>"
    result = check({"news-sitemap.xml": index("1.xml"), "1.xml": urlset(article(), plain)})
    assert result.json["read"] == {"files": 2, "urls": 2, "articles": 1}
    assert (
        run("check out").output == "Read 2 files with 2 URLs and 1 news article. No faults found.\n"
    )
    check(urlset(plain))
    assert run("check out").output.endswith(
        "0 news articles. It is a quiet day, or this is not a news sitemap.\n"
    )


@pytest.mark.parametrize(
    ("title", "codes"),
    [
        ("Dam opens - Times", ["name-in-title"]),
        ("Times | Dam opens", ["name-in-title"]),
        ("Times - a history", []),
    ],
)
def test_the_publications_name_in_a_title(run, tmp_path, title, codes):
    (tmp_path / "a.xml").write_text(urlset(article().replace("A title", title)))
    assert run("check a.xml --format json").codes == codes

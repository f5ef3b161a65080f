"""Mistakes that would else cost a story or a value with no word."""

import struct

import pytest

from support import sitemaps
from support.pages import articles_in, png
from support.tables import cases

# Its two fields are a width and a height of 1,200.
TIFF = b"II*\0" + struct.pack("<IH" + "HHII" * 2 + "I", 8, 2, 256, 3, 1, 1200, 257, 3, 1, 1200, 0)


@cases(
    ("header", "fixes"),
    {
        "a letter short": ("News-Sitemp: false", ["Did you mean news_sitemap?"]),
        "the singular": ("news_keyword: a", ["Did you mean news_keywords?"]),
        "a theme's own": ("news_desk_phone: 12", []),
        "not after news_": ("sitemp: false", []),
        "named in the setting fields": ("news_images: a.png", []),
    },
)
def test_a_key_that_is_nearly_ours(site, header, fixes):
    site.add("a", header).build(fields={"section": "news_images"})
    assert [each.fix for each in site.outcome.findings] == fixes


@pytest.mark.parametrize(
    ("header", "genres"),
    [("genre: op-ed", "OpEd"), ("genre: [jazz, blog]", "Blog"), ("genre: jazz", "Satire")],
)
def test_the_key_genre_counts_only_for_googles_words(site, header, genres):
    site.add("a", header).build(defaults={"*": {"genres": "Satire"}})
    assert (site.entries["a/"]["genres"], site.codes) == (genres, [])


@pytest.mark.parametrize(
    ("typed", "advised"),
    [("AAPL.O", "NASDAQ:AAPL"), ("vod.l", "LON:VOD"), ("BRK.B", "EXCHANGE:BRK.B")],
)
def test_the_advice_for_a_wire_services_ticker(site, typed, advised):
    (finding,) = site.add("a", f"ticker: {typed}").build().outcome.findings
    assert finding.fix == f"Write it as {advised}."


@pytest.mark.parametrize(("path", "closed"), [("", ["a.md"]), ("paper/", [])])
def test_a_robots_txt_that_closes_a_listed_story_where_crawlers_read_it(site, path, closed):
    rules = "User-agent: *\nDisallow: /\n\nUser-agent: Googlebot-News\nDisallow: /*a/\n"
    sitemaps.write(site.output, {"robots.txt": rules})
    site.host["url"] += path
    site.add("a").add("b").add("old-a", f"date: {sitemaps.OLD}").build(robots_txt=False)
    assert [(each.source, each.code) for each in site.outcome.findings] == [
        (source, "blocked-page") for source in closed
    ]
    assert len(site.listed) == 2


@pytest.mark.parametrize(("level", "codes"), [("notice", []), ("warning", ["future-date"])])
def test_a_leak_is_reported_despite_another_fault_where_it_is_to_stop_the_build(site, level, codes):
    site.add("a", "date: 2026-03-11\nlang: zz").add("b")
    assert site.build(timezone="UTC", finding_levels={"future-date": level}).codes == codes


@cases(
    ("body", "head", "image"),
    {
        "the first that is large enough": (
            '<img src="/icon.png"><img src="../p%20q.png">',
            "",
            "p%20q.png",
        ),
        "og:image comes first": (
            '<img src="/p q.png">',
            '<meta property=og:image content="/o">',
            "o",
        ),
        "another site's can't be measured": ('<img src="https://cdn.example/p q.png">', "", None),
        "one that is missing": ('<img src="/gone.png">', "", None),
        "in a format that Google does not read": ('<img src="/scan.tif">', "", None),
        "outside the folder": ('<img src="/%2e%2e%2foutside.png">', "", None),
        "with no text, the page's own article": (
            "",
            '<img src=/logo.png><article><aside><img src=/logo.png></aside><img src="/p q.png">',
            "p%20q.png",
        ),
        "not a teaser's": ("", '<article><h1>A</h1></article><article><img src="/logo.png">', None),
    },
)
def test_a_picture_in_the_text_stands_in_for_an_image(site, body, head, image):
    large = dict.fromkeys(["p q.png", "logo.png", "../outside.png"], png(250, 200))
    sitemaps.write(site.output, large | {"icon.png": png(249, 200), "scan.tif": TIFF})
    assert site.add("a", head=head, html=body).build().entries["a/"].get("image") == image


@cases(
    "content",
    {
        "a TIFF": TIFF,
        "a PDF": "%PDF-1.7",
        "an empty file": "",
        "a Git LFS pointer": "version https://git-lfs.github.com/spec/v1",
        "an error page with an icon": "<html><body><svg></svg>",
    },
)
def test_check_refuses_an_image_that_google_cannot_read(site, run, content):
    sitemaps.write(site.output, {"photo.jpg": content})
    site.add("a", "image: photo.jpg").build(structured_data=True)
    assert run("check out --markup --format json").codes == ["missing-image"]


@cases(
    "authors",
    {
        "a mapping": "[{name: Harbour Wire, type: Organization}, City desk]",
        "as text on one line": "['{type: organization, name: \"Harbour Wire\"}', City desk]",
        "as a Markdown header's lines": (
            "['- name: Harbour Wire', 'type: organization', '- name: City desk']"
        ),
    },
)
def test_an_agency_is_an_organization(site, authors):
    site.add("a", f"authors: {authors}").build(structured_data=True)
    assert articles_in(site.output / "a/index.html")[0]["author"] == [
        {"@type": "Organization", "name": "Harbour Wire"},
        {"@type": "Person", "name": "City desk"},
    ]


@cases(
    "start",
    {
        "BMP": b"BM",
        "GIF": b"GIF89a",
        "JPEG": b"\xff\xd8\xff\xe0",
        "WebP": b"RIFF\n\0\0\0WEBPVP8 ",
        "AVIF": b"\0\0\0\x1cftypmif1\0\0\0\0avif",
        "SVG": b'<?xml version="1.0"?>\n<!-- a map -->\n<svg width="9" height="9"/>',
    },
)
def test_check_takes_each_format_that_google_reads(site, run, start):
    sitemaps.write(site.output, {"photo": start})
    site.add("a", "image: photo").build(structured_data=True)
    assert run("check out --markup --format json").codes == []


def test_a_coming_story_with_no_page_is_no_leak(site):
    site.add("a", "date: 2026-03-12", page=None).add("b")
    assert site.build(finding_levels={"future-date": "warning"}).codes == []


def test_a_coming_story_with_a_fault_is_no_reason_to_rebuild(site):
    site.add("a", "date: 2026-03-10T15:00:00Z\nlang: zz").add("b").build()
    assert "when b.md expires" in "".join(site.outcome.summary)

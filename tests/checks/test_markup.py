"""`check --markup`. Every entry is titled "A title", is in English, and is from 09:00 UTC."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import newssitemap
from support.pages import png, script
from support.sitemaps import FRESH, NOW, URL, article, urlset, write
from support.tables import cases

IMAGES = {
    "big.png": png(250, 200),
    "small.png": png(249, 200),
    "a.svg": '<svg width="9" height="9"/>',
}


def page(before="", **properties):
    usual = {
        "@type": "NewsArticle",
        "headline": "A title",
        "datePublished": FRESH,
        "image": "/big.png",
    }
    return before + script(usual | properties)


def codes(folder, html, entry=None):
    files = {"news-sitemap.xml": urlset(entry or article()), "a/index.html": html}
    write(
        folder, {**files, **IMAGES, "robots.txt": "User-agent: Googlebot-Image\nDisallow: /closed"}
    )
    findings = newssitemap.check(folder, now=NOW, markup=True)
    for each in findings:
        assert each.level == ("notice" if "names no image" in each.message else "warning")
    return [each.code for each in findings]


@cases(
    ("html", "expected"),
    {
        "all agrees": (page(), []),
        "another headline": (page(headline="Other"), ["title-mismatch"]),
        "the title holds it": (page("<title>A  TITLE | Times</title>", headline="Other"), []),
        "og:title holds it": (
            page("<meta property=og:title content='A title'>", headline="Other"),
            [],
        ),
        "a later h1 holds it": (
            page("<h1>Logo</h1><h1>A <em>title</em></h1>", headline="Other"),
            [],
        ),
        "within a minute": (page(datePublished="2026-03-10T10:01:00+0100"), []),
        "over a minute": (page(datePublished="2026-03-10T09:01:01Z"), ["date-mismatch"]),
        "a date alone in some zone": (page(datePublished="2026-03-09"), []),
        "a date alone in no zone": (page(datePublished="2026-03-11"), ["date-mismatch"]),
        "Open Graph's date counts too": (
            page("<meta property=article:published_time content=2026-03-01>"),
            ["date-mismatch"],
        ),
        "a time with no zone": (page(datePublished="2026-03-10 09:00"), ["bad-markup"]),
        "a time with no zone may be Tokyo's": (
            page(datePublished="2026-03-10 18:00"),
            ["bad-markup"],
        ),
        "name stands in for headline": (page(headline=None, name="A title"), []),
        "a script in the body, in capitals": (
            page().replace("ld+json", "LD+JSON").replace("<script", "<body><script"),
            [],
        ),
        "an empty title": (
            page(headline="Other").replace("<script", "<title></title><script"),
            ["title-mismatch"],
        ),
        "an empty script": (page('<script type="application/ld+json"></script>'), ["bad-markup"]),
        "our own script's date is compared, but its headline confirms nothing": (
            page(datePublished="2026-03-01").replace("<script", "<script data-newssitemap"),
            ["title-mismatch", "date-mismatch"],
        ),
        "an unreadable update": (page(dateModified="March 10"), ["bad-markup"]),
        "no date": (page(datePublished=None), []),
        "a region is no difference": (page("<html lang=en-GB>"), []),
        "another language": (page("<html lang=de>"), ["language-mismatch"]),
        "a second script that does not parse": (
            page('<script type="application/ld+json">{,}</script>'),
            ["bad-markup"],
        ),
        "one large image is enough": (page(image=["/small.png", {"contentUrl": "../big.png"}]), []),
        "a small image": (page(image="/small.png"), ["small-image"]),
        "an image elsewhere may be large": (
            page(image=["/small.png", "https://cdn.example/a.png"]),
            [],
        ),
        "an SVG has any size": (page(image="/a.svg"), []),
        "an absent image": (page(image="/gone.png"), ["missing-image"]),
        "no image": (page(image=[]), ["missing-image"]),
        "a teaser is not the page's": (
            page(script({"@type": "Article", "url": "/teaser/", "datePublished": "2020-01-01"})),
            [],
        ),
        "an image by reference": (
            page(script({"@id": "#i", "url": "/small.png"}), image={"@id": "#i"}),
            ["small-image"],
        ),
        "no Article": (
            "<title>A title</title><meta property=og:image content=/big.png>",
            ["no-markup"],
        ),
        "microdata is markup": (
            "<div itemscope itemtype=http://schema.org/BlogPosting><h1>A title",
            ["missing-image"],
        ),
        "nested too deeply": (
            f'<title>A title</title><script type="application/ld+json">{"[" * 100_000}</script>',
            ["bad-markup", "missing-image"],
        ),
    },
)
def test_a_page_against_its_entry(tmp_path, html, expected):
    assert codes(tmp_path, html) == expected


def test_typography_and_entities_are_no_difference(tmp_path):
    entry = article().replace("A title", '"Q&amp;A" -- it\'s over...')
    assert codes(tmp_path, page(headline="“Q&amp;amp;A”—It’s over…"), entry) == []


@pytest.mark.parametrize(("stated", "listed"), [("zh-Hant", "zh-cn"), ("nb-NO", "no"), ("", "en")])
def test_a_variety_of_the_language_is_no_difference(tmp_path, stated, listed):
    assert codes(tmp_path, page(f'<html lang="{stated}">'), article(language=listed)) == []


def test_an_image_that_is_closed_to_googles_crawler(tmp_path):
    write(tmp_path, {"closed.png": IMAGES["big.png"]})
    assert codes(tmp_path, page(image="/closed.png")) == ["missing-image"]


def test_a_quiet_days_plain_url_is_no_story(tmp_path):
    assert codes(tmp_path, "", f"<url><loc>{URL}a/</loc></url>") == []


def test_over_http_only_the_start_of_an_image_on_this_host_is_read_and_once(run, server):
    def endless(handler):
        handler.answer(200, {}, png(10, 10))
        while not handler.server.closing.is_set():
            handler.wfile.write(bytes(2**16))

    server.routes = {f"/{number}": page(image="/logo.png") for number in range(20)}
    server.routes["/far"] = page(image="http://127.0.0.1:1/a.png")
    server.routes["/news-sitemap.xml"] = urlset(
        *(article(server.url + each) for each in server.routes)
    )
    server.routes["/logo.png"] = endless
    assert run(f"check {server.url} --markup --format json").codes == ["small-image"] * 20
    assert server.asked.count("/logo.png") <= 4  # as many as ask at one time


NAMES = (
    "@type @id @graph @value mainEntity mainEntityOfPage url name headline datePublished "
    "dateModified image author publisher keywords about tickerSymbol genre isAccessibleForFree"
)
WORDS = ("NewsArticle", "#a", "/big.png", "//[", "\0", "\ud800", FRESH, "9999-12-31T23:59-23:59")
names = st.sampled_from(NAMES.split())
anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(WORDS),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(names, inner, max_size=4),
    max_leaves=8,
)


@settings(max_examples=200)
@given(st.dictionaries(names, anything, max_size=4), anything, st.binary(max_size=30))
def test_json_ld_and_images_of_any_shape_give_findings_and_no_traceback(properties, other, image):
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder), {"odd.jpg": b"\xff\xd8\xff" + image})
        html = page(f"<meta property=og:image content=/odd.jpg>{script(other)}", **properties)
        found = codes(Path(folder), html)
    assert len(found) == len(set(found)) or found.count("bad-markup") == 2


def test_an_entry_with_a_date_alone_agrees_with_a_time_on_that_day(tmp_path):
    assert codes(tmp_path, page(), article(date="2026-03-10")) == []


def test_two_dates_alone_a_day_apart_do_not_agree(tmp_path):
    entry = article(date="2026-03-10")
    assert codes(tmp_path, page(datePublished="2026-03-09"), entry) == ["date-mismatch"]

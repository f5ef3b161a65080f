"""A built page is decoded and parsed as a browser does it."""

import json

import pytest

from newssitemap import Page, page_key
from support.pages import script, teaser
from support.sitemaps import FRESH, NOW, URL, article, urlset
from support.tables import cases


def page(text, path="a/", site=URL):
    return Page(text.encode(), site + path, site_url=site)


@cases(
    ("label", "codec", "title"),
    {
        "Shift_JIS is Windows's": ("Shift_JIS", "cp932", "議案①"),
        "gb2312 is GBK": ("gb2312", "gbk", "朱镕基"),
        "euc-kr is Windows's": ("euc-kr", "cp949", "똠방"),
        "Latin-1 is Windows-1252": ("iso-8859-1", "cp1252", "Mayor’s €5m"),
        "a BOM beats the tag": ("iso-8859-1", "utf-16", "Café"),
    },
)
def test_an_encodings_label_means_what_it_means_to_a_browser(label, codec, title):
    text = f"<meta charset={label}><title>{title}</title><meta name=robots content=noindex>"
    read = Page(text.encode(codec), URL)
    assert read.title == title
    assert read.is_noindex(NOW.timestamp())


def test_a_charset_in_a_comment_is_none():
    assert page("<!-- <meta charset=iso-8859-1> --><title>Café</title>").title == "Café"


@pytest.mark.parametrize(("charset", "codec"), [("koi8-r", "koi8-r"), ("unheard-of", "utf-8")])
def test_the_servers_charset_is_obeyed_where_it_is_one(run, server, charset, codec):
    headers = {"Content-Type": f'text/html; charset="{charset}"'}
    server.routes["/a/"] = 200, headers, "<title>Мост</title>".encode(codec)
    entry = article(f"{server.url}/a/").replace("A title", "Мост")
    server.routes["/news-sitemap.xml"] = urlset(entry)
    assert run(f"check {server.url} --markup --format json").codes == ["no-markup", "missing-image"]


@cases(
    ("text", "target"),
    {
        "inside a template": (
            "<template><meta http-equiv=refresh content='0;/b'></template>",
            None,
        ),
        "an apostrophe": ("""<meta http-equiv=refresh content="0;url=/it's-new/">""", "it's-new/"),
        "no address": ("<meta http-equiv=refresh content='0;url=//['>", None),
        "the first base with an address": (
            "<base target=_top><base href=/c/><meta http-equiv=refresh content='0;url=b'>",
            "c/b",
        ),
    },
)
def test_a_refresh(text, target):
    assert page(text).redirect == (target and URL + target)


@cases(
    ("text", "is_noindex"),
    {
        "in a template": ("<template><meta name=robots content=noindex></template>", False),
        "in a text area": ("<textarea><meta name=robots content=noindex></textarea>", False),
        "in noscript": ("<noscript><meta name=robots content=noindex></noscript>", True),
    },
)
def test_a_robots_tag(text, is_noindex):
    assert page(text).is_noindex(NOW.timestamp()) == is_noindex


def test_a_tracking_pixel_does_not_end_the_head_and_an_icon_is_no_title():
    read = page("<noscript><img src=p></noscript><link rel=Canonical href=/b><svg><title>x</svg>")
    assert read.canonical == f"{URL}b"
    assert read.title == ""


@cases(
    ("link", "path", "is_own"),
    {
        "its address": (f"{URL}paper/ferry/", "ferry/", True),
        "no scheme": ("news.example/paper/ferry/", "ferry/", True),
        "another letter case": ("/paper/Ferry/index.html", "ferry/", True),
        "no sub-path": ("/ferry/", "ferry/", True),
        "the home page names no story": (f"{URL}paper/", "ferry/", True),
        "a tag with the story's name": (f"{URL}paper/ferry/", "tags/ferry/", False),
        "the same with no sub-path": ("/ferry/", "tags/ferry/", False),
    },
)
def test_an_article_belongs_to_the_page_that_it_names(link, path, is_own):
    assert bool(page(script(teaser("a", url=link)), path, f"{URL}paper/").article()) == is_own


def test_values_that_were_quoted_twice_lose_the_inner_quotes_and_speech_keeps_its_own():
    speech = '"No deal," says mayor after "talks"'
    twice = teaser(speech, url=json.dumps(f"{URL}a/"), datePublished=json.dumps(FRESH))
    own = page(script(twice).replace("ld+json", "ld&#43;json")).article()
    assert own.headline == speech
    assert own.published == FRESH


def test_the_spellings_of_one_page_share_a_key():
    spellings = ["caf%C3%A9/a/", "/Cafe\u0301/a/index.html", "./café//A.html", "café/a/index"]
    assert set(map(page_key, spellings)) == {"café/a"}
    assert page_key("café/reindex.html") == "café/reindex"

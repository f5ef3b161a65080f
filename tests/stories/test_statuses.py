"""What is listed: filters, the built page, addresses, images and translations."""

import pytest

from support import sitemaps
from support.sitemaps import OLD


@pytest.mark.parametrize(
    ("header", "status"),
    [
        ("draft: true\nnews_sitemap: false", "draft"),
        ("Draft: 'Yes'", "draft"),
        ("draft: 'false'", "listed"),
        ("news-sitemap: off\ntags: ad", "opted-out"),
        ("news_sitemap: 'No # not news'", "opted-out"),
        ("news_sitemap:", "listed"),
        ("noindex: true", "opted-out"),
        ("private: 'True'", "opted-out"),
        ("Robots: [follow, NONE]", "opted-out"),
        ("robots: 'index, max-image-preview: none'", "listed"),
        ("password: 1234", "opted-out"),
        ("password: false", "listed"),
        ("canonical: //wire.example/a", "not-canonical"),
        ("Canonical-URL: https://www.news.example/a/", "listed"),
        ("canonical: true", "listed"),
        ("tags: cars, AD\ndate:", "excluded"),
        ("categories: [ON]", "excluded"),
        ("category: Arts, Culture", "excluded"),
        ("tags: adverts", "listed"),
        ("date:", "undated"),
        (f"date: {OLD}\nlang: zzzz\ntickers: X", "expired"),
    ],
)
def test_the_first_status_that_applies(site, header, status):
    site.add("a", header).add("b").build(
        exclude_terms=["ad", "on", "arts, culture"], robots_meta=True
    )
    assert site.statuses == {"a": status, "b": "listed"}
    assert site.codes == []


def test_patterns_are_gitignores(site):
    for name in ("news/a", "news/a-live", "news/keep-live", "deep/news/b", "about"):
        site.add(name)
    site.build(include="/news/", exclude=["*-live.md", "!keep-live.md"])
    assert site.listed == ["news/a/", "news/keep-live/"]


def test_only_articles_with_an_included_term_are_listed(site):
    site.add("a", "tags: [World]").add("b", "tags: sport").add("c")
    assert site.build(include_terms="WORLD").listed == ["a/"]
    assert site.build(include_terms="world, sport").listed == ["a/", "b/"]


@pytest.mark.parametrize(
    ("head", "status"),
    [
        ('<META NAME="Robots" CONTENT="follow,NOINDEX">', "noindex"),
        ("<meta name=googlebot content=none>", "noindex"),
        ("<script>'</head>'</script><meta name=googlebot-news content=noindex>", "noindex"),
        ("<!-- <meta name=robots content=noindex> -->", "listed"),
        ("</head><body><meta name=robots content=noindex>", "noindex"),
        ("</head><body><code>&lt;meta name=robots content=noindex></code>", "listed"),
        ("</head><body><textarea><meta name=robots content=noindex></textarea>", "listed"),
        (f"</head><body>{'<div>' * 400}<META name=robots content=noindex>", "noindex"),
        ("<meta property=og:x name=robots content=noindex>", "noindex"),
        ('<meta name=robots content="unavailable_after: 2026-03-09T00:00:00Z">', "noindex"),
        ('<meta name=robots content="unavailable_after: 2026-03-11, nofollow">', "listed"),
        ('<meta name=robots content="unavailable_after: soon">', "listed"),
        ("</head><body><link rel=canonical href=https://wire.example/>", "listed"),
        ("<meta name=bingbot content=noindex>", "listed"),
        ('<meta name=robots content="max-image-preview: none">', "listed"),
        ("<meta http-equiv=Refresh content=\"0; URL='/b/'\">", "redirect"),
        ('<noscript><meta http-equiv=refresh content="0;url=/no-js/"></noscript>', "listed"),
        ('<meta http-equiv=refresh content="60;url=/a/">', "listed"),
        ('<link rel=canonical href="https://news.example/a">', "listed"),
        ('<link rel=canonical href="/%61/index.html">', "listed"),
        ('<link rel=canonical href="">', "listed"),
        ("<link rel=canonical href=/><link rel=canonical href=/a/>", "listed"),
        ('<link rel=canonical href="https://wire.example/a/">', "not-canonical"),
    ],
    ids=lambda value: value[-50:],
)
def test_the_built_page_is_the_judge(site, head, status):
    site.add("a", head=head).add("b").build()
    assert site.statuses == {"a": status, "b": "listed"}
    assert site.codes == []


@pytest.mark.parametrize("link", ["/b/", "http://news.example/a/", "https://www.news.example/a/"])
def test_a_canonical_link_elsewhere_on_this_host_is_a_warning(site, link):
    site.add(head=f'<link rel=canonical href="{link}">').add("b").build()
    assert site.codes == ["not-canonical"]


def test_the_hosts_own_address_for_a_page_is_not_another_page(site):
    head = '<link rel=canonical href="https://news.example/a/">'
    site.add(head=f'{head}<meta property="og:image" content="https://news.example/card.png">')
    entry = site.build(site_url="https://public.example").entries["https://public.example/a/"]
    assert entry["image"] == "https://public.example/card.png"


def test_a_page_that_is_not_there(site):
    site.add("a", page=None).add("b", page="gone.html").build()
    assert site.statuses == {"a": "no-page", "b": "no-page"}


@pytest.mark.parametrize(
    ("url", "loc"),
    [
        ("größe 5%/", "gr%C3%B6%C3%9Fe%205%25/"),
        ("q%26a%2fb/", "q%26a%2fb/"),
        ("q&a's(1)/", "q&a's(1)/"),
        ("live:blog.html", "live:blog.html"),
        ("/a.html", "a.html"),
    ],
)
def test_only_what_a_url_cannot_hold_is_encoded(site, url, loc):
    site.add(url=url).build(site_url="https://straße.example/é")
    assert site.listed == [f"https://xn--strae-oqa.example/%C3%A9/{loc}"]


@pytest.mark.parametrize("url", ["https://other.example/news/a", "news/" + "x" * 2048, "a/"])
def test_an_address_that_the_sitemap_cannot_hold(site, url):
    site.add("a", url=url).add("news/b").build(filename="news/map.xml")
    assert site.listed == ["news/b/"]
    assert site.codes == ["bad-url"]


def test_two_sources_with_one_address_are_listed_once(site):
    site.add("a", url="same/").add("b", url="same/").build()
    assert site.statuses == {"a": "listed", "b": "invalid"}
    assert site.codes == ["duplicate-url"]


@pytest.mark.parametrize(
    ("header", "image", "codes"),
    [
        ("image: p.png", "world/p.png", []),
        ("image: /p.png", "p.png", []),
        ("image: ../a%20b.png?v=2", "a%20b.png", []),
        ("cover: {src: a b.png, alt: A ship}", "a%20b.png", []),
        ("og_image: //cdn.example/é.png", "https://cdn.example/%C3%A9.png", []),
        ("image: false", "card.png", []),
        ("image: ['https://cdn.example/a.MP4?t=1', /p.png]", "p.png", ["bad-image"]),
        ("image: https://cdn.example/v1.2/8f3a", "https://cdn.example/v1.2/8f3a", []),
        ("image: none.png\ncover: /p.png", "p.png", ["missing-image"]),
        ("image: ../../secret.png", "card.png", ["missing-image"]),
        ("image: data:image/png;base64,AAAA", "card.png", ["missing-image"]),
    ],
)
def test_images(site, header, image, codes):
    sitemaps.write(site.output, dict.fromkeys(["p.png", "world/p.png", "a b.png"], ""))
    sitemaps.write(site.output, {"../secret.png": ""})
    site.add("world/a", header, head='<meta property="og:image" content="/card.png">').build()
    assert site.entries["world/a/"]["image"] == image
    assert site.codes == codes


def test_hreflang_joins_only_listed_translations(site):
    site.add("en", "story: s").add("tw", "story: s\nlang: zh_hant").add("alone", "story: t")
    site.add("de", f"story: s\nlang: de\ndate: {OLD}").build()
    links = {"en": "en/", "zh-Hant": "tw/"}
    assert [entry.get("hreflang") for entry in site.entries.values()] == [None, links, links]


@pytest.mark.parametrize("settings", [{"images": False, "hreflang": False}, {"dialect": 2006}])
def test_images_and_hreflang_can_be_absent(site, settings):
    site.add("en", "story: s\nimage: https://cdn.example/a").add("fr", "story: s\nlang: fr")
    assert not {"image", "hreflang"} & set(site.build(**settings).entries["en/"])


def test_of_two_translations_in_one_language_only_the_first_is_linked(site):
    site.add("a", "story: s").add("b", "story: s").add("fr", "story: s\nlang: fr").build()
    assert ["hreflang" in entry for entry in site.entries.values()] == [True, False, True]


def test_a_redirect_that_only_the_generator_knows_of(site):
    assert site.add(host_status="redirect").build().statuses == {"a": "redirect"}


def test_links_are_read_against_the_pages_base(site):
    site.add(head='<base href="/media/"><meta property="og:image" content="card.png">').build()
    assert site.entries["a/"]["image"] == "media/card.png"


def test_an_image_that_is_at_the_public_address_already_is_not_moved_again(site):
    site.add(head='<meta property="og:image" content="/desk/card.png">')
    site.build(site_url="https://news.example/desk/")
    assert site.entries["desk/a/"]["image"] == "desk/card.png"


def test_a_page_is_read_in_the_encoding_that_it_declares(site):
    site.add("é").add("ü")
    link = '<link rel=canonical href="https://news.example/{}/">'.format
    latin = f"<meta charset=iso-8859-1>{link('é')}".encode("latin-1")
    sitemaps.write(site.output, {"é/index.html": latin, "ü/index.html": link("ü")})
    assert site.build().listed == ["%C3%A9/", "%C3%BC/"]


def test_a_film_is_no_image_even_as_the_pages_own(site):
    assert (
        "image"
        not in site.add(head="<meta property=og:image content=/a.mp4>").build().entries["a/"]
    )


def test_hreflang_is_in_a_form_that_google_reads(site):
    site.add("tl", "story: s\nlang: tl").add("es", "story: s\nlang: es-419").build()
    assert site.entries["tl/"]["hreflang"] == {"es": "es/", "tl": "tl/"}

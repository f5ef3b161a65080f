"""What an owner tells us of one page changes no other page's answer."""

import shutil

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from support.pages import item, meta, rss
from support.sitemaps import FRESH

LINKS = [
    *("about/", "news/", "news/page/2/", "news/a/2/", "fr/", "fr/a/", "2026/03/10/dam/"),
    *(f"news/{name}/" for name in ("a", "b", "c", "d", "2026-03-10-weir")),
]
MARKUP = [
    meta("article:published_time", FRESH),
    meta("og:type", "article"),
    meta("og:type", "website"),
]
SHOP = {
    "shop/mug/index.html": "".join(MARKUP[:2]) + meta("og:site_name", "Shop"),
    "shop/feed.xml": rss(item("shop/mug/"), item("about/"), item("news/a/", "2019-01-01")),
}


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sets(st.sampled_from(LINKS), max_size=3),
    st.dictionaries(st.sampled_from(LINKS), st.sets(st.sampled_from(MARKUP)), max_size=5),
    st.just(set()) | st.sets(st.sampled_from(LINKS)),
    st.sets(st.sampled_from(LINKS), min_size=1, max_size=4),
)
def test_on_generated_sites(build, tmp_path, absent, markup, in_feed, tagged):
    def entries(files):
        shutil.rmtree(tmp_path / "out", ignore_errors=True)
        return {
            url: entry for url, entry in build(files).entries.items() if entry and url not in tagged
        }

    (tmp_path / "newssitemap.toml").write_text('exclude = "shop/"')
    pages = {
        f"{link}index.html": f"<h1>{link}</h1>{''.join(sorted(markup.get(link, ())))}"
        for link in LINKS
        if link not in absent
    }
    site = pages | {"feed.xml": rss(*(item(link, title=link) for link in sorted(in_feed)))}
    told = {
        path: page + meta("news_date", FRESH)
        for path, page in pages.items()
        if path.removesuffix("index.html") in tagged
    }
    assert entries(site) == entries(site | told) == entries(site | SHOP)

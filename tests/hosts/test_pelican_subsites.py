"""Pelican with the i18n_subsites plugin."""

import pytest

from support import sitemaps

pytestmark = pytest.mark.pelican


DEFAULT_URLS = dict.fromkeys(
    ("ARTICLE_URL", "ARTICLE_SAVE_AS", "ARTICLE_LANG_URL", "ARTICLE_LANG_SAVE_AS"), ...
)


def with_subsite(pelican, **overrides):
    pelican.config |= DEFAULT_URLS | {"PLUGINS": ["i18n_subsites", "pelican_newssitemap"]}
    pelican.config["I18N_SUBSITES"] = {"de": {"SITENAME": "Die Zeiten", **overrides}}
    pelican.write({"content/images/a.png": ""})
    pelican.articles({"a": "slug: a\nlang: en", "a-de": "slug: a\nlang: de\nimage: images/a.png"})
    pelican.articles({"any": "tickers: X"})
    return pelican


@pytest.mark.parametrize("untranslated", ["hide", "keep", "remove"])
def test_a_subsite_joins_the_main_sitemap_with_each_source_once(pelican, untranslated):
    with_subsite(pelican).config["I18N_UNTRANSLATED_ARTICLES"] = untranslated
    assert pelican.build().codes == ["bad-ticker"]
    found = pelican.entries()
    assert list(found) == ["a.html", "any.html", "de/a.html"]
    assert found["de/a.html"]["name"] == "Die Zeiten"
    assert found["de/a.html"]["image"] == "images/a.png"
    assert found["a.html"]["hreflang"] == {"de": "de/a.html", "en": "a.html"}
    assert not (pelican.output / "de/news-sitemap.xml").exists()


def test_a_subsite_follows_the_site_url_setting(pelican):
    with_subsite(pelican).config["SITEURL"] = ""
    pelican.settings["site_url"] = sitemaps.URL
    pelican.build()
    assert list(pelican.entries()) == ["a.html", "any.html", "de/a.html"]


def test_a_subsite_on_another_host_gets_its_own_sitemap(pelican):
    with_subsite(pelican, SITEURL="https://de.example", OUTPUT_PATH="out-de").build()
    german = sitemaps.entries(pelican.folder / "out-de")
    assert list(pelican.entries()) == ["a.html", "any.html"]
    assert list(german) == ["https://de.example/a.html"]
    links = {"de": "https://de.example/a.html", "en": "a.html"}
    assert german["https://de.example/a.html"]["hreflang"] == links

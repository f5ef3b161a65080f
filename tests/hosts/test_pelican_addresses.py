"""The addresses that Pelican gives articles and images."""

import pytest

pytestmark = pytest.mark.pelican


def test_url_and_save_as(pelican):
    pelican.config["RELATIVE_URLS"] = True
    pelican.articles(
        {
            "encoded": "url: c%20d.html\nsave_as: c d.html",
            "literal": "slug: a%20b",
            "marks": "slug: c#-what?",
            "bare": "url: bare\nsave_as: bare.html",
            "only-file": "save_as: elsewhere.html",
            "only-url": "url: news/only-url/",
        }
    )
    assert pelican.build().codes == ["bad-url"] * 2
    assert set(pelican.entries()) == {"c%20d.html", "a%2520b/", "c%23-what%3F/", "bare"}


@pytest.mark.parametrize(
    ("url", "save_as", "expected"),
    [
        ("{slug}", "{slug}.html", ["a", "fr/", "own/"]),
        ("{desk}/x/{slug}", "{desk}/x/{slug}/index.html", ["x/a", "fr/", "own/"]),
        ("blog/{slug}/", "{slug}/index.html", ["blog/a/", "fr/", "own/"]),
    ],
)
def test_an_address_is_pelicans_own_however_it_is_tied_to_the_file(pelican, url, save_as, expected):
    pelican.config |= {
        "ARTICLE_URL": url,
        "ARTICLE_SAVE_AS": save_as,
        "DEFAULT_METADATA": {"desk": "."},
    }
    pelican.config |= {"ARTICLE_LANG_URL": "{slug}/", "ARTICLE_LANG_SAVE_AS": "{slug}.html"}
    pelican.articles({"a": "", "fr": "lang: fr", "own": "url: own/\nsave_as: own.html"})
    pelican.build()
    assert sorted(pelican.entries()) == sorted(expected)


def test_of_two_sources_with_one_path_the_one_that_was_written_is_listed(pelican):
    pelican.articles({"a": "url: z/\nsave_as: z/index.html", "z": "", "y": ""})
    pelican.articles({"pages/p": "url: y/\nsave_as: y/index.html"})
    assert pelican.build().codes == ["duplicate-url"] * 2
    assert [entry["title"] for entry in pelican.entries().values()] == ["Story a"]


@pytest.mark.parametrize("layer", ["generator", "reader"])
def test_a_warm_cache_gives_the_new_address(pelican, layer):
    pelican.config |= {"CACHE_CONTENT": True, "LOAD_CONTENT_CACHE": True}
    pelican.config |= {"CONTENT_CACHING_LAYER": layer, "DEFAULT_METADATA": {"Genres": "Blog"}}
    pelican.articles({"a": ""})
    assert "Could not save cache" not in pelican.build().log
    pelican.config["SITEURL"] = "https://moved.example"
    pelican.build()
    assert pelican.entries()["https://moved.example/a/"]["genres"] == "Blog"


def test_static_and_attached_images(pelican):
    pelican.write({"content/images/a.png": "", "content/b.png": "", "content/uncopied.png": ""})
    pelican.articles({"a": "image: {static}/images/a.png", "c": "image: {static}uncopied.png"})
    pelican.write(
        {"content/b.md": "Title: B\nDate: 2026-03-10\nImage: b.png\n\n![b]({attach}b.png)"}
    )
    assert pelican.build().codes == ["missing-image"]
    images = {url: entry.get("image") for url, entry in pelican.entries().items()}
    assert images == {"a/": "images/a.png", "b/": "b/b.png", "c/": None}

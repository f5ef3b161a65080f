"""The setting `robots_meta`."""

import html5lib

from support.pages import articles_in, meta
from support.sitemaps import OLD
from support.tables import cases

LARGE = "max-image-preview:large"


def ours(site, name="a"):
    tree = html5lib.parse(
        (site.output / name / "index.html").read_bytes(), namespaceHTMLElements=False
    )
    return [tag.get("content") for tag in tree.iterfind("head/meta[@data-newssitemap]")]


@cases(
    ("header", "head", "said"),
    {
        "a listed story": ("", "", [LARGE]),
        "an old story": (f"date: {OLD}", "", [LARGE]),
        "a retraction": ("noindex: true", "", ["noindex"]),
        "an old retraction": (f"date: {OLD}\nnoindex: yes", "", ["noindex"]),
        "a page with no date": ("date:\nnoindex: true", "", ["noindex"]),
        "a robots key that opts out": ("robots: [noindex, nofollow]", "", ["noindex, nofollow"]),
        "a robots key that does not": ("robots: noarchive", "", [f"noarchive, {LARGE}"]),
        "a theme's switch": ("robots: false", "", [LARGE]),
        "text stays text": ("robots: '\"><b>é'", "", [f'"><b>é, {LARGE}']),
        "left out of the sitemap alone": ("news_sitemap: false", "", []),
        "the theme prints it": ("noindex: true", meta("robots", "nofollow, noindex"), []),
        "the page sets a size": ("", meta("googlebot", "Max-Image-Preview:standard"), []),
        "front matter sets a size": (
            "robots: max-image-preview:none",
            "",
            ["max-image-preview:none"],
        ),
    },
)
def test_what_the_tag_says(site, header, head, said):
    assert ours(site.add("a", header, head=head).build(robots_meta=True)) == said
    assert ours(site.build(robots_meta=True)) == said


def test_a_retraction_that_is_taken_back_is_listed_by_the_very_next_run(site):
    site.add("a", "noindex: true").build(robots_meta=True)
    site.articles = [site.article("a")]
    assert site.build().statuses == {"a": "noindex"}  # the tag stays, and Google obeys it
    assert (site.build(robots_meta=True).listed, ours(site)) == (["a/"], [LARGE])


def test_each_setting_leaves_the_others_tag_alone(site):
    page = site.add().output / "a/index.html"
    site.build(structured_data=True)
    assert (len(articles_in(page)), ours(site)) == (1, [])
    site.build(robots_meta=True).build(structured_data=True)
    assert (len(articles_in(page)), ours(site)) == (1, [LARGE])


def test_a_second_sitemap_leaves_the_firsts_pages_marked(site):
    site.host["shares_output"] = True
    site.add("a").add("b").build(robots_meta=True, include="a.md")
    site.build(robots_meta=True, include="b.md", filename="b.xml")
    assert ours(site, "a") == ours(site, "b") == [LARGE]

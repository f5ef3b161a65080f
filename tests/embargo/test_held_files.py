"""Which files an embargo holds with a story, whatever the generator."""

from newssitemap import Embargo
from support import sitemaps
from support.tables import cases

FILES = {
    "logo.png": "",
    "img/Deal photo.png": "",
    "deal/cover.jpg": "",
    "pier/cover.jpg": "",
    "chart.html": "<script src=figures.json></script>",
    "figures.json": "",
    "site.css": "body { background: url(img/paper.png) }",
    "img/paper.png": "",
    "robots.txt": "",
    "terms.pdf": "",
    "terms.pdf.sig": "",
    "2025/results.pdf": "",
    "2026/results.pdf": "",
    "q3_(final).csv": "",
    "q3_(final).csv.gz": "",
    "报告.pdf": "",
    "charts/q3/index.html": "",
    "index.html": "",
}


@cases(
    ("held", "published", "expected"),
    {
        "its own": ("![](../img/Deal%20photo.png)", "", ["img/Deal photo.png"]),
        "by its address": ("https://news.example/terms.pdf#page=2", "", ["terms.pdf"]),
        "at a sentence's end": ("See terms.pdf.", "", ["terms.pdf"]),
        "shared": ("![](/logo.png)", "![](../logo.png)", []),
        "each story has one of that name": ("cover.jpg", "cover.jpg", ["deal/cover.jpg"]),
        "another story uses this one's": ("cover.jpg", "{static}/deal/cover.jpg", []),
        "through another file": ("chart.html", "", ["chart.html", "figures.json"]),
        "a published story has that file too": ("chart.html", "chart.html", []),
        "a style sheet uses it": ("img/paper.png", "", []),
        "crawlers ask for it by name": ("robots.txt", "", []),
        "part of a longer name": ("old-logo.png terms.pdf.sig", "", ["terms.pdf.sig"]),
        "last year's has its name": (
            "[results.pdf](/2026/results.pdf)",
            "[results.pdf](/2025/results.pdf) results.pdf https://b.example/2026/results.pdf",
            ["2026/results.pdf"],
        ),
        "last year's lies on the server": (
            "terms.pdf",
            "[terms.pdf](/2019/terms.pdf)",
            ["terms.pdf"],
        ),
        "a name that can mean no other": ("img/paper.png 报告.pdf", "see 报告.pdf", []),
        "escapes, and a packed twin": (
            r"[a](q3\_\(final\).csv)",
            "",
            ["q3_(final).csv", "q3_(final).csv.gz"],
        ),
        "the twin of a published file": ("q3_(final).csv", "q3_(final).csv", []),
        "in running Chinese": ("请看报告.pdf了解", "", ["报告.pdf"]),
        "a chart's page": ("../charts/q3/index.html", "", ["charts/q3/index.html"]),
        "a chart's folder": ('<iframe src="/charts/q3/">', "", ["charts/q3/index.html"]),
        "a home page": ("/index.html ../../index.html", "", []),
        "another site's file": ("https://b.example/x/results.pdf", "", []),
        "a longer name is published": ("terms.pdf", "old-terms.pdf", ["terms.pdf"]),
    },
)
def test_the_files_that_only_a_held_story_names(site, tmp_path, held, published, expected):
    sitemaps.write(tmp_path / "content", FILES)
    static = {path: tmp_path / "content" / path for path in FILES}
    embargo = Embargo(site.site())
    found = embargo.held_files({"deal/story.md": held}, [("pier/index.md", published)], static)
    assert sorted(found) == expected


@cases(
    ("source", "published", "is_held"),
    {
        "its index": ("deal/index.md", "a.md", True),
        "a translation of its index": ("deal/index.fr.md", "a.md", True),
        "beside it": ("deal.md", "a.md", True),
        "a published story lies in it": ("deal.md", "deal/more/a.md", False),
        "it only lies there": ("deal/story.md", "a.md", False),
        "the home page": ("index.md", "a.md", False),
    },
)
def test_a_folder_of_its_own_is_held_whole(site, tmp_path, source, published, is_held):
    static = {path: tmp_path / path for path in ("deal/x/spare.png", "dealer/a.png", "b.png")}
    found = Embargo(site.site()).held_files({source: ""}, [(published, "")], static)
    assert found == ({"deal/x/spare.png"} if is_held else set())


def test_of_two_files_with_one_name_a_link_from_elsewhere_means_the_nearer(site):
    static = {path: site.output / path for path in ("img/bid/cover.jpg", "img/pier/cover.jpg")}
    held = Embargo(site.site()).held_files({"news/a.md": "![](/bid/cover.jpg)"}, [], static)
    assert held == {"img/bid/cover.jpg"}

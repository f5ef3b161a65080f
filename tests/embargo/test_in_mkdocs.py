"""What an embargo does with MkDocs's menus and plugins, and with Material's blog."""

from datetime import UTC, datetime, timedelta

import pytest

from support.embargo import AHEAD, HELD, with_release, write_story
from support.fixes import follow
from support.hosts import FORKS, MATERIAL
from support.sitemaps import FRESH
from support.tables import cases

pytestmark = pytest.mark.mkdocs


def with_blog(mkdocs, zone):
    blog = {"blog": {"draft_if_future_date": True}}
    mkdocs.config |= {"theme": MATERIAL, "plugins": ["search", blog]}
    mkdocs.settings["timezone"] = zone


def test_the_blogs_setting_holds_posts_by_our_zone_and_no_plain_page(mkdocs, traces):
    with_blog(mkdocs, "America/New_York")
    mkdocs.articles({"blog/posts/deal": "title: Takeover\ndate: 2026-03-10 08:30:00"})
    mkdocs.articles({"open-day": "date: 2026-06-01"})
    built = mkdocs.build()
    assert traces(mkdocs, built) == []
    assert "the next is due at 2026-03-10T12:30:00Z" in built.log
    assert built.codes == ["future-date"]


def test_a_post_east_of_greenwich_is_not_held_too_long(mkdocs):
    del mkdocs.environment["NEWS_SITEMAP_NOW"]
    with_blog(mkdocs, "Asia/Tokyo")
    an_hour_ago = datetime.now(UTC) + timedelta(hours=9 - 1)
    mkdocs.articles({"blog/posts/a": f"date: {an_hour_ago:%Y-%m-%d %H:%M:%S}"})
    assert "1 article listed" in mkdocs.build().log


def test_turned_off_it_leaves_the_blog_to_hold_by_utc(mkdocs):
    with_blog(mkdocs, "America/New_York")
    mkdocs.settings["embargo"] = False
    mkdocs.articles({"blog/posts/a": "date: 2090-01-02 10:00:00"})
    assert "Next change: 2090-01-02T10:00:00Z" in mkdocs.build().log


def test_the_navigation_loses_a_held_page_and_its_section(mkdocs, traces):
    section = {"Takeover news": [{"Takeover": "takeover.md"}]}
    with_release(mkdocs).config["nav"] = ["index.md", "a.md", section]
    built = mkdocs.build(strict=True)
    assert built.status == 0
    assert traces(mkdocs, built) == []


def test_a_date_that_a_page_inherits_holds_it(mkdocs, traces):
    mkdocs.config |= {"theme": MATERIAL, "plugins": ["meta"]}
    mkdocs.settings["embargo"] = True
    mkdocs.write({"content/x/.meta.yml": f"date: {AHEAD}", "content/x/a.md": "# Takeover"})
    assert traces(mkdocs, mkdocs.build()) == []


@pytest.mark.skipif(FORKS, reason="static-i18n builds with MkDocs itself")
def test_static_i18n_makes_no_copy_and_no_translation(mkdocs, traces):
    languages = [
        {"locale": "en", "name": "en", "default": True},
        {"locale": "fr", "name": "fr"},
    ]
    with_release(mkdocs).config["plugins"].append({"i18n": {"languages": languages}})
    mkdocs.write({"content/takeover.fr.md": "# Takeover, en français"})
    built = mkdocs.build(strict=True)
    assert traces(mkdocs, built) == []
    assert "Held back: 2 stories and 2 files" in built.log
    assert (mkdocs.output / "fr/a/index.html").exists()


def test_a_post_that_a_setting_leaves_to_the_blog_stays_held(mkdocs, traces):
    with_blog(mkdocs, "UTC")
    mkdocs.settings["exclude"] = "takeover.md"
    mkdocs.articles({"blog/posts/a": "", "blog/posts/takeover": "date: 2090-01-01"})
    assert traces(mkdocs, mkdocs.build()) == []


def test_a_page_that_a_plugin_makes_is_held(mkdocs, traces):
    make = "import mkdocs_gen_files as g\nwith g.open('takeover.md', 'w') as f:"
    make += f" f.write('''---\\n{HELD}\\n---\\n''')"
    mkdocs.write({"make.py": make})
    mkdocs.config["plugins"], mkdocs.settings["embargo"] = (
        [{"gen-files": {"scripts": ["make.py"]}}],
        True,
    )
    built = mkdocs.build()
    assert "Held back: 1 story" in built.log
    assert traces(mkdocs, built) == []


def test_a_snippet_keeps_its_file_among_the_posts(mkdocs):
    mkdocs.config |= {
        "theme": MATERIAL,
        "plugins": ["blog"],
        "markdown_extensions": ["pymdownx.snippets"],
    }
    mkdocs.settings["embargo"] = True
    mkdocs.write({"part.md": "[Facts](facts.pdf)", "content/blog/posts/facts.pdf": "PDF"})
    write_story(mkdocs, "blog/posts/a", f"title: A\ndate: {FRESH}", '--8<-- "part.md"')
    write_story(mkdocs, "blog/posts/takeover", HELD, "[Facts](facts.pdf)")
    mkdocs.build(strict=True)
    assert (mkdocs.output / "blog/facts.pdf").read_text() == "PDF"
    assert "../../../../facts.pdf" in (mkdocs.output / "blog/2026/03/10/a/index.html").read_text()


def test_a_plugin_that_reads_the_sources_itself_stops_the_build(mkdocs):
    hook = "import shutil\ndef on_post_build(config):\n"
    hook += "    shutil.copy('content/takeover.md', 'out/all.txt')"
    with_release(mkdocs).write({"digest.py": hook})
    mkdocs.config["hooks"] = ["digest.py"]
    assert mkdocs.build(stops=True).codes == ["embargo-leak"]


def test_a_post_at_which_the_blog_would_stop_holds_up_no_other(mkdocs, run):
    mkdocs.config |= {"theme": MATERIAL, "plugins": ["meta", "blog"]}
    mkdocs.settings["embargo"] = True
    good = f"title: NAME\ndate: {FRESH}"
    slips = {
        "colon": f"title: Storm: NAME\ndate: {FRESH}",
        "tight": good.replace("title: ", "title:"),
        "1984": good,
        "seconds": "title: NAME\ndate: 2026-03-10 09:30",
        "words": "title: NAME\ndate: 10 March 2026",
        "inner": "title: NAME\ndate:\n  created: 2026-03-10 09:30",
        "category": f"{good}\ncategories: News, 2026",
        "flase": f"{good}\ndraft: flase",
        "ture": f"{good}\ndraft: ture",
        "slug": f"{good}\nslug: 404",
        "bracket": f"{good}\ncategories: [News",
        "star": f"title: NAME\nslug: *star\ndate: {FRESH}",
        "links": f"{good}\nlinks: 5",
        "nested": f"{good}\ncategories: [[News]]",
    } | ({} if FORKS else {"capital": good.replace("date", "Date")})
    for name, header in (slips | {"a": good}).items():
        write_story(mkdocs, f"blog/posts/{name}", header.replace("NAME", name))
    built = mkdocs.build()
    assert built.codes == ["bad-front-matter"] * len(slips)
    assert len(mkdocs.entries()) == 1
    answer = run(f"explain posts --report-dir {mkdocs.folder}/.cache/newssitemap --format json")
    assert "<class" not in built.log + answer.output
    for row in (row for row in answer.json["articles"] if row["status"] == "invalid"):
        path = mkdocs.folder / "content" / row["source"]
        path.write_text(follow(row["fix"] or row["findings"][0]["fix"], path.read_text()))
    mkdocs.build(strict=True)
    titles = {each["title"].removeprefix("Storm: ") for each in mkdocs.entries().values()}
    assert titles == slips.keys() - {"ture"} | {"a"}


@cases(
    ("blog", "header", "said"),
    {
        "an author": ({}, "authors: [nobody]", '"nobody" is not in'),
        "a category": ({"categories_allowed": ["News"]}, "categories: [Nws]", "Use News."),
        "an excerpt": ({"post_excerpt": "required"}, "", "<!-- more -->"),
        "a value that is a list in .meta.yml": ({}, "tags: one", ".meta.yml"),
    },
)
def test_the_blogs_other_stops(mkdocs, blog, header, said):
    mkdocs.config |= {"theme": MATERIAL, "plugins": ["meta", {"blog": blog}]}
    mkdocs.settings["embargo"] = True
    mkdocs.write({"content/blog/posts/.meta.yml": "tags: [all]"})
    mkdocs.articles({"a": "", "blog/posts/b": header})
    assert said in mkdocs.build().log


def test_a_date_that_a_post_inherits_does_not_hide_its_damaged_header(mkdocs):
    mkdocs.config |= {"theme": MATERIAL, "plugins": ["meta", "blog"]}
    mkdocs.settings["embargo"] = True
    mkdocs.write({"content/blog/posts/.meta.yml": f"date: {FRESH}"})
    write_story(mkdocs, "blog/posts/a", "title: Storm: the pier shuts")
    write_story(mkdocs, "blog/posts/b", "# no keys", "# Pier opens")
    assert mkdocs.build().codes == ["bad-front-matter"]
    assert [each["title"] for each in mkdocs.entries().values()] == ["Pier opens"]


@pytest.mark.skipif(not FORKS, reason="only MaterialX takes a post with no header")
def test_a_post_with_no_header_is_not_withheld_from_a_blog_that_takes_it(mkdocs):
    mkdocs.config |= {"theme": MATERIAL, "plugins": ["blog"]}
    mkdocs.settings["embargo"] = True
    mkdocs.write({"content/blog/posts/a.md": "# Pier opens"})
    assert "Held back" not in mkdocs.build().log


@pytest.mark.skipif(FORKS, reason="awesome-nav builds with MkDocs itself")
def test_a_menus_file_with_no_entries_is_left_to_its_plugin(mkdocs):
    with_release(mkdocs).config["plugins"] = ["awesome-nav"]
    mkdocs.write({"content/.nav.yml": "ignore: x.md"})
    assert "Held back" in mkdocs.build().log


def test_a_preview_shows_held_stories(mkdocs):
    with_release(mkdocs)
    package = mkdocs.command[1]
    serve_once = (
        f"import {package}.__main__;"  # by which the fork stands in for MkDocs
        f"from {package}.commands.build import build; from {package}.config import load_config;"
        "config = load_config(); config.plugins.on_startup(command='serve', dirty=False);"
        "build(config, serve_url='http://127.0.0.1/')"
    )
    assert mkdocs.start("-c", serve_once).wait(120) == 0
    assert (mkdocs.output / "takeover/index.html").exists()


def test_a_post_that_draft_docs_holds_back_is_not_said_to_have_draft_true(mkdocs, run):
    mkdocs.config |= {"theme": MATERIAL, "plugins": ["blog"], "draft_docs": "wip.md"}
    mkdocs.articles({"blog/posts/a": "", "blog/posts/wip": ""})
    mkdocs.build()
    answer = run(f"explain wip.md --report-dir {mkdocs.folder}/.cache/newssitemap")
    assert "The setting draft_docs holds it back" in answer.output


@pytest.mark.skipif(FORKS, reason="literate-nav builds with MkDocs itself")
def test_a_menu_that_is_a_page_keeps_its_source_for_other_plugins(mkdocs, traces):
    hook = "def on_page_markdown(text, page, **_):\n    assert page.file.abs_src_path"
    menu = "* [Home](index.md)\n* [A](a.md)\n* [Takeover](takeover.md)\n"
    with_release(mkdocs).write({"dates.py": hook, "content/SUMMARY.md": menu})
    mkdocs.config |= {"plugins": ["literate-nav"], "hooks": ["dates.py"]}
    assert traces(mkdocs, mkdocs.build()) == []

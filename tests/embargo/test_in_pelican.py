"""What an embargo does with Pelican's own settings, readers, cache and subsites."""

import subprocess

import pytest

from support.embargo import AHEAD, HELD, with_release, write_story
from support.sitemaps import FRESH
from support.tables import cases

pytestmark = pytest.mark.pelican


def test_a_leak_does_not_end_autoreload(pelican):
    with_release(pelican).write({"out/takeover/index.html": "Left"})
    with pelican.start("-u", "-m", "pelican", "--autoreload") as process:
        assert any("embargo-leak" in line for line in process.stdout)
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(1)
        process.kill()


def test_a_file_that_is_renamed_or_lies_in_the_storys_folder(pelican, traces):
    pelican.settings["embargo"], pelican.config["STATIC_PATHS"] = True, ["extra", "takeover"]
    pelican.config["EXTRA_PATH_METADATA"] = {"extra/1.pdf": {"path": "takeover-terms.pdf"}}
    pelican.write({"content/extra/1.pdf": "PDF", "content/takeover/chart/index.html": "<p>"})
    write_story(pelican, "takeover", HELD, "[Terms](/takeover-terms.pdf)")
    assert traces(pelican, pelican.build(strict=False)) == []


@pytest.mark.parametrize(("pages", "is_public"), [({}, True), ({"DRAFT_SAVE_AS": ""}, False)])
def test_a_draft_is_held_only_where_it_gets_no_page(pelican, pages, is_public):
    with_release(pelican).config |= pages
    write_story(pelican, "takeover", "title: T\nstatus: draft", "/images/takeover.png")
    pelican.build(strict=True)
    assert (pelican.output / "images/takeover.png").exists() is is_public


def test_what_is_not_ours_to_hold_keeps_its_status(pelican):
    desk = "from pelican import signals\ndef review(story):\n"
    desk += "    if story.slug == 'b': story.status = 'draft'\n"
    pelican.write(
        {"desk.py": f"{desk}def register():\n    signals.content_object_init.connect(review)"}
    )
    pelican.config |= {
        "WITH_FUTURE_DATES": False,
        "PLUGIN_PATHS": ["."],
        "PLUGINS": ["desk", "pelican_newssitemap"],
    }
    pelican.settings["exclude"] = "fair.md"
    pelican.articles({"a": "", "b": "", "fair": "date: 2090-01-01"})
    pelican.build()
    assert sorted(path.name for path in pelican.output.glob("drafts/*")) == [
        "b.html",
        "fair.html",
    ]


@cases(
    ("header", "codes"),
    {
        "a zone's abbreviation": ("date: 2026-03-11 09:00 EST", ["bad-date"]),
        "an offset that Pelican reverses": ("date: 2026-03-10 09:00 UTC-5", []),
        "a zone of its own": ("date: 2026-03-10 09:00\ntimezone: America/Los_Angeles", []),
        "no year": ("date: 31 December 23:59", ["guessed-date"]),
        "a status that Pelican refuses": (
            f"date: {AHEAD}\nstatus: embargoed",
            ["bad-front-matter"],
        ),
        "a date below a slip": (f"my note: x\ndate: {AHEAD}", ["bad-front-matter"]),
    },
)
def test_a_date_that_may_lie_ahead_holds_its_story(pelican, traces, header, codes):
    pelican.settings["embargo"] = True
    pelican.articles({"a": "", "deal": f"title: Takeover\n{header}"})
    built = pelican.build()
    assert built.codes == codes
    assert traces(pelican, built) == []


def test_a_date_in_a_files_name_or_in_another_format_holds_it(pelican, traces):
    pelican.settings["embargo"] = True
    page = f'<head><title>Takeover</title><meta name="date" content="{AHEAD}"></head>'
    pelican.write({"content/2026-03-11-a.md": "Title: Takeover\n\nT.", "content/b.html": page})
    pelican.write({"content/c.rst": f"Takeover\n########\n\n:date: {AHEAD}\n\nT.\n"})
    pelican.articles({"d": ""})
    built = pelican.build(strict=True)
    assert "Held back: 3 stories" in built.log
    assert traces(pelican, built) == []


def test_a_stray_text_holds_no_file_and_publishes_none(pelican):
    with_release(pelican).write(
        {
            "content/README.md": "/images/takeover.png /images/rates.png",
            "content/images/rates.png": "R",
        }
    )
    pelican.build()
    assert sorted(path.name for path in pelican.output.glob("images/*")) == [
        "logo.png",
        "rates.png",
    ]


def test_it_is_on_where_pelican_is_set_to_hold_stories(pelican, traces):
    pelican.environment["NEWS_SITEMAP_NOW"] = "2089-12-31T00:00:00Z"
    pelican.config |= {"WITH_FUTURE_DATES": False, "ARTICLE_LANG_SAVE_AS": "{lang}/{slug}.html"}
    held = "title: Takeover\ndate: 2090-01-02\nslug: takeover"
    draft = "title: Takeover plan\ndate: 2090-01-01\nstatus: draft"
    pelican.articles({"one": held, "two": f"{held}\nlang: es", "wip": draft})
    built = pelican.build(strict=True)
    assert traces(pelican, built) == []
    assert "Next change: 2090-01-02T00:00:00Z, when a held story is due" in built.log

    pelican.environment["NEWS_SITEMAP_NOW"] = "2090-01-02T00:00:00Z"  # a rehearsal
    pelican.build()
    assert "takeover/" in pelican.entries()


def test_turned_off_it_leaves_pelicans_draft_page_and_says_so(pelican):
    pelican.config["WITH_FUTURE_DATES"], pelican.settings["embargo"] = False, False
    pelican.articles({"deal": "date: 2090-01-02"})
    assert pelican.build().codes == ["future-date"]
    assert (pelican.output / "drafts/deal.html").exists()


@pytest.mark.parametrize("layer", ["reader", "generator"])
def test_a_cache_neither_frees_a_story_nor_keeps_it_held(pelican, traces, layer):
    with_release(pelican).config |= {"CACHE_CONTENT": True, "LOAD_CONTENT_CACHE": True}
    pelican.config["CONTENT_CACHING_LAYER"] = layer
    pelican.build()
    assert traces(pelican, pelican.build()) == []
    pelican.environment["NEWS_SITEMAP_NOW"] = AHEAD
    pelican.build()
    assert list(pelican.entries()) == ["takeover/", "a/"]


def test_subsites_hold_it_too(pelican, traces):
    with_release(pelican).config["PLUGINS"] = ["i18n_subsites", "pelican_newssitemap"]
    pelican.config["I18N_SUBSITES"] = {"de": {}}
    pelican.articles({"de": f"{HELD}\nslug: takeover\nlang: de"})
    built = pelican.build()
    assert traces(pelican, built) == []
    assert "Held back: 2 stories and 2 files" in built.log


def test_only_a_published_storys_warning_is_logged(pelican, traces):
    with_release(pelican)
    write_story(pelican, "takeover", HELD, "![]({static}/images/takeover.png)")
    assert pelican.build(strict=True).status == 0
    write_story(pelican, "a", f"title: A\ndate: {FRESH}", "![]({static}/images/logo.png)")
    assert "Empty alt attribute for image logo.png" in pelican.build().log
    assert pelican.build(strict=True, stops=True).status == 1


def test_the_photo_of_a_source_that_pelican_refuses_stays_out(pelican):
    write_story(with_release(pelican), "takeover", "date: soon\nimage: images/takeover.png")
    pelican.build()
    assert not (pelican.output / "images/takeover.png").exists()

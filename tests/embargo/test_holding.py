"""On the real hosts, no name or byte of the output, and no line of the log, tells of a story."""

from support import sitemaps
from support.embargo import AHEAD, with_release, write_story
from support.hosts import PelicanProject
from support.pages import png
from support.sitemaps import FRESH


def test_a_release_is_held_with_its_files_until_the_very_second(host, traces, run):
    built = with_release(host).build(strict=True)
    assert built.status == 0
    assert traces(host, built) == []
    assert (host.output / "images/logo.png").exists()
    assert f"Held back: 1 story and 2 files; the next is due at {AHEAD}" in built.log
    answer = run(f"explain takeover.md --report-dir {host.folder}/.cache/newssitemap --format json")
    assert [each["findings"] for each in answer.json["articles"]] == [[]]

    host.environment["NEWS_SITEMAP_NOW"] = AHEAD
    assert host.build(strict=True).status == 0
    assert host.entries()["takeover/"]["image"] == "images/takeover.png"
    assert (host.output / "takeover.pdf").exists()


def test_a_link_to_a_held_story_fails_no_build_and_hides_its_address(host, traces):
    target = "{filename}takeover.md" if isinstance(host, PelicanProject) else "takeover.md"
    write_story(with_release(host), "b", f"title: B\ndate: {FRESH}", f"[More soon]({target})")
    built = host.build(strict=True)
    assert built.status == 0
    assert traces(host, built) == []


def test_a_zone_that_we_refuse_does_not_lift_the_embargo(host, traces):
    host.settings["embargo"] = True
    host.articles({"deal": "title: Takeover\ndate: 10 March 2026 8:30 EST", "a": ""})
    built = host.build()
    assert built.codes == ["bad-date"]
    assert traces(host, built) == []


def test_a_draft_is_pulled_with_its_files(host, traces, run):
    write_story(
        with_release(host),
        "takeover",
        f"title: Takeover agreed\ndate: {FRESH}\ndraft: true",
        "/images/takeover.png /takeover.pdf",
    )
    built = host.build(strict=True)
    assert traces(host, built) == []
    assert sitemaps.statuses(host.folder / ".cache/newssitemap")["takeover.md"] == "draft"


def test_what_a_rehearsal_left_stops_the_build_and_stays(host, traces):
    with_release(host).environment["NEWS_SITEMAP_NOW"] = AHEAD
    host.build()
    host.environment["NEWS_SITEMAP_NOW"] = FRESH
    built = host.build(*([] if isinstance(host, PelicanProject) else ["--dirty"]), stops=True)
    assert built.status == 1
    assert built.codes == ["embargo-leak"]
    assert "takeover" not in built.log.lower()
    assert (host.output / "takeover/index.html").exists()


def test_a_file_that_a_template_links_to_is_put_back(host, traces):
    link = '<img src="/images/takeover.png">'
    with_release(host).write({"theme/main.html": link, "theme/article.html": link})
    host.config |= (
        {"THEME_TEMPLATES_OVERRIDES": ["theme"]}
        if isinstance(host, PelicanProject)
        else {"theme": {"name": "mkdocs", "custom_dir": "theme"}}
    )
    assert "1 story and 1 file;" in host.build(strict=True).log
    assert (host.output / "images/takeover.png").read_bytes() == png(1200, 675)

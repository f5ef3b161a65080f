"""What the last build's report tells the gate: its settings, and why a page is gone."""

import os
import shutil
from datetime import datetime

import pytest

from newssitemap import Attempt
from support.gate import GATE, OTHER_DAY, page
from support.hosts import MATERIAL
from support.pages import meta
from support.sitemaps import FRESH, NOW, OLD, URL, article, urlset, write
from support.tables import cases


def deploy(host):
    host.build()
    shutil.move(host.output, host.folder / "live")


def test_the_report_tells_a_pulled_story_from_one_that_is_dated_ahead(host, run, monkeypatch):
    monkeypatch.chdir(host.folder)
    host.settings |= {"embargo": True, "structured_data": True}
    host.config |= {"theme": MATERIAL, "plugins": ["blog"]}  # whose held posts have no address
    host.articles({"a": "", "blog/posts/dam": f"title: Dam opens\ndate: {OLD}"})
    deploy(host)

    def gate(header):
        host.articles({"blog/posts/dam": f"title: Dam opens\n{header}"})
        host.build()
        return run(GATE).json["findings"]

    (gone,) = gate("date: 2026-03-10T12:01:00Z")
    assert "its date is now 2026-03-10T12:01:00Z" in gone["message"]
    assert "draft: true" in gone["fix"]
    assert gate(f"date: {OLD}\ndraft: true") == []


def test_a_draft_of_the_next_briefing_does_not_excuse_the_last_one(site, run, tmp_path):
    site.add("a").add("last", f"title: Briefing\ndate: {OLD}").build(structured_data=True)
    shutil.copytree(site.output, tmp_path / "live")
    shutil.rmtree(site.output / "last")
    site.articles[1:] = [site.article("next", "title: Briefing\ndraft: true", url="", page=None)]
    site.build(structured_data=True)
    assert run(GATE).codes == ["article-gone"]


def test_a_fresh_story_that_is_backdated_shows_by_the_report(site, run, tmp_path):
    site.add("a").add("b").build()
    shutil.copytree(site.output, tmp_path / "live")
    site.articles[1] = site.article("b", "date: 2025-03-10T09:00:00Z")
    site.build()
    assert run(GATE).codes == ["date-moved"]


def test_a_page_that_the_build_takes_for_no_story_may_change_its_date(site, run, tmp_path):
    site.add("a").add("events", head=meta("article:published_time", OLD)).build(exclude="events.md")
    write(site.output, {"list/index.html": page()})
    shutil.copytree(site.output, tmp_path / "live")
    write(site.output, {f"{name}/index.html": page(date=OTHER_DAY) for name in ("events", "list")})
    assert run(GATE).codes == []


@pytest.mark.parametrize("doubt", ["stopped", "overtaken", "damaged"])
def test_a_report_that_is_not_of_this_output_excuses_nothing(site, run, tmp_path, doubt):
    site.add("a").add("b").build()
    shutil.copytree(site.output, tmp_path / "live")
    shutil.rmtree(site.output / "b")
    site.articles[1] = site.article("b", "draft: true", page=None)
    site.build()
    assert run(GATE).codes == []
    sitemap, (report,) = site.output / "news-sitemap.xml", site.report_dir.glob("*.json")
    if doubt == "stopped":
        write(site.report_dir, {"last-build.stopped": ""})
    elif doubt == "overtaken":
        os.utime(sitemap, (0, 0))
    else:
        report.write_text("{")
    assert run(GATE).codes == ["article-gone"]


def test_the_gate_takes_the_builds_settings_unless_it_is_given_others(site, run, tmp_path):
    settings = {"filename": "press/news.xml", "max_age_hours": 24}
    site.add("press/a").add("press/b", "date: 2026-03-09T13:00:00Z").build(**settings)
    shutil.copytree(site.output, tmp_path / "live")
    site.build(later := NOW.replace(hour=14), **settings)
    line = "check out --against live --strict"
    assert run(line, later).exit_code == 0
    assert run(f"{line} --max-age-hours 48", later).exit_code == 1
    assert run(f"{line} --filename other.xml", later).exit_code == 2


def test_a_draft_does_not_excuse_another_story_at_its_address(site, run, tmp_path):
    site.add("a").add("b").build()
    shutil.copytree(site.output, tmp_path / "live")
    site.articles[1] = site.article("b", "date: 2026-03-10T11:00:00Z")
    site.add("c", "draft: true", url="b/", page=None).build()
    assert run(GATE).codes == ["date-moved"]


def test_a_page_that_jekyll_dates_anew_in_each_build_is_no_story(run, tmp_path):
    def build(folder, date):
        head = f'<html lang=en><meta name="generator" content="Jekyll v4">{page("Us", date)}'
        write(tmp_path / folder, {"news/us/index.html": head, "news/a.html": page(date=FRESH)})
        stamp = datetime.fromisoformat(date).timestamp()
        os.utime(tmp_path / folder / "news/us/index.html", (stamp, stamp))
        return run(f"build {folder} --site-url {URL} --publication-name T --language en").output

    assert "guessed-date" in build("live", "2026-03-10T10:00:07Z")
    assert "guessed-date" in build("out", "2026-03-10T11:00:09Z")
    assert run(GATE).codes == []


@cases(
    ("header", "fields", "said"),
    {
        "pulled": (f"date: {OLD}\ndraft: true", {"embargoed": True}, None),
        "pulled, to a draft's page": (
            f"date: {OLD}\ndraft: true",
            {"url": "drafts/dam/", "page": "drafts/dam/index.html"},
            None,
        ),
        "dated ahead": ("date: 2026-03-11", {"embargoed": True}, "so the embargo holds it back"),
    },
)
def test_a_story_with_no_address_is_known_by_its_headline(
    site, run, tmp_path, header, fields, said
):
    site.add("a").add("dam", f"title: Dam opens\ndate: {OLD}").build(structured_data=True)
    shutil.copytree(site.output, tmp_path / "live")
    shutil.rmtree(site.output / "dam")
    fields = {"url": "", "page": None} | fields
    site.articles[1] = site.article("dam", f"title: Dam opens\n{header}", **fields)
    site.build(structured_data=True, embargo=True)
    messages = [each["message"] for each in run(GATE).json["findings"]]
    assert [said in each for each in messages] == [True] * bool(said)


def test_a_build_that_failed_only_at_its_end_has_a_report_that_counts(site, run, tmp_path):
    site.add("a").add("b").build()
    shutil.copytree(site.output, tmp_path / "live")
    site.articles[1] = site.article("b", "draft: true", page=None)
    attempt = Attempt({})
    attempt.begin(site.output)
    site.build()
    attempt.end()
    attempt.fail("Aborted with 1 warning in strict mode")
    assert run(GATE).codes == []


def test_a_listed_story_that_is_then_excluded_may_not_be_dated_anew(site, run, tmp_path):
    site.add("a").add("b").build()
    shutil.copytree(site.output, tmp_path / "live")
    site.articles[1] = site.article("b", f"date: {OLD}")
    site.build(exclude="b.md")
    assert run(GATE).codes == ["date-moved"]


def test_of_two_sitemaps_the_gate_takes_the_settings_of_the_one_that_it_checks(site, run):
    site.host["shares_output"] = True
    site.add("a", "date: 2026-03-09T13:00:00Z").build(filename="day.xml", max_age_hours=24)
    site.build()
    later = NOW.replace(hour=14)
    assert run("check out --format json", later).codes == []
    assert run("check out --filename day.xml --format json", later).codes == ["stale-article"]
    site.build(filename="day.xml", max_age_hours=24)
    assert run("check out --filename news-sitemap.xml --format json", later).codes == []


def test_a_held_story_with_an_address_is_gone_and_not_dated_anew(site, run, tmp_path):
    site.add("a").add("b").build()
    shutil.copytree(site.output, tmp_path / "live")
    shutil.rmtree(site.output / "b")
    site.articles[1] = site.article("b", "date: 2026-03-11", page=None, embargoed=True)
    site.build(embargo=True)
    assert run(GATE).codes == ["article-gone"]


@cases(
    ("header", "fields", "cause"),
    {
        "ahead, with no page": ("date: 2026-03-12", {}, "the build wrote no page for it"),
        "held for its date": ("date: 2026-03-11 9:00 EST", {"embargoed": True}, "abbreviation"),
        "held, and past": ("hidden: true", {"embargoed": True}, "it has hidden: true"),
        "held with its original": ("date:", {"embargoed": True}, "it has no date of its own"),
    },
)
def test_a_missing_page_is_put_down_to_its_real_cause(site, run, tmp_path, header, fields, cause):
    site.add("a").add("b").build()
    shutil.copytree(site.output, tmp_path / "live")
    shutil.rmtree(site.output / "b")
    site.articles[1] = site.article("b", header, page=None, **fields)
    site.build()
    (gone,) = run(GATE).json["findings"]
    assert cause in gone["message"]
    assert "its date is now" not in gone["message"]


def test_a_draft_does_not_excuse_a_new_date_on_a_page_that_is_still_there(site, run, tmp_path):
    site.add("a").add("wip", "title: A title\ndraft: true", url="", page=None).build()
    write(site.output, {"dam/index.html": page("A title", OTHER_DAY)})
    write(tmp_path / "live", {"news-sitemap.xml": urlset(article(), article("dam/"))})
    assert run(GATE).codes == ["date-moved"]


def test_a_namesake_at_another_address_is_not_given_as_the_cause(site, run, tmp_path):
    site.add("a").add("last", "title: Briefing").build()
    shutil.copytree(site.output, tmp_path / "live")
    shutil.rmtree(site.output / "last")
    next_one = "title: Briefing\ndate: 2026-03-11"
    site.articles[1] = site.article("next", next_one, page=None, embargoed=True)
    site.build(embargo=True)
    (gone,) = run(GATE).json["findings"]
    assert "next.md" not in gone["fix"]


def test_a_page_that_is_listed_keeps_its_date_though_the_report_lacks_it(site, run, tmp_path):
    site.add("a").build()
    shutil.copytree(site.output, tmp_path / "live")
    write(tmp_path / "live", {"dam/index.html": page()})
    sitemap = site.output / "news-sitemap.xml"
    built = sitemap.stat()
    write(site.output, {sitemap.name: urlset(article(), article("dam/")), "dam/index.html": "<p>"})
    os.utime(sitemap, ns=(built.st_atime_ns, built.st_mtime_ns))
    assert run(GATE).codes == ["date-moved"]


@pytest.mark.parametrize(("live", "draft"), [("soon", FRESH), (FRESH, "")])
def test_where_a_date_is_missing_a_headline_alone_excuses_nothing(site, run, tmp_path, live, draft):
    site.add("a").add("wip", f"title: A title\ndraft: true\ndate: {draft}", url="", page=None)
    site.build()
    write(tmp_path / "live", {"news-sitemap.xml": urlset(article(), article("dam/", live))})
    assert run(GATE).codes == ["article-gone"]

import json
import shlex
from datetime import UTC, datetime, timedelta

import pytest

from support.headlines import SEARCHES, with_headlines
from support.processes import limit_file_size, status_of
from support.sitemaps import NOW, OLD


@pytest.fixture
def built(site):
    site.add("größe", "tickers: MSFT").add("old", f"date: {OLD}").add("due", "date: 2026-03-20")
    site.add("wip", "draft: true").add("odd", "lang: zzzz").add("about").add("manual", "date:")
    site.add("hidden", head="<meta name=robots content=noindex>")
    return site.build(exclude="about.md", timezone="UTC")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("GRÖ", "expires in 45 hours"),
        ("https://news.example/gr%C3%B6%C3%9Fe/", "[bad-ticker]"),
        ("old", "48 hours, which it reached 7 days ago, at 09:00 UTC on 3 March 2026"),
        ("content/due.md", "is due in 9 days"),
        ("wip", "draft: true"),
        ("wip", "title: Story wip"),
        ("odd", "[bad-language]"),
        ("about", "setting exclude leaves it out. Its page is still public."),
        ("manual", "no date"),
        ("hidden", "not to index"),
        ("nothing", "No source's path, URL or headline matches"),
    ],
)
def test_the_reason_is_given_in_words(built, run, text, said):
    result = run(f"explain {text}")
    assert result.exit_code == 0
    assert said in result.output
    assert result.output.count("\n\n") <= 1


def test_without_text_it_counts_and_shows_what_is_live(built, run):
    data = run("explain --format json").json
    assert data["version"] == 1
    assert sum(data["counts"].values()) == 8
    assert [(each["source"], each["status"], each["date"]) for each in data["articles"]] == [
        ("due.md", "future", "2026-03-20"),
        ("größe.md", "listed", "2026-03-10T09:00:00Z"),
        ("odd.md", "invalid", "2026-03-10T09:00:00Z"),
    ]
    assert data["articles"][2]["findings"][0]["severity"] == "warning"


def test_it_says_when_the_build_has_gone_stale(built, run):
    assert "Rebuild or refresh" in run("explain größe", now=NOW + timedelta(days=3)).output


def test_a_preview_is_explained_by_its_own_clock(built, run):
    assert "expires in 45 hours" in run("explain größe", now=None).output


def test_it_says_why_no_sitemap_was_written(site, run):
    site.host["url"] = ""
    site.add().build()
    assert "[no-site-url]" in run("explain a").output


def test_with_two_sitemaps_a_source_is_shown_for_the_one_that_takes_it(site, run):
    site.host["shares_output"] = True
    site.add("en/a").add("fr/a").build(include="en/").build(include="fr/", filename="fr.xml")
    (found,) = run("explain fr/ --format json").json["articles"]
    assert found["status"] == "listed"
    assert found["sitemap"] == "https://news.example/fr.xml"


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "damaged"),
        (b"\xff\0", "damaged"),
        (b'{"version": 8}', "damaged"),
        (b'{"version": 1}', "another version"),
        (None, "Run a build first"),
    ],
)
def test_a_report_that_cannot_be_used_is_exit_2(built, run, content, said):
    (report,) = built.report_dir.glob("*.json")
    report.unlink() if content is None else report.write_bytes(content)
    result = run("explain")
    assert result.exit_code == 2
    assert said in result.output


def test_a_page_that_cannot_be_written_is_exit_2(built, run):
    assert run("explain --html nowhere/report.html").exit_code == 2


def test_a_page_that_does_not_fit_leaves_the_earlier_one_whole(built, run, tmp_path):
    (tmp_path / "report.html").write_text("Earlier")

    def with_little_room():
        limit_file_size(100)
        return run("explain --html report.html").exit_code

    assert status_of(with_little_room) == 2
    assert [path.read_text() for path in tmp_path.glob("*report.html*")] == ["Earlier"]


@pytest.mark.parametrize(("text", "found"), SEARCHES)
def test_a_story_is_found_by_the_words_of_its_headline(site, run, text, found):
    with_headlines(site).build()
    articles = run(f"explain {shlex.quote(text)} --format json").json["articles"]
    assert [each["source"] for each in articles] == found


def test_a_title_stays_text(site, run):
    site.add("a", 'title: "::error::[bold]x[/] \\x9b2J"', source="::error::a.md").build()
    lines = run("explain").output.splitlines()
    assert "  title: ::error::[bold]x[/] \\u009b2J" in lines
    assert not any(line.lstrip().startswith("::") for line in lines)


def test_times_are_in_the_sites_zone_and_a_headline_has_no_direction_marks(site, run):
    site.add("a", 'title: "\\u202bجسر\\u202c"').build(timezone="America/New_York")
    output = run("explain").output
    assert "expires in 45 hours, at 05:00 EDT on 12 March 2026" in output
    assert "  title: جسر\n" in output


def test_only_a_page_that_was_built_is_said_to_be_public(site, run):
    site.add("a", "news_sitemap: false", page=None).add("b", "draft: true").build()
    assert ["still public" in run(f"explain {name}.md").output for name in "ab"] == [False, True]


def test_an_opt_out_from_the_settings_is_traced_to_its_pattern(site, run):
    site.add("ads/a").build(defaults={"ads/**": {"news_sitemap": False}, "*": {"access": "open"}})
    assert 'pattern "ads/**" in the setting defaults' in run("explain ads").output


def test_an_example_date_is_of_the_builds_own_time_and_zone(site):
    site.add("a", "date: soon").build(now=datetime(2027, 7, 1, 23, 30, 9), timezone="Europe/Paris")
    fix = site.outcome.findings[-1].fix
    assert fix == "Write it like 2027-07-02 or 2027-07-02T01:30:00+02:00."


def test_an_overdue_story_is_spoken_of_in_one_tense(built, run):
    output = run("explain due", now=NOW + timedelta(days=11)).output
    assert "It was due" in output
    assert "ahead" not in output
    assert " yet" not in output


def test_a_story_in_a_sitemap_that_could_not_be_written_is_not_said_to_be_in_it(site, run):
    (site.output / "news-sitemap.xml").write_text("Mine")
    site.add().build()
    output = run("explain").output
    assert "would be listed" in output
    assert "expires" not in output


def test_a_real_build_is_explained_by_the_real_clock(site, run):
    site.add("a", f"date: {datetime.now(UTC).isoformat()}").build(now=None)
    (report,) = site.report_dir.glob("*.json")
    report.write_text(json.dumps(json.loads(report.read_text()) | {"now": 0}))
    assert "expires in 48 hours" in run("explain", now=None).output


def test_the_last_two_hours_are_in_minutes(built, run):
    assert "expires in 90 minutes" in run("explain größe", now=NOW + timedelta(hours=43.5)).output

"""Each answer says why and what to do, and claims only what the build knew."""

import re
from datetime import timedelta
from pathlib import Path

import pytest
from lxml import html

from support import sitemaps
from support.hosts import MATERIAL
from support.pages import DATED, HOME, meta
from support.sitemaps import NOW, OLD
from support.tables import cases


@pytest.fixture
def answers(run, tmp_path):
    """What the terminal and the page say."""

    def answers(arguments="", now=NOW):
        terminal = run(f"explain {arguments}", now).output
        assert run(f"explain {arguments} --html report.html", now).exit_code == 0
        body = html.parse(tmp_path / "report.html").find("body")
        shown = body.xpath(".//text()[not(ancestor::*[@hidden] or ancestor::script)]")
        return terminal, " ".join("".join(shown).split())

    return answers


def of(host):
    return f"--report-dir {host.folder}/.cache/newssitemap"


@cases(
    ("header", "said", "not_said"),
    {
        "listed": ("", "Nothing needs doing.", "Rebuild then"),
        "due": ("date: 2026-03-10T15:00:00Z", "Rebuild at", "lists it"),
        "due, with a fault": ("date: 2026-03-10T15:00:00Z\nlang: zz", "ISO 639", "fall due"),
        "always invalid, and now old": (f"date: {OLD}\nlang: zz", "It is too old", "left the"),
        "undated": ("date:", "a line like date: 2026-03-10T12:00:00Z", "Nothing needs"),
        "a draft": ("draft: true", "Its page is still public", "nothing needs"),
        "a year that may be mistyped": ("date: 2025-03-10", "check the year", "Nothing needs"),
        "public early": ("date: 2026-03-10T12:45:00Z", "set embargo to true", "Nothing needs"),
        "retracted": ("noindex: true", "take that out of its front matter", "robots_meta"),
        "wire copy": ("canonical: https://wire.example/a", "remove that line", "fault"),
    },
)
def test_a_row_says_what_to_do(site, answers, header, said, not_said):
    site.add("a", header).build()
    for answer in answers("a.md"):
        assert said in answer
        assert not_said not in answer


def test_a_held_storys_fault_is_shown_before_it_is_due_and_fails_no_build(site, answers):
    site.add("a", "date: 2026-03-11\nlang: zz", host_status="held", page=None).add("b").build()
    assert site.codes == []
    assert all('language "zz" is not a known code' in answer for answer in answers("a.md"))


def test_an_undated_row_names_the_key_that_the_site_reads(site, answers):
    site.add("a").build(fields={"date": "published"})
    assert all("a line like published: " in answer for answer in answers("a.md"))


@pytest.mark.parametrize(("dialect", "count"), [("2012", 4), ("minimal", 1)])
def test_a_listed_row_shows_what_was_written(site, answers, dialect, count):
    sitemaps.write(site.output, {"p.png": ""})
    site.add("a", "keywords: [pier]\ntickers: lon:exfy, X\nimage: p.png\naccess: subscription")
    site.build(dialect=dialect, structured_data=True)
    values = ["keywords: pier", "tickers: LON:EXFY", "access: Subscription", "image: https://"]
    assert [sum(value in answer for value in values) for answer in answers()] == [count, count]


def test_a_build_with_no_address_says_that_it_examined_nothing(site, answers):
    site.add("a").build()
    site.host["url"] = ""
    site.build()
    for answer in (*answers(), *answers("a.md")):
        assert "examined no article" in answer
        assert not re.search("changed since|No article is dated|matches|nothing to mend", answer)


def test_what_refresh_dropped_is_no_longer_said_to_be_listed(site, run, answers):
    site.add("a").add("b", "date: 2026-03-08T13:00:00Z").build()
    later = NOW + timedelta(hours=2)
    run("refresh out", later)
    terminal, page = answers(now=later)
    assert "1 expired, 1 listed" in terminal
    assert "1 article is listed" in page
    assert "stale" not in page


def test_days_later_rows_are_in_the_past_tense(site, answers):
    site.add("a").add("due", "date: 2026-03-11T09:00:00Z").build()
    for answer in answers(now=NOW + timedelta(days=5)):
        assert re.findall("and expire[sd]|It [a-z]+ due", answer) in (
            ["and expired", "It was due"],
            ["It was due", "and expired"],
        )


def test_a_build_at_the_time_that_is_advised_drops_the_story(site, answers):
    site.add("a", "date: 2026-03-08T12:39:40Z").build()
    terminal, page = answers()
    assert "a.md, at 12:40 UTC" in terminal
    assert "Rebuild at 12:40 UTC" in page
    assert site.build(now=NOW.replace(minute=40)).listed == []


def test_several_words_need_no_quotes_and_no_match_gives_a_hint(site, answers):
    site.add("a", "title: Storm closes the pier").add("b", "title: Storm warning").build()
    assert all("closes" in each and "warning" not in each for each in answers("pier storm"))
    assert all("Try fewer words" in each for each in answers("storm regatta"))


def test_a_busy_day_has_a_short_answer_in_the_terminal(site, answers):
    for number in range(60):
        site.add(f"s{number}", f"date: {(NOW - timedelta(minutes=number)).isoformat()}")
    site.add("odd", "lang: zz").build()
    terminal = answers()[0]
    assert terminal.count(": listed\n") == 50
    assert "s49.md: listed" in terminal
    for line in ("Next to drop out: s59.md", "10 older listed articles", "odd.md: invalid"):
        assert line in terminal


@cases(
    ("path", "status", "said"),
    {
        "in the output folder": ("out/report.html", 2, "the site would publish"),
        "in the content folder": ("content/report.html", 2, "the site would publish"),
        "through a link": ("link/report.html", 2, "the site would publish"),
        "in a hidden folder of it": ("content/.cache/report.html", 0, "Wrote"),
        "in no folder": ("nodir/x.html", 2, "there is no folder nodir"),
        "a folder": (".", 2, ". is a folder"),
    },
)
def test_a_page_in_a_bad_place(site, run, path, status, said):
    site.host["content"] = Path("content")
    Path("content/.cache").mkdir(parents=True)
    Path("link").symlink_to("out")
    site.add().build()
    result = run(f"explain --html {path}")
    assert result.exit_code == status
    assert said in result.output
    assert Path(path).is_file() == (status == 0)


FAULTS = {
    "date": ["this morning", "09/03/2026", "2026-03-10 06:00 EST", ""],
    "updated": ["later"],
    "lang": ["zz", "kr"],
    "tickers": ["AAPL.O", "NASD:AMAT", "BOM:RIL", "LSE:ABC", "LSE:BP."],
    "genres": ["jazz"],
    "access": ["members"],
    "geo_locations": ["[Paris, Rome]", "{town: Paris}"],
}
EXAMPLES = re.compile(
    r"(?:it like|like date:|it as(?: text(?:, without brackets)?:)?|without brackets:|as in|such as"
    r"|Use(?! its| an)|Write(?= ko)) (.+?)(?:, or (?:set|map|nothing)| for Korean|\.(?: |$))",
    re.M,
)


@pytest.mark.parametrize(("key", "typed"), [(key, each) for key in FAULTS for each in FAULTS[key]])
def test_a_build_accepts_every_example_in_a_fix(site, answers, key, typed):
    site.add("a", f"{key}: {typed}").add("b", "date: 2026-03-08T13:00:00Z")
    site.build(timezone="America/New_York")
    in_terminal, on_page = ({*EXAMPLES.findall(answer)} for answer in answers("a.md"))
    assert in_terminal == on_page != set()
    for advice in on_page:
        for example in re.split(" or " if key == "geo_locations" else ", | or ", advice):
            site.articles[0] = site.article("a", f"date: 2026-03-09\n{key}: '{example}'")
            site.build(now=NOW.replace(hour=15), timezone="America/New_York")
            assert set(site.codes) <= {"future-date", "doubtful-date"}, example
            assert site.statuses["a"] in ("listed", "future"), example


def test_an_old_page_in_a_folder_keeps_the_name_that_it_had(run, tmp_path):
    page = f"{meta('article:published_time', OLD)}<h1>Pier reopens</h1>"
    sitemaps.write(tmp_path / "out", {"index.html": HOME, "a.html": page, "b.html": DATED})
    run("build out")
    (found,) = run("explain reopens --format json").json["articles"]
    assert found["status"] == "expired"
    assert found["title"] == "Pier reopens"


@pytest.mark.pelican
def test_pelicans_own_reasons(pelican, answers):
    quoted = '"No deal," says mayor after "talks"'
    headers = {
        f"Title: {quoted}\nDate: next Tuesday": (quoted, '"Date: next Tuesday", can\'t be read'),
        "Title: Undated": ("add the line Date: 2026-03-10T12:00:00Z",),
        "Date: 2026-03-10": ("add the line Title: The headline",),
        "Title: H\nDate: 2026-03-10\nStatus: hidden": ("Status: hidden", "to Status: published"),
        "Title: D\nDate: 2026-03-10\nStatus: draft": ("Status: draft", "to Status: published"),
    }
    pelican.write({f"content/s{n}.md": f"{header}\n\nText.\n" for n, header in enumerate(headers)})
    pelican.write({"content/web.html": "<html><head><title>Mayor's day</title></head><body>"})
    pelican.build()
    for number, phrases in enumerate(headers.values()):
        for answer in answers(f"s{number}.md {of(pelican)}"):
            assert [each for each in phrases if each not in answer.replace("`", "")] == []
            assert number > 2 or "nothing to mend" not in answer
    assert all("Mayor's day" in answer for answer in answers(f"web.html {of(pelican)}"))


@pytest.mark.mkdocs
def test_mkdocs_drafts_and_an_old_posts_time(mkdocs, answers):
    mkdocs.config |= {"theme": {"name": MATERIAL}, "plugins": ["blog"], "draft_docs": "wip/"}
    mkdocs.settings["timezone"] = "America/New_York"
    mkdocs.write({"content/wip/a.md": "# Harbour master resigns\n"})
    old = "date:\n  created: 2026-03-05 06:00:00"
    mkdocs.articles({"blog/posts/old": old, "blog/posts/b": "draft: true"})
    mkdocs.build()
    assert all("draft_docs holds" in each for each in answers(f"master resigns {of(mkdocs)}"))
    assert all("out of its front matter" in each for each in answers(f"posts/b.md {of(mkdocs)}"))
    terminal, page = answers(f"posts/old {of(mkdocs)}")
    assert "2026-03-05T06:00:00-05:00" in terminal
    assert "06:00 EST" in page

import time
from datetime import UTC, datetime

import pytest

from newssitemap import Moment, check


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("2026-03-10", "2026-03-10"),
        ("20260310", "2026-03-10"),
        ("2026/3/10", "2026-03-10"),
        ("2026.03.10", "2026-03-10"),
        ("２０２６-０３-１０", "2026-03-10"),
        ("۲۰۲۶-۰۳-۱۰", "2026-03-10"),
        ("२०२६-०३-१० ०९:३०", "2026-03-10T09:30:00+01:00"),
        ("March 10th, 2026", "2026-03-10"),
        ("'2026-03-10+02:00'", "2026-03-10"),
        ("{created: 2026-03-10}", "2026-03-10"),
        ("2026-03-10 9:30", "2026-03-10T09:30:00+01:00"),
        ("2026-03-10 00:00:00", "2026-03-10T00:00:00+01:00"),
        ("10 March 2026 9:30", "2026-03-10T09:30:00+01:00"),
        ("March 9, 2026 at 9pm", "2026-03-09T21:00:00+01:00"),
        ("2026-03-10t09:30z", "2026-03-10T09:30:00Z"),
        ("2026-03-10T09:30:15.99+00:00", "2026-03-10T09:30:15Z"),
        ("2026-03-10 09:30 utc", "2026-03-10T09:30:00Z"),
        ("2026-03-10 09:30 GMT+2", "2026-03-10T09:30:00+02:00"),
        ("2026-03-10 04:30 UTC−05:00", "2026-03-10T04:30:00-05:00"),
        ("Tue, 10 Mar 2026 10:00:00 +0530 (IST)", "2026-03-10T10:00:00+05:30"),
        ("2026-03-10T23:00:00+15:00", "2026-03-10T08:00:00Z"),
    ],
)
def test_spellings(site, typed, written):
    site.add("a", f"date: {typed}").build(timezone="Europe/Paris")
    assert site.entries["a/"]["publication_date"] == written
    assert site.codes == []


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("09/03/2026", "day or its month first"),
        ("09.03.2026 10:00", "day or its month first"),
        ("March 2026", "lacks"),
        ("Tuesday March 2026", "lacks"),
        ("10 March", "lacks"),
        ("10/03/26", "lacks"),
        ("2026", "lacks"),
        ("2026-03-10 06:00 EST", "abbreviation EST"),
        ("2026-03-10 06:00 CET+1", "abbreviation CET"),
        ("'2026-02-30'", "can be read"),
        ("yesterday", "can be read"),
        ("{updated: 2026-03-10}", "can be read"),
    ],
)
def test_an_unclear_date_is_refused_with_its_cause(site, typed, cause):
    site.add("a", f"date: {typed}").add("b").build()
    (finding,) = site.outcome.findings
    assert finding.code == "bad-date"
    assert finding.source == "a.md"
    assert site.listed == ["b/"]
    assert cause in finding.message


def test_a_day_past_twelve_is_not_ambiguous(site):
    site.add("a", "date: 13/03/2026").build(now=datetime(2026, 3, 13, 12, tzinfo=UTC))
    assert site.entries["a/"]["publication_date"] == "2026-03-13"


def test_a_date_format_is_tried_first(site):
    site.add("a", "date: 09/03/2026").add("b", "date: 10 March 2026").build(date_format="%d/%m/%Y")
    assert [entry["publication_date"] for entry in site.entries.values()] == [
        "2026-03-10",
        "2026-03-09",
    ]


def test_an_unreadable_date_of_an_earlier_year_is_no_finding(site):
    site.add("a", "date: Spring 2019").add("b", "date: 03/04/2025").build()
    assert site.statuses == {"a": "expired", "b": "expired"}
    assert site.outcome.findings == ()


def test_an_unreadable_date_is_no_finding_where_the_page_keeps_it_out_anyway(site):
    site.add("a", "date: soon", head="<meta name=robots content=noindex>")
    site.add("b", "date: soon", page=None).add("c").build()
    assert site.statuses == {"a": "noindex", "b": "no-page", "c": "listed"}
    assert site.codes == []


def test_last_year_may_still_be_in_the_window(site):
    site.add("a", "date: 31 Dec 2025 23:00 EST").build(now=datetime(2026, 1, 1, tzinfo=UTC))
    assert site.codes == ["bad-date"]


def test_the_window_is_exact_and_entries_go_newest_first_then_by_url(site):
    site.add("gone", "date: 2026-03-08T11:59:59Z").add("edge", "date: 2026-03-08T12:00:00Z")
    site.add("soon", "date: 2026-03-10T12:05:00Z").add("due", "date: 2026-03-10T12:05:01Z")
    site.add("b", "date: 2026-03-10T19:00:00+09:00").add("a", "date: 2026-03-10T10:00:00Z")
    assert site.build().listed == ["soon/", "a/", "b/", "edge/"]
    assert site.statuses["gone"] == "expired"
    assert site.statuses["due"] == "future"


def test_the_window_is_real_time_across_a_change_of_clocks(site):
    site.add("kept", "date: 2026-10-24 13:30:00").add("gone", "date: 2026-10-24 12:30:00")
    site.build(now=datetime(2026, 10, 26, 11, tzinfo=UTC), timezone="Europe/Berlin")
    assert site.listed == ["kept/"]


def test_with_no_zone_a_date_alone_is_due_once_it_has_begun_anywhere(site):
    site.add("a", "date: 2026-03-11")
    assert site.build(now=datetime(2026, 3, 10, 10, tzinfo=UTC)).listed == ["a/"]
    assert site.build(now=datetime(2026, 3, 10, 9, 59, tzinfo=UTC)).listed == []
    assert site.build(timezone="UTC").listed == []


@pytest.mark.parametrize(
    ("date", "settings", "hint"),
    [
        ("2026-03-10 20:00:00", {}, True),
        ("2026-03-10 20:00:00", {"timezone": "Europe/London"}, False),
        ("2026-03-10 20:00:00Z", {}, False),
        ("2026-04-01 20:00:00", {}, False),
    ],
)
def test_a_future_date_names_the_zone_only_where_that_is_the_likely_cause(
    site, date, settings, hint
):
    (finding,) = site.add("a", f"date: {date}").build(**settings).outcome.findings
    assert finding.code == "future-date"
    assert ("timezone" in finding.fix) == hint
    assert f"{date[:10]}T20:00:00Z" in finding.fix


def test_a_future_article_that_is_not_public_is_no_finding(site):
    site.add("a", "date: 2027-01-01", page=None)
    site.add("b", "date: 2027-01-01", head="<meta name=robots content=noindex>")
    assert site.build().outcome.findings == ()


def test_an_update_is_a_lastmod_and_renews_nothing(site):
    site.add("a", "date: {created: 2026-03-09, updated: 2026-03-10 11:00:00}")
    site.add("b", "date: 2020-01-01\nupdated: 2026-03-10").add("c", "modified: soon").build()
    lastmods = {url: entry.get("lastmod") for url, entry in site.entries.items()}
    assert lastmods == {"c/": None, "a/": "2026-03-10T11:00:00Z"}
    assert site.codes == ["bad-updated"]


def test_a_date_that_the_host_made_up_is_never_used(site):
    for name, year in (("new", 2026), ("old", 2020), ("press", 2026)):
        guess = Moment(datetime(year, 3, 10, tzinfo=UTC), guessed=True)
        site.add(name, meta={"title": name, "date": guess, "modified": guess})
    site.build(defaults={"press.md": {"date": "2026-03-09"}})
    assert site.statuses == {"new": "invalid", "old": "undated", "press": "listed"}
    assert site.codes == ["guessed-date"]
    assert site.entries["press/"].get("lastmod") is None


def test_the_preview_clock(site, monkeypatch):
    monkeypatch.setenv("NEWS_SITEMAP_NOW", "2026-03-10T13:00:00+01:00")
    assert site.add().build(now=None).listed == ["a/"]
    assert "Clock: 2026-03-10T12:00:00Z" in site.outcome.summary[-1]
    monkeypatch.setenv("NEWS_SITEMAP_NOW", "noon")
    assert site.build(now=None).codes == ["bad-setting"]


def test_the_real_clock_ignores_source_date_epoch(site, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "315532800")
    assert site.add("a", f"date: {datetime.now(UTC).isoformat()}").build(now=None).listed == ["a/"]
    assert "Clock" not in "".join(site.outcome.summary)


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Etc/GMT+12"])
def test_a_clock_without_a_zone_is_utc_on_every_machine(site, monkeypatch, zone):
    site.add("edge", "date: 2026-03-08T12:00:00Z").add("now", "date: 2026-03-10T12:00:00Z")
    noon = datetime(2026, 3, 10, 12)
    try:
        with monkeypatch.context() as machine:
            machine.setenv("TZ", zone)
            time.tzset()
            assert site.build(now=noon).listed == ["now/", "edge/"]
            assert check(site.output, now=noon) == []
    finally:
        time.tzset()


def test_a_date_that_only_the_generators_zone_made_old_is_read_again(site):
    marked_as_utc = {"title": "T", "date": datetime(2026, 3, 8, 10, tzinfo=UTC)}
    site.add("a", "date: 2026-03-08 10:00:00", meta=marked_as_utc)
    assert site.build(timezone="America/New_York").listed == ["a/"]


@pytest.mark.parametrize(
    ("typed", "calendar"),
    [
        ("1404-12-19", "Solar Hijri"),
        ("۱۴۰۴/۰۲/۳۱", "Solar Hijri"),
        ("1447-09-21", "the Hijri"),
        ("2569-03-10", "Buddhist"),
        *(
            (earlier, None)
            for earlier in ("1399-01-01", "'1399-02-31'", "2568-03-10", "1969-07-21")
        ),
    ],
)
def test_another_calendars_year_is_a_notice_and_no_reason_to_rebuild(site, typed, calendar):
    outcome = site.add("a", f"date: {typed}").build().outcome
    found = [(each.code, each.level, calendar in each.message) for each in outcome.findings]
    assert found == [("doubtful-date", "notice", True)] * bool(calendar)
    assert "  Next change: none until there is a new article" in outcome.summary


def test_an_embargo_is_kept_to_the_minute_and_the_rebuild_is_at_its_time(site):
    site.add("out", "date: 2026-03-10T12:00:00Z").add("held", "date: 2026-03-10T12:00:01Z")
    assert site.build(early_minutes=0).listed == ["out/"]
    assert "2026-03-10T12:00:01Z, when held.md is due" in "".join(site.outcome.summary)
    assert site.build(early_minutes=1).listed == ["held/", "out/"]


def test_only_a_held_story_that_will_be_listed_is_the_next_change(site):
    site.add("past", host_status="held")
    site.add("due", "date: 2026-03-12", host_status="held", page=None)
    site.add("out", "date: 2026-03-11\nnoindex: true", host_status="held").build()
    assert "2026-03-12T00:00:00Z, when a held story is due" in "".join(site.outcome.summary)
    assert site.statuses["due"] == "draft"
    assert site.codes == []


@pytest.mark.parametrize(
    ("date", "updated", "written"),
    [
        ("2026-03-10T09:00:00Z", "2026-03-10T08:59:59Z", False),
        ("2026-03-10T09:00:00Z", "2026-03-10T09:00:00Z", True),
        ("2026-03-10T09:00:00Z", "2026-03-10", True),
        ("2026-03-10T09:00:00Z", "2026-03-09", False),
        ("2026-03-09T23:30:00-05:00", "2026-03-09", True),
        ("2026-03-10", "2026-03-10T01:00:00+09:00", True),
        ("2026-03-10", "2026-03-09T10:00:00Z", False),
        ("2026-03-10", "2026-03-10T13:00:00Z", True),
        ("2026-03-10", "2026-03-10T13:00:01Z", False),
        ("2026-03-10", "2026-03-11", True),
        ("2026-03-10", "2062-03-10", False),
    ],
)
def test_an_update_lies_between_the_story_and_now(site, date, updated, written):
    site.add("a", f"date: {date}\nupdated: {updated}").build()
    assert site.entries["a/"].get("lastmod") == (updated if written else None)
    assert site.codes == ([] if written else ["bad-updated"])


def test_with_dots_the_day_comes_first_unless_the_article_is_in_english(site):
    dates = "date: 09.03.2026 09:00\nupdated: 10.03.2026"
    site.add("de", f"{dates}\nlang: de").add("en", dates).build()
    entry = site.entries["de/"]
    assert entry["publication_date"] == "2026-03-09T09:00:00Z"
    assert entry["lastmod"] == "2026-03-10"
    (finding,) = site.outcome.findings
    pattern = finding.fix.split('set date_format to "')[1].split('"')[0]
    assert site.build(date_format=pattern).listed == ["de/", "en/"]

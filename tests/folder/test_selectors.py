"""The setting `selectors`."""

import pytest

from support.pages import DATED, meta
from support.sitemaps import FRESH
from support.tables import cases


@pytest.fixture
def selecting(build, tmp_path):
    def selecting(pages, flags="", **selectors):
        lines = (f"selectors.{key} = '{selector}'" for key, selector in selectors.items())
        (tmp_path / "newssitemap.toml").write_text("\n".join(lines))
        return build(pages, flags)

    return selecting


@pytest.mark.parametrize(
    ("language", "shown", "date"),
    [
        ("en", "By the City desk on March 10, 2026", "2026-03-10"),
        ("en", "10 March 2026 9:30", "2026-03-10T09:30:00Z"),
        ("en", "Posted 2026-03-09, corrected March 10, 2026", "2026-03-09"),
        ("en", "Posted March 9, 2026, corrected 2026-03-10", "2026-03-09"),
        ("es", "Publicado el martes, 10 de marzo de 2026", "2026-03-10"),
        ("fr", "Publié le 10 mars 2026 à 09:30", "2026-03-10T09:30:00Z"),
        ("de", "Stand: 10.03.2026, 09:30 Uhr", "2026-03-10T09:30:00Z"),
        ("de", "Vom 10. März 2026", "2026-03-10"),
        ("de", "Redaktion | 9. März 2026 | 3 Min.", "2026-03-09"),
        ("hu", "2026. március 10.", "2026-03-10"),
        ("ko", "2026년 3월 9일 오후 9:30", "2026-03-09T21:30:00Z"),
        ("en", "Posted March 9th, 2026 at 9:15 p.m.", "2026-03-09T21:15:00Z"),
        ("en", "Posted March 9, 2026, 9:15 PM EST", "2026-03-09"),
        ("en", "Posted March 9, 2026, 21:15 GMT+2", "2026-03-09T21:15:00+02:00"),
        ("ru", "10 марта 2026 г.", "2026-03-10"),
        ("ja", "公開日：２０２６年３月１０日", "2026-03-10"),
        ("it", "Mar 10, 2026 · 5 min", "2026-03-10"),
        ("en", "Posted 10/03/2026", "bad-date"),
        ("en", "2 hours ago", "bad-date"),
        ("es", "marzo de 2026", "bad-date"),
    ],
)
def test_a_date_among_other_words(selecting, language, shown, date):
    page = f"<html lang={language}><meta charset=utf-8><h1>A</h1><p class=by>{shown}</p>"
    result = selecting({"a.html": page, "b.html": DATED}, date=".by")
    assert (result.codes or [result.entries["a.html"]["publication_date"]]) == [date]


@cases(
    ("times", "status"),
    {
        "one": (f"<time datetime={FRESH}>today</time>", "listed"),
        "one day, twice": (f"<time datetime={FRESH}></time><time>10 March 2026</time>", "listed"),
        "beside a reading time": ("<time>5 min</time><time>10 March 2026</time>", "listed"),
        "different ones": ("<time>2026-03-10</time><time>2026-03-09</time>", "undated"),
        "words alone": ("<time>today</time>", "undated"),
    },
)
def test_a_page_with_different_dates_is_a_list(selecting, times, status):
    assert selecting({"a.html": f"<h1>A</h1>{times}"}, date="time").statuses["a.html"] == status


def test_a_selector_beats_the_theme_and_a_tag_beats_both(selecting):
    shown = "<b>Q&amp;A &lt;em></b><i>piers</i><i>ports</i><u>LON:EXFY</u>"
    pages = {
        "a.html": DATED + meta("article:tag", "theme") + shown,
        "b.html": DATED + meta("news_tags", "tagged") + meta("news_title", "B") + shown,
        "c.html": f"{DATED}<s>true</s>",
    }
    found = selecting(pages, title="b", tags="i", tickers="u", noindex="s").entries
    assert [
        (each["title"], each["keywords"], each["stock_tickers"]) for each in found.values()
    ] == [
        ("Q&A <em>", "piers, ports", "LON:EXFY"),
        ("B", "tagged", "LON:EXFY"),
    ]


@cases(
    ("selectors", "code", "status"),
    {
        "no selector": ({"date": "p..date"}, "bad-setting", 2),
        "one that finds nothing": ({"keywords": ".tags a"}, "unused-setting", 0),
        "no key of ours": ({"dates": "title"}, "unknown-setting", 0),
    },
)
def test_a_selector_that_is_of_no_use_is_named(selecting, selectors, code, status):
    result = selecting({"a.html": DATED}, **selectors)
    assert (code in result.output, result.exit_code) == (True, status)


@pytest.mark.parametrize(
    "shown", [f"<time datetime={FRESH}>", f"<meta itemprop=datePublished content={FRESH}>"]
)
def test_the_line_that_nothing_listed_shows_lists_the_story(build, tmp_path, shown):
    result = build({"a.html": f"<h1>A</h1>{shown}"}, "--strict")
    (finding,) = result.json["findings"]
    (tmp_path / "newssitemap.toml").write_text(finding["fix"].partition(" with ")[2].rstrip("."))
    assert (result.exit_code, list(build({}, "--strict").entries)) == (1, ["a.html"])

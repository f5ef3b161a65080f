"""The summary and the findings, and how they are logged."""

import logging

import pytest

import newssitemap
from support.plain import TypedArticle
from support.sitemaps import OLD


def logged(site, caplog):
    shown = []
    with caplog.at_level(logging.DEBUG):
        site.outcome.log(logging.getLogger("host"), shown.append)
    return shown, [(record.levelname, record.message) for record in caplog.records]


def test_the_summary(site):
    site.add("a").add("b", "lang: fr\ndate: 2026-03-09").add("c", f"date: {OLD}")
    assert site.build(robots_txt=False).outcome.summary[:4] == (
        "News sitemap: 2 articles listed: 1 as The Times (en), 1 as The Times (fr)",
        "  Left out: 1 expired (newssitemap explain says why)",
        "  Submit: https://news.example/news-sitemap.xml",
        "  Next change: 2026-03-11T00:00:00Z, when b.md expires; rebuild then",
    )


@pytest.mark.parametrize(
    ("header", "said"),
    [
        ("date:", "no source has a date"),
        ("news_sitemap: false", "none is listed: 1 opted-out"),
        (f"date: {OLD}", None),
        ("draft: true", None),
    ],
)
def test_listing_nothing_is_a_notice_unless_the_day_is_just_quiet(site, header, said):
    findings = site.add("a", header).build().outcome.findings
    assert [said in finding.message for finding in findings] == [True] * bool(said)


def test_a_notice_is_shown_and_a_warning_is_logged(site, caplog):
    site.add("a", "tickers: MSFT").add("b", "title:").add("c", "genres: x")
    shown, records = logged(site.build(finding_levels={"bad-genre": "ignore"}), caplog)
    assert shown[-1] == (
        'a.md: ticker "MSFT" has no exchange and was left out. Write it as EXCHANGE:MSFT. '
        "[bad-ticker]"
    )
    assert [(level, text[-11:]) for level, text in records] == [("WARNING", "[bad-title]")]


def test_past_twenty_of_a_code_the_rest_are_counted(site, caplog):
    for number in range(23):
        site.add(f"s{number:02}", "tickers: X")
    lines = [line for line in logged(site.build(), caplog)[0] if "[bad-ticker]" in line]
    assert len(lines) == 21
    assert lines[-1][:6] == "3 more"


def test_a_finding_is_one_line_that_steers_no_terminal_and_no_ci_log(site, caplog):
    site.add("a", 'genres: "##[error]\\u202e"', source="::error::\x1b[2J\n.md")
    line = logged(site.build(), caplog)[0][-1]
    assert line.isprintable()
    assert "##[" not in line
    assert not line.startswith("::")


def test_a_bug_on_one_article_costs_that_article_alone(site, caplog):
    class Broken(TypedArticle, frozen=True, kw_only=True):
        def texts(self):
            raise KeyError("boom")

    site.add("a").articles.append(
        Broken(source="b.md", url="b/", page=None, meta={"date": "2026-03-10"})
    )
    assert site.build().listed == ["a/"]
    assert site.codes == ["internal-error"]
    levels = {level: "Traceback" in text for level, text in logged(site, caplog)[1]}
    assert levels == {"DEBUG": True, "WARNING": False}


def test_nothing_is_read_for_an_old_article_while_there_are_fresh_ones(site):
    asked = []

    class Watched(TypedArticle, frozen=True, kw_only=True):
        def texts(self):
            asked.append(self.source)
            return ()

    for name, date in (("old", OLD), ("new", "2026-03-10")):
        site.add(name)
        meta = {"title": name, "date": date}
        site.articles[-1] = Watched(source=name, url=name, page=f"{name}/index.html", meta=meta)
    assert site.build().listed == ["new"]
    assert asked == ["new"]


def test_every_fault_of_an_adapters_own_is_shown_under_its_own_code(site):
    class Picky(TypedArticle, frozen=True, kw_only=True):
        def findings(self):
            yield newssitemap.Finding("no-byline", "it has no byline", "Add one.")
            yield newssitemap.Finding("no-photo", "it has no photo", "Add one.", level="notice")

    site.add("a", kind=Picky).add("b").build()
    found = [(each.source, each.code, each.level) for each in site.outcome.findings]
    assert found == [("a.md", "no-byline", "warning"), ("a.md", "no-photo", "notice")]
    assert site.statuses == {"a": "invalid", "b": "listed"}

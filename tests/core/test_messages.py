"""Settings, the summary, findings and the report."""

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


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("enabled", "perhaps"),
        ("publication_name", " "),
        ("publication_name", ["A"]),
        ("language", "zzzz"),
        ("language_map", {"jp": "japanese"}),
        ("timezone", "Mars/Olympus"),
        ("timezone", "Europe"),
        ("timezone", "../x"),
        ("date_format", "%d/%m"),
        ("date_format", "%Q"),
        ("max_age_hours", 0),
        ("max_age_hours", float("nan")),
        ("max_age_hours", True),
        ("include", {"a": 1}),
        ("exclude", "!"),
        ("defaults", {"*": "Blog"}),
        ("fields", {"ticker": "x"}),
        ("fields", {"date": []}),
        ("dialect", 2020),
        ("filename", "../up.xml"),
        ("filename", "/root.xml"),
        ("filename", "folder/"),
        ("urls_per_file", 1001),
        ("robots_txt", "overwrite"),
        ("report_dir", True),
        ("finding_levels", {"bad-tickers": "ignore"}),
        ("finding_levels", {"bad-ticker": "fatal"}),
    ],
)
def test_a_wrong_setting_is_named_and_no_file_is_written(site, name, value):
    (finding,) = site.add().build(**{name: value}).outcome.findings
    assert (finding.code, finding.source, finding.level) == ("bad-setting", name, "error")
    assert site.files() == {}


def test_faults_in_settings_come_at_once_under_the_names_that_were_typed():
    options = {"X_DIALECT": 1, "X_TIMEZONE": "?", "X_MAX_AGE": 1}
    findings = newssitemap.check_settings(options, "X_")
    assert [finding.source for finding in findings] == list(options)
    assert "X_MAX_AGE_HOURS" in findings[2].fix


def test_an_unknown_setting_does_not_cost_the_sitemap(site):
    site.add().build(timezon="UTC")
    assert (site.listed, site.codes) == (["a/"], ["unknown-setting"])


def test_settings_as_the_environment_or_yaml_gives_them(site):
    site.add().build(urls_per_file="10", images="false", language=False, publication_name=1843)
    assert (site.entries["a/"]["language"], site.entries["a/"]["name"]) == ("no", "1843")


def test_turned_off_nothing_happens(site):
    assert site.add().build(enabled=False, dialect="wrong").outcome == newssitemap.Outcome()
    assert site.files() == {}


@pytest.mark.parametrize(
    ("url", "code"),
    [("", "no-site-url"), *((url, "bad-site-url") for url in ("//a.example", "a.example", "/b"))],
)
def test_without_a_full_address_there_is_no_file(site, url, code):
    site.host["url"] = url
    assert (site.add().build().codes, site.files()) == ([code], {})


@pytest.mark.parametrize("wrong", [{"timezone": "Mars"}, {"language": "custom"}, {"name": ""}])
def test_a_wrong_setting_of_the_hosts_is_named_as_the_host_names_it(site, wrong):
    names = dict.fromkeys(["timezone", "language", "publication_name"], "THEIRS")
    site.host |= wrong | {"host_names": names}
    (finding,) = site.add().build().outcome.findings
    assert (finding.code, finding.source) == ("bad-setting", "THEIRS")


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
    assert (len(lines), lines[-1][:6]) == (21, "3 more")


def test_a_finding_is_one_line_that_steers_no_terminal_and_no_ci_log(site, caplog):
    site.add("a", 'genres: "##[error]\\u202e"', source="::error::\x1b[2J\n.md")
    line = logged(site.build(), caplog)[0][-1]
    assert line.isprintable()
    assert "##[" not in line
    assert not line.startswith("::")


def test_a_bug_on_one_article_costs_that_article_alone(site, caplog):
    class Broken(TypedArticle, frozen=True, kw_only=True):
        def text(self):
            raise KeyError("boom")

    site.add("a").articles.append(
        Broken(source="b.md", url="b/", page=None, meta={"date": "2026-03-10"})
    )
    assert (site.build().listed, site.codes) == (["a/"], ["internal-error"])
    levels = {level: "Traceback" in text for level, text in logged(site, caplog)[1]}
    assert levels == {"DEBUG": True, "WARNING": False}


def test_nothing_is_read_for_an_old_article_while_there_are_fresh_ones(site):
    asked = []

    class Watched(TypedArticle, frozen=True, kw_only=True):
        def text(self):
            asked.append(self.source)
            return ""

    for name, date in (("old", OLD), ("new", "2026-03-10")):
        site.add(name)
        meta = {"title": name, "date": date}
        site.articles[-1] = Watched(source=name, url=name, page=f"{name}/index.html", meta=meta)
    assert (site.build().listed, asked) == (["new"], ["new"])


def test_the_report_hides_from_git_but_never_hides_the_users_files(site, tmp_path):
    site.add().build().build(report_dir=tmp_path)
    assert (site.report_dir / ".gitignore").read_text() == "*\n"
    assert not (tmp_path / ".gitignore").exists()


@pytest.mark.parametrize("where", ["out/report", "out/a/index.html/x", "blocked/x", False])
def test_a_report_that_cannot_or_must_not_be_written_costs_nothing(site, tmp_path, where):
    (tmp_path / "blocked").write_text("")
    site.add().build(report_dir=where)
    assert (site.listed, site.codes, list(tmp_path.rglob("*.json"))) == (["a/"], [], [])

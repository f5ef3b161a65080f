import pytest

import newssitemap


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
        ("filename", "./Robots.txt"),
        ("early_minutes", -1),
        ("indexnow_key", "../../../up"),
        ("indexnow_key", "short"),
        ("language", "419"),
        pytest.param("urls_per_file", 10**5000, id="huge"),
        ("urls_per_file", 1001),
        ("robots_txt", "overwrite"),
        ("report_dir", True),
        ("finding_levels", {"bad-tickers": "ignore"}),
        ("finding_levels", {"bad-ticker": "fatal"}),
        ("finding_levels", {"bad-setting": "ignore"}),
    ],
)
def test_a_wrong_setting_is_named_and_no_file_is_written(site, name, value):
    (finding,) = site.add().build(**{name: value}).outcome.findings
    assert finding.code == "bad-setting"
    assert finding.source == name
    assert finding.level == "error"
    assert site.files() == {}


def test_faults_in_settings_come_at_once_under_the_names_that_were_typed():
    options = {"X_DIALECT": 1, "X_TIMEZONE": "?", "X_MAX_AGE": 1}
    findings = newssitemap.check_settings(options, "X_")
    assert [finding.source for finding in findings] == list(options)
    assert "X_MAX_AGE_HOURS" in findings[2].fix


def test_an_unknown_setting_does_not_cost_the_sitemap(site):
    site.add().build(timezon="UTC")
    assert site.listed == ["a/"]
    assert site.codes == ["unknown-setting"]


def test_settings_as_the_environment_or_yaml_gives_them(site):
    site.add().build(urls_per_file="10", images="false", language=False, publication_name=1843)
    assert site.entries["a/"]["language"] == "no"
    assert site.entries["a/"]["name"] == "1843"


def test_turned_off_nothing_happens(site):
    assert site.add().build(enabled=False, dialect="wrong").outcome == newssitemap.Outcome()
    assert site.files() == {}


@pytest.mark.parametrize(
    ("url", "code"),
    [
        ("", "no-site-url"),
        *((url, "bad-site-url") for url in ("//a.example", "a.example", "/b")),
        ("https://a.example:99999", "bad-site-url"),
        ("https://[abc]/", "bad-site-url"),
        pytest.param(f"https://a.example/{'x' * 2030}", "bad-site-url", id="long"),
    ],
)
def test_without_a_full_address_there_is_no_file(site, url, code):
    site.host["url"] = url
    assert site.add().build().codes == [code]
    assert site.files() == {}


@pytest.mark.parametrize("wrong", [{"timezone": "Mars"}, {"language": "zzzz"}, {"name": ""}])
def test_a_wrong_setting_of_the_hosts_is_named_as_the_wording_it(site, wrong):
    names = dict.fromkeys(["timezone", "language", "publication_name"], "THEIRS")
    site.host |= wrong | {"wording": names}
    (finding,) = site.add().build().outcome.findings
    assert finding.code == "bad-setting"
    assert finding.source == "THEIRS"

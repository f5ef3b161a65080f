"""Any text gives a value or a finding, and whatever is written passes our own check."""

import tempfile
from collections import Counter
from datetime import timedelta, timezone
from pathlib import Path
from urllib.parse import unquote

import yaml
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

import newssitemap
from newssitemap.errors import BadValue
from newssitemap.frontmatter import values
from newssitemap.frontmatter.fields import read_place
from newssitemap.rules import urls
from newssitemap.rules.dates import DateStyle, read_date, read_w3c
from newssitemap.rules.format import FIELDS
from newssitemap.rules.text import plain_text
from newssitemap.settings.model import Settings
from support import sitemaps
from support.plain import PlainSite
from support.sitemaps import NOW, URL

PIECES = (
    *"<>&;:,/\\%#?[]{}()\"'-+.|@ \n\t\0\x1b\ud800\ufffe\u00a0，（）é新",
    *("&amp;", "&#0;", "&#xD800;", "<b>", "]]>", "NYSE:", "A", "blog", "city: ", "en", "zh", ".."),
    *("2026", "03", "10", "9:30", "T", "Z", "GMT", "March", "pm", "https://", "news.example"),
)
text = st.lists(st.sampled_from(PIECES), max_size=8).map("".join) | st.text(max_size=12)
scalars = text | st.none() | st.booleans() | st.integers() | st.floats() | st.dates()
anything = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(text, inner, max_size=3)
)
offsets = st.integers(-23 * 60, 23 * 60).map(lambda minutes: timezone(timedelta(minutes=minutes)))
moments = st.builds(
    lambda minutes, zone: (NOW - timedelta(minutes=minutes)).astimezone(zone),
    st.integers(-30 * 60, 70 * 60),
    offsets,
)
dates = (
    moments | moments.map(lambda at: at.date()) | moments.map(lambda at: at.replace(tzinfo=None))
)
keys = st.sampled_from(
    [*(f"news_{field}" for field in FIELDS), "tags", "draft", "robots", "password", "canonical"]
)
ADDRESSES = (
    "http://a/",
    "https://[abc]/",
    "http://[::1]:8/",
    "https://é.example",
    URL + "x" * 2020,
)
LANGUAGES = ("419", "es-419", "tl", "fil", "sh", "zh-Hant-HK", "en-UK", "yue", "arb", "iw")
articles = st.tuples(
    dates,
    st.dictionaries(keys, anything, max_size=4),
    text | st.just(""),
    st.none() | st.sampled_from(LANGUAGES),
)
options = st.fixed_dictionaries(
    {"dialect": st.sampled_from(["2006", "2012", "minimal"]), "urls_per_file": st.integers(1, 4)},
    optional={
        "split_by_label": st.booleans(),
        "timezone": st.sampled_from(["Pacific/Kiritimati", "Etc/GMT+12", "Asia/Kathmandu"]),
        "exclude_terms": st.just("blog"),
        "site_url": st.sampled_from(ADDRESSES) | text.map(URL.__add__),
        "filename": st.sampled_from(["robots.txt", "a/b.xml", "é --.xml"]) | text,
        "language": st.sampled_from(LANGUAGES),
        "publication_name": text,
        "early_minutes": st.integers(0, 60),
        "robots_txt": st.just("create"),
    },
)


@settings(max_examples=200, suppress_health_check=[HealthCheck.filter_too_much])
@given(st.lists(articles, max_size=6), options)
def test_whatever_a_build_writes_passes_a_strict_check(articles, options):
    with tempfile.TemporaryDirectory() as folder:
        site = PlainSite(Path(folder))
        for number, (date, meta, slug, language) in enumerate(articles):
            meta = {"title": "T", "date": date, "lang": language, **meta, "story": "s"}
            site.add(f"s{number}", meta=meta, url=f"{number}{slug}")
        site.build(**options)
        assert "internal-error" not in site.codes, site.outcome.tracebacks
        # A refusal is fine, but only what was built counts as an example.
        assume(not {"bad-setting", "bad-site-url"} & set(site.codes))
        how = {"dialect": options["dialect"], "filename": site.filename}
        assert newssitemap.check(site.output, now=NOW, **how) == []
        sizes = [
            part.read_bytes().count(b"<url>") for part in sitemaps.parts(site.output, site.filename)
        ]
        assert 1 <= min(sizes) <= max(sizes) <= options["urls_per_file"]
        assert len(site.listed) == list(site.statuses.values()).count("listed")


@settings(max_examples=200)
@given(keys, st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_yaml_that_the_host_accepts_gives_a_value_or_a_finding(key, typed):
    header = f"{key}: {typed}"
    try:
        accepted = isinstance(yaml.safe_load(header), dict)
    except (yaml.YAMLError, ValueError):
        accepted = False
    with tempfile.TemporaryDirectory() as folder:
        site = PlainSite(Path(folder)).add("a", header if accepted else "").build()
        assert "internal-error" not in site.codes, site.outcome.tracebacks
        assert site.statuses["a"] != "invalid" or site.codes


SPELLINGS = ("%Y-%m-%dT%H:%M:%S%z", "%d %B %Y %H:%M:%S %z", "%a, %d %b %Y %H:%M:%S %z")


@settings(max_examples=300)
@given(moments, st.sampled_from(SPELLINGS))
def test_a_moment_in_any_usual_spelling_is_written_as_that_instant(at, spelling):
    assert read_w3c(str(read_date(at.strftime(spelling), DateStyle(None)))).at == at


def test_a_date_with_a_slip_in_it_is_a_w3c_date_or_is_refused():
    outcomes = Counter()

    @settings(max_examples=500)
    @given(moments, st.sampled_from(SPELLINGS), st.integers(0, 30), st.sampled_from(PIECES))
    def slip(at, spelling, position, piece):
        typed = at.strftime(spelling)
        try:
            moment = read_date(typed[:position] + piece + typed[position:], DateStyle(None))
        except BadValue:
            outcomes["refused"] += 1
        else:
            outcomes["read"] += 1
            assert read_w3c(str(moment))

    slip()
    assert min(outcomes["read"], outcomes["refused"]) > 20


@settings(max_examples=500)
@given(text)
def test_encoding_is_stable_and_changes_no_meaning(path):
    url = urls.encode(URL + path)
    assert url.isascii()
    assert urls.encode(url) == url
    assert urls.url_problem(url) is None
    assert unquote(url) == unquote((URL + path).encode(errors="replace").decode())


@given(st.dictionaries(st.sampled_from(Settings.__struct_fields__) | text, anything, max_size=3))
def test_any_settings_are_taken_or_named(options):
    named = {finding.source for finding in newssitemap.check_settings(options)}
    taken = {name: value for name, value in options.items() if name not in named}
    assert named <= set(options)
    with tempfile.TemporaryDirectory() as folder:
        site = PlainSite(Path(folder)).add().build(**taken | {"report_dir": False})
    blamed = {
        each.source
        for each in site.outcome.findings
        if each.code in ("bad-setting", "unknown-setting")
    }
    assert blamed <= {"language"}  # which is read through the site's language_map
    assert "internal-error" not in site.codes, site.outcome.tracebacks


tidy = st.lists(
    st.sampled_from(["a", "É", "1", "_", ":", ".", "-", " ", ", ", ",", "A:B"]), max_size=7
)


@settings(max_examples=500)
@given(tidy.map("".join))
def test_the_shortcuts_for_tidy_text_change_no_result(typed):
    untidy = f"{typed}\t"
    assert values.items(typed) == values.items(untidy)
    assert plain_text(typed) == plain_text(untidy)
    assert read_place(typed, print) == read_place(untidy, print)
    assert urls.encode(f"https://a.b/{typed}") == urls.encode(f"HTTPS://a.b/{typed}")

"""Each form of a field gives the clean form's entry, or a finding."""

import pytest

from newssitemap.rules.languages import COMMON_CODES, Language, read_language
from support import sitemaps

BOMB = "a: &a [x, x, x, x]\n" + "".join(
    f"{new}: &{new} [{', '.join([f'*{old}'] * 9)}]\n"
    for old, new in zip("abcdefghijk", "bcdefghijkl", strict=True)
)


def read(site, header, element, **settings):
    return site.add("a", header).build(**settings).entries["a/"].get(element), site.codes


@pytest.mark.parametrize(
    "header",
    [
        "keywords: oil, gas",
        "KEYWORDS: oil ,gas,, Oil,",
        "keywords: [oil, gas]",
        "keywords: ['oil, gas']",
        "keywords: '[oil, \"gas\"]'",
        "keywords: \"'oil', 'gas'\"",
        "keywords: “oil”; «gas»",
        "keywords: oil，gas",
        "keywords: oil، gas",
        "keywords: oil、gas",
        "keywords: |\n  - oil\n  * gas",
        "keywords: ['|', oil, gas]",
        "keywords: '[oil, gas] # a comment'",
        "keywords: oil\nkeywords: [gas]",
        "keywords: [' ', oil, ~, gas]",
        "keywords: []\ntags: [oil, gas]",
        "keywords: other\nNews-Keywords: oil, gas",
    ],
)
def test_lists(site, header):
    assert read(site, header, "keywords") == ("oil, gas", [])


@pytest.mark.parametrize(
    ("header", "keywords"),
    [
        ("keywords: [ON, yes, NO, 0700, 3.10, 1_000, 1:30, null]", None),
        ("keywords: [2026-03-10, 0x1F, 1e3, .inf]", None),
        ("keywords: NO", "NO"),
        ("keywords: [Breaking: rates]", "Breaking: rates"),
        ("keywords: R&amp;D, Q&A", "R&D, Q&A"),
        ("keywords: children's, '90s", "children's, '90s"),
    ],
)
def test_what_was_typed_survives_yaml(site, header, keywords):
    typed = keywords or header.removeprefix("keywords: [").removesuffix("]")
    assert read(site, header, "keywords") == (typed, [])


def test_a_value_that_a_plugin_changed_is_not_put_back(site):
    site.add("a", "keywords: [ON]", meta={"title": "T", "date": "2026-03-10", "keywords": ["new"]})
    assert site.build().entries["a/"]["keywords"] == "new"


@pytest.mark.parametrize(
    "header",
    [
        f"keywords: {'x' * 4097}",
        f"keywords: 0x{'f' * 5000}",
        "keywords: [[a, b]]",
        "keywords: {a: b}",
        "keywords: &self [*self]",
        f"{BOMB}keywords: *l",
        f"{BOMB}keywords: *l\nkeywords: x",
        f"{BOMB}tickers: {{NYSE: *l}}",
        f"{BOMB}geo_locations: *l",
        f"{BOMB}image: *l",
        f"{BOMB}updated: *l",
        f"{BOMB}news_publication: *l",
    ],
    ids=lambda header: header[-30:],
)
def test_an_oversized_field_is_dropped_and_the_article_stays(site, header):
    site.add("a", f"{header}\ndraft: *l" if BOMB in header else header).build(exclude_terms="x")
    assert list(site.entries["a/"]) == ["name", "language", "publication_date", "title"]
    assert site.codes == ["field-too-large"]


@pytest.mark.parametrize(
    ("key", "code"), [("title", "bad-title"), ("date", "bad-date"), ("lang", "bad-language")]
)
def test_an_oversized_required_field_costs_that_article(site, key, code):
    site.add("a", f"{BOMB}{key}: *l").add("b").build()
    assert site.listed == ["b/"]
    assert site.codes == [code]


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("A <em>big</em>&nbsp;day<br>ahead", "A big day ahead"),
        ('<span class="caps">NASA</span> &amp; co', "NASA & co"),
        ("'&amp;lt;b&amp;gt;'", "&lt;b&gt;"),
        ("'&lt;em&gt; explained'", "<em> explained"),
        ("P/E <10 and yield >5%", "P/E <10 and yield >5%"),
        ("List<B> and x&copy=1", "List<B> and x&copy=1"),
        ("if a <b and c> d", "if a <b and c> d"),
        ("Rates rise | The Times", "Rates rise"),
        ("Rates rise — the times", "Rates rise"),
        ("The Times at 100", "The Times at 100"),
        ("The <a> element and <code> turn 30", "The <a> element and <code> turn 30"),
        ("<b>Use <b> or </i></b> here", "<b>Use or </i> here"),
        ("<p>One</p><p>two<wbr>fold</p>", "One twofold"),
        ("3.10", "3.10"),
        ("No", "No"),
        ('"a\\x08b\\uFFFE"', "ab"),
    ],
)
def test_titles(site, typed, title):
    assert read(site, f"title: {typed}", "title") == (title, [])


@pytest.mark.parametrize(
    ("html", "title"),
    [
        ('<h1>Big <em>news</em><a class="headerlink" href="#x">¶</a></h1>', "Big news"),
        ("<p><img src=a></p><h2>Kicker</h2><h1>Headline</h1>", "Headline"),
        ("<h2>Background</h2>", "As <shown>"),
        ('<h1>Up<a class="anchor" href="#up">#</a></h1>', "Up"),
        ("<h1>The <code>&lt;b&gt;</code> tag &amp;amp;</h1>", "The <b> tag &amp;"),
        (
            '<h1><svg><title>icon</title></svg> Up<sup><a class="footnote-ref">1</a></sup></h1>',
            "Up",
        ),
        ('<h1>Won <img class="twemoji" alt="🎉"><!-- note --></h1>', "Won 🎉"),
    ],
)
def test_the_first_heading_stands_in_for_a_title(site, html, title):
    site.add("a", "title:", html=html, head="<title>As &lt;shown> | The Times</title>")
    assert site.build().entries["a/"]["title"] == title


@pytest.mark.parametrize("typed", ["", "<b></b>", "x" * 1001, f"0x{'f' * 4500}"], ids=len)
def test_a_title_that_is_nothing_or_too_much(site, typed):
    site.add("a", f"title: {typed}").build()
    assert site.statuses == {"a": "invalid"}
    assert site.codes == ["nothing-listed", "bad-title"]


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("lang: pt-BR", "pt"),
        ("lang: eng", "en"),
        ("lang: fil", "fil"),
        ("lang: no", "no"),
        ("lang: de_DE.UTF-8", "de"),
        ("lang: sr@latin", "sr"),
        ("lang: zh", "zh-cn"),
        ("lang: zh-Hans", "zh-cn"),
        ("lang: zh_HK", "zh-tw"),
        ("lang: JP", "ja"),
        ("lang: [fr]", "fr"),
        ("language: fr", "fr"),
        ("language: python", "en"),
        ("language: lua", "en"),
        ("language: cpp", "en"),
    ],
)
def test_languages(site, header, code):
    assert read(site, header, "language", language_map={"jp": "ja"}) == (code, [])


@pytest.mark.parametrize("typed", ["zzzz", "xx", "und", "[en, fr]", "English", "419"])
def test_an_unknown_language_leaves_the_article_out(site, typed):
    assert site.add("a", f"lang: {typed}").build().codes == ["nothing-listed", "bad-language"]


def test_a_code_that_is_mostly_a_country_is_doubted_unless_it_is_mapped(site):
    assert read(site, "lang: se", "language") == ("se", ["doubtful-language"])
    assert site.build(language_map={"se": "se"}).codes == []


def test_the_shortcut_for_common_languages_agrees_with_langcodes(monkeypatch):
    monkeypatch.setattr("newssitemap.rules.languages.COMMON_CODES", [])
    slowly = [read_language.__wrapped__(code) for code in COMMON_CODES]
    assert slowly == [Language(code, code) for code in COMMON_CODES]


@pytest.mark.parametrize(
    ("typed", "tickers", "codes"),
    [
        ("'nasdaq : amat, NASDAQ:AMAT'", "NASDAQ:AMAT", []),
        ("[NYSE: ON, HKG: 0700]", "NYSE:ON, HKG:0700", []),
        ("{NYSE: BRK.B}", "NYSE:BRK.B", []),
        ("ＴＹＯ：７２０３", "TYO:7203", []),
        ("MSFT, NYSE:HD", "NYSE:HD", ["bad-ticker"]),
        ("NASD:AMAT, BOM:RIL, NYSE:A NYSE:B", None, ["bad-ticker"] * 3),
        ("X, A:1, A:2, A:3, A:4, A:5", "A:1, A:2, A:3, A:4, A:5", ["bad-ticker"]),
        ("A:1, A:2, A:3, A:4, A:5, A:6", "A:1, A:2, A:3, A:4, A:5", ["too-many-tickers"]),
    ],
)
def test_tickers(site, typed, tickers, codes):
    assert read(site, f"tickers: {typed}", "stock_tickers") == (tickers, codes)


def test_the_2006_dialect_takes_any_number_of_bare_tickers(site):
    typed = "A, B, C, D, E, F"
    assert read(site, f"tickers: {typed}", "stock_tickers", dialect=2006) == (typed, [])


@pytest.mark.parametrize(
    ("typed", "place", "codes"),
    [
        ("Paris,France", "Paris, France", []),
        ("New York, New York", "New York, New York", []),
        ("北京，中国", "北京, 中国", []),
        ("['Paris, France']", "Paris, France", []),
        ("'\"Paris, France\"'", "Paris, France", []),
        ("{Country: NO, city: Oslo}", "Oslo, NO", []),
        ("'{country: Canada, province: ON}'", "ON, Canada", []),
        ("['city: Lyon', 'country: France']", "Lyon, France", []),
        ("[city: Lyon, country: France]", "Lyon, France", []),
        ("|\n  Paris,\n  France", "Paris, France", []),
        ("[London, Paris]", "London", ["too-many-places"]),
        ("'[\"Paris, France\", Rome]'", "Paris, France", ["too-many-places"]),
        ("Paris, France; Rome, Italy", "Paris, France", ["too-many-places"]),
        ("[{city: Lyon, country: France}, {city: Rome}]", "Lyon, France", ["too-many-places"]),
        ("[city: Lyon, city: Rome]", "Lyon", ["too-many-places"]),
        ("!!set {}", None, []),
        ("{lat: 1, lon: 2}", None, ["bad-place"]),
    ],
)
def test_places(site, typed, place, codes):
    assert read(site, f"geo_locations: {typed}", "geo_locations") == (place, codes)


@pytest.mark.parametrize(
    ("element", "typed", "written", "codes"),
    [
        ("genres", "press release, op-ed, OPED", "PressRelease, OpEd", []),
        ("genres", "[user_generated, Gossip]", "UserGenerated", ["bad-genre"]),
        ("access", "SUBSCRIPTION", "Subscription", []),
        ("access", "Public", None, []),
        ("access", "members", None, ["bad-access"]),
    ],
)
def test_genres_and_access(site, element, typed, written, codes):
    assert read(site, f"{element}: {typed}", element) == (written, codes)


def test_the_name_follows_the_language_and_loses_a_trailing_bracket(site):
    site.add("en").add("br", "lang: pt-BR").add("pt", "lang: pt-PT").add("tw", "lang: zh-HK")
    site.add("own", "news_publication: Sister (print)").add("not", "publication: Nature")
    site.build(publication_name={"pt_br": "Folha", "pt": "Diário", "zh-tw": "時報（訂閱）"})
    assert {url: entry["name"] for url, entry in site.entries.items()} == {
        "en/": "The Times",
        "br/": "Folha",
        "pt/": "Diário",
        "tw/": "時報",
        "own/": "Sister",
        "not/": "The Times",
    }


def test_own_keys_beat_later_defaults_which_beat_earlier_ones(site):
    site.add("a").add("press/b").add("press/c", "tags: own")
    site.build(defaults={"*": {"keywords": "all"}, "press/**": {"News-Keywords": "press"}})
    assert [entry["keywords"] for entry in site.entries.values()] == ["all", "press", "own"]


def test_fields_names_other_keys_or_turns_a_field_off(site):
    site.add("a", "Finance: {symbols: [NYSE: ON]}\nnews_keywords: x\nheadline: H")
    site.build(fields={"tickers": "finance.symbols", "keywords": [], "title": ["none", "headline"]})
    entry = site.entries["a/"]
    assert entry["stock_tickers"] == "NYSE:ON"
    assert entry["title"] == "H"
    assert entry.get("keywords") is None


def test_the_publications_name_goes_from_a_title_whose_quotes_were_curled(site):
    assert read(site, "title: Up | Tom’s", "title", publication_name="Tom's") == ("Up", [])


def test_where_the_sites_language_is_a_placeholder_the_page_decides(site):
    site.host["language"] = "custom"
    site.add("a").add("own", "lang: fr").add("silent")
    sitemaps.write(site.output, {"a/index.html": "<html lang=ga>"})
    languages = {url: entry["language"] for url, entry in site.build().entries.items()}
    assert languages == {"a/": "ga", "own/": "fr"}
    assert site.codes == ["bad-language"]
    assert site.build(language_map={"custom": "cy"}).entries["a/"]["language"] == "cy"

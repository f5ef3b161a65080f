"""Which dated pages are stories, what each is called, and what the build says of its guesses."""

import pytest

from support.pages import DATED, HOME, articles_in, item, meta, rss, script, teaser
from support.sitemaps import FRESH, OLD, URL
from support.tables import cases

WHEN = meta("article:published_time", FRESH)
STORY = f"{WHEN}{meta('og:type', 'article')}<h1>Ferry lines merge</h1>"
NEWS = {"news/a/index.html": STORY, "feed.xml": rss(item("news/a/", title="Ferry lines merge"))}


@cases(
    ("path", "page"),
    {
        "the home page": ("index.html", HOME + WHEN),
        "a language's home page": ("fr/index.html", f"<html lang=fr>{DATED}"),
        "the 404 page": ("404.html", DATED),
        "a later page of a list": ("page/2/index.html", DATED),
        "a later page of a story": ("news/a/2/index.html", DATED),
        "og:type website": ("tags/ferry/index.html", DATED + meta("og:type", "website")),
        "at the top, where the feeds' pages lie deeper": ("about/index.html", DATED),
    },
)
def test_a_dated_page_that_is_no_article_unless_it_has_news_date(build, path, page):
    assert build(NEWS | {path: page}).statuses[path] == "undated"
    vouched = page + meta("news_date", FRESH) + meta("news_title", "Vouched for")
    assert build(NEWS | {path: vouched}).statuses[path] == "listed"


def test_og_type_website_means_nothing_on_a_site_that_says_it_everywhere(build):
    assert list(build({"a.html": DATED + meta("og:type", "website")}).entries) == ["a.html"]


@pytest.mark.parametrize(("at_top", "notices"), [(1, 1), (21, 0)])
def test_a_few_top_pages_in_a_feed_of_deeper_ones_are_listed_with_a_notice(build, at_top, notices):
    links = [f"top{n}/" for n in range(at_top)] + [f"news/{n}/" for n in range(50)]
    pages = {f"{link}index.html": "" for link in links}
    result = build(pages | {"index.xml": rss(*(item(link, title=link) for link in links))})
    assert len(result.entries) == len(links)
    assert result.codes == ["feed-mismatch"] * notices


def test_an_amp_copy_is_left_out_with_no_finding(build):
    copy = f'<html amp lang=en><link rel=canonical href="{URL}news/a/">{STORY}'
    result = build({"news/a/index.html": STORY, "amp/news/a/index.html": copy})
    assert result.statuses["amp/news/a/index.html"] == "not-canonical"
    assert result.codes == []


@cases(
    "page",
    {
        "og:title is the site's name": meta("og:title", "The Times") + "<h1>Ferry SOS</h1>",
        "the name is the first heading": "<h1>The Times</h1><title>Ferry SOS | The Times</title>",
        "the name comes first": "<title>The Times - Ferry SOS</title>",
        "a subheading confirms": "<h1>Menu</h1><h2>Ferry SOS</h2><title>Ferry SOS</title>",
        "two against the strongest": (
            meta("og:title", "Read this") + "<title>Ferry SOS</title><h1>Ferry SOS</h1>"
        ),
        "one of them has lost its capitals": (
            meta("og:title", "Ferry sos") + "<title>Ferry SOS</title><h1>Ferry SOS</h1>"
        ),
        "og:site_name is each page's own title": (
            meta("og:site_name", "Ferry SOS") + "<title>Ferry SOS</title>"
        ),
    },
)
def test_the_headline_is_never_the_sites_name(build, page):
    found = build({"a.html": WHEN + page}).entries["a.html"]
    assert found["title"] == "Ferry SOS"
    assert found["name"] == "The Times"


def test_an_excluded_page_does_not_name_the_publication(build, tmp_path):
    (tmp_path / "newssitemap.toml").write_text('exclude = "vendor/"')
    result = build({"a.html": DATED, "vendor/x.html": meta("og:site_name", "Charts")})
    assert result.entries["a.html"]["name"] == "The Times"


def test_one_story_at_two_addresses_is_noted_and_stays_listed(build):
    older = STORY.replace(FRESH, "2026-03-10T08:00:00Z")
    result = build({"a.html": STORY, "b.html": STORY, "c.html": older})
    noted = [(each["source"], each["code"]) for each in result.json["findings"]]
    assert len(result.entries) == 3
    assert noted == [("a.html", "same-story"), ("b.html", "same-story")]


@cases(
    ("flags", "codes"),
    {
        "found in the pages": ("", ["local-address"]),
        "the pages still link to it": (f"--site-url {URL}", ["local-address"]),
        "given by the user": ("--site-url http://localhost:4000/", []),
    },
)
def test_an_address_on_this_machine(build, flags, codes):
    home = HOME.replace(URL, "http://localhost:4000/")
    result = build({"index.html": home, "a.html": DATED}, f"--strict {flags}")
    assert result.codes == codes
    assert result.exit_code == len(codes)


@cases("host", {"by number": "127.0.0.1:1313", "on every interface": "0.0.0.0:4000"})
def test_other_addresses_of_this_machine(build, host):
    home = HOME.replace(URL, f"http://{host}/")
    assert build({"index.html": home, "a.html": DATED}).codes == ["local-address"]


def test_check_remarks_on_an_address_on_this_machine(build, run):
    build({"a.html": DATED}, "--site-url http://localhost:4000/")
    assert "on this machine" in run("check out").output
    build({"a.html": DATED})
    assert "on this machine" not in run("check out").output


def test_a_folder_with_a_host_for_each_language_is_told_to_build_each(build):
    homes = {f"{code}/index.html": HOME.replace("news.", f"{code}.") for code in ("en", "fr")}
    result = build({"index.html": "", **homes})
    assert result.exit_code == 2
    assert "newssitemap build out/en; newssitemap build out/fr" in result.output


@pytest.mark.parametrize(
    ("path", "link"), [("ferry.html", "Ferry.html"), ("e\u0301.html", "%C3%A9.html")]
)
def test_a_canonical_link_in_another_case_or_unicode_form_is_the_url(build, path, link):
    assert list(build({path: f'<link rel=canonical href="{URL}{link}">{DATED}'}).entries) == [link]


def test_an_og_image_that_is_the_home_page_is_no_image(build):
    assert "image" not in build({"a.html": DATED + meta("og:image", URL)}).entries["a.html"]


def test_the_author_comes_from_the_meta_tag_before_the_feed(build, tmp_path):
    (tmp_path / "newssitemap.toml").write_text("structured_data = true")
    credit = "<author>desk@news.example (City desk)</author>"
    feed = rss(item("x/a.html", OLD, more=credit), item("x/b.html", OLD, more=credit))
    build({"x/a.html": meta("author", "Night desk"), "x/b.html": "", "feed.xml": feed})
    authors = [articles_in(tmp_path / f"out/x/{name}.html")[0]["author"] for name in "ab"]
    assert [each[0]["name"] for each in authors] == ["Night desk", "City desk"]


def test_json_ld_about_another_page_dates_nothing(build):
    teased = script(teaser("Ferry", url=f"{URL}news/a/"))
    assert list(build({"news/a/index.html": teased, "tags/a/index.html": teased}).entries) == [
        "news/a/"
    ]


def test_a_title_as_long_as_its_page_costs_that_page_alone(build):
    endless = WHEN + "<title>" + "word - " * 200_000
    result = build({"a.html": endless, "b.html": endless, "c.html": DATED})
    assert list(result.entries) == ["c.html"]
    assert result.codes == ["bad-title"] * 2


def test_a_slash_that_the_theme_doubled_costs_no_story(build, run):
    page = f'<link rel=canonical href="{URL}/news/a/">{DATED}'
    assert list(build({"news/a/index.html": page}).entries) == ["news/a/"]
    assert run("check out --pages --strict").exit_code == 0


def test_a_dated_list_with_a_feed_beside_it_is_no_article(build):
    tag = {"tags/ferry/index.html": DATED, "tags/ferry/index.xml": NEWS["feed.xml"]}
    assert list(build(NEWS | tag).entries) == ["news/a/"]


def test_og_type_website_does_not_beat_the_pages_own_article(build):
    page = meta("og:type", "website") + script(teaser("Pier reopens"))
    assert build({"a.html": STORY, "b.html": page}).statuses["b.html"] == "listed"


def test_an_update_before_a_scheduled_storys_date_is_the_generators_doing(build):
    result = build({"a.html": DATED + meta("article:modified_time", OLD)})
    assert "lastmod" not in result.entries["a.html"]
    assert result.codes == []


def test_a_motto_on_every_page_is_no_headline(build):
    motto = f"{WHEN}{meta('og:title', 'All the news')}<h1>All the news</h1>"
    found = build({f"{n}.html": f"{motto}<title>Story {n}</title>" for n in range(5)}).entries
    assert found["0.html"]["title"] == "Story 0"


def test_a_site_that_lists_one_section_is_still_known_by_its_home_page(build, tmp_path):
    (tmp_path / "newssitemap.toml").write_text('include = "press/"')
    assert build({"press/a.html": DATED}).entries["press/a.html"]["name"] == "The Times"


@pytest.mark.parametrize(("tag", "codes"), [("news_author", []), ("news_sitemp", ["unknown-key"])])
def test_a_tag_for_any_key_that_we_read_is_known(build, tag, codes):
    assert build({"a.html": DATED + meta(tag, "false")}).codes == codes


@cases(
    "path",
    {
        "a slug that begins like its language": "en-route/index.html",
        "a slug that ends like a later page": "markets/index-500/index.html",
        "a later page with no first": "a/page/2/index.html",
    },
)
def test_a_story_whose_address_only_looks_like_another_kind_of_page(build, path):
    pages = {"markets/index.html": "", path: f"<html lang=en>{DATED}"}
    assert build(pages).statuses[path] == "listed"


def test_explain_says_which_rule_dated_a_page(build, run):
    build(NEWS | {"news/b/index.html": "<h1>B</h1>" + meta("news_date", FRESH)})
    rules = [each["dated_by"] for each in run("explain news/ --format json").json["articles"]]
    assert rules == ["its own date, and a feed names it", "its news_date tag"]


def test_a_copy_under_an_escaped_name_is_left_out_with_no_finding(build):
    page = f'<link rel=canonical href="{URL}caf%C3%A9/">{DATED}'
    result = build({"café/index.html": page, "caf%c3%a9/index.html": page})
    assert list(result.entries) == ["caf%C3%A9/"]
    assert result.codes == []


def test_a_template_that_was_copied_into_the_site_is_no_story(build):
    template = meta("article:published_time", "{{ page.date }}T00:00") + meta(
        "news_date", "<%= d %>"
    )
    result = build({"a.html": DATED, "overrides/post.html": template}, "--strict")
    assert result.exit_code == 0
    assert result.statuses["overrides/post.html"] == "undated"


def test_a_pages_own_keywords_count_and_the_whole_sites_do_not(build):
    tags = '<div class="md-content--post"><time datetime=2026-03-09></time><nav class=md-tags>'
    pages = {
        "index.html": HOME + meta("keywords", "news"),
        "a.html": STORY + meta("keywords", "dams, floods"),
        "b.html": DATED + meta("keywords", "news"),
        "c.html": f"<h1>C</h1>{tags}<a class=md-tag>Piers</a><a class=md-tag>Ports</a>",
    }
    found = [each.get("keywords") for each in build(pages).entries.values()]
    assert found == ["dams, floods", None, "Piers, Ports"]


def test_an_untranslated_copy_is_never_to_be_deleted(build):
    findings = build({"a.html": DATED, "fr/a.html": f"<html lang=fr>{DATED}"}).json["findings"]
    assert [(each["code"], "delete" in each["fix"]) for each in findings] == [
        ("same-story", False)
    ] * 2


def test_where_every_other_title_is_the_sites_the_pages_own_subheading_is_its_headline(build):
    page = f"{WHEN}<title>The Times</title><h1>All the news</h1><h2>Menu</h2><h2>Story {{}}</h2>"
    found = build({f"{n}.html": page.format(n) for n in range(5)}).entries
    assert found["0.html"]["title"] == "Story 0"


@cases(
    ("others", "path", "language", "status"),
    {
        "a list's third page": (["index-2.html"], "index-3.html", "en", "undated"),
        "a story named like one": ([], "index-500.html", "en", "listed"),
        "a lone home page of a language": ([], "pt/index.html", "pt-BR", "undated"),
        "that of a variant with pages": (["pt-pt/a.html"], "pt-pt/index.html", "pt", "undated"),
        "a story named like a variant": ([], "no-deal/index.html", "no", "listed"),
    },
)
def test_a_path_that_looks_like_one_of_the_sites_own(build, others, path, language, status):
    pages = dict.fromkeys(others, "") | {path: f"<html lang={language}>{DATED}"}
    assert build(pages).statuses[path] == status


def test_the_themes_dates_have_no_say_where_pages_may_not_date(build, tmp_path):
    (tmp_path / "newssitemap.toml").write_text('dates_from = "feed"')
    pages = {f"news/{name}.html": STORY.replace("Ferry", name) for name in "abc"}
    assert len(build(pages | {"feed.xml": rss(*map(item, pages))}).entries) == 3


def test_explain_says_what_an_undated_page_of_the_site_is(build, run):
    build(NEWS)
    assert "It is a home page" in run("explain /index.html").output


@cases(
    ("path", "said"),
    {"in a folder": ("news/b.html", "it is listed by"), "at the top": ("b.html", "is not listed")},
)
def test_a_dated_page_that_the_feeds_lack_is_said_to_be_listed_or_not(build, path, said):
    feed = rss(item("news/a/", "Sun, 01 Mar 2026 09:00:00 +0000"))
    (finding,) = build({"news/a/index.html": "<h1>A</h1>", "feed.xml": feed, path: STORY}).json[
        "findings"
    ]
    assert said in finding["message"]


def test_a_later_rule_may_date_a_page_that_an_earlier_one_refused(build):
    pages = {f"news/{name}.html": STORY.replace("Ferry", name) for name in "abc"}
    pages["news/d.html"] = script(teaser("d")).replace('"d"', '"Say "no""') + "<h1>D</h1>"
    assert build(pages | {"feed.xml": rss(*map(item, pages))}).statuses["news/d.html"] == "listed"

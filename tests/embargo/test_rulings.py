"""Which stories an embargo holds, and what it says of them, whatever the generator."""

import pytest
from msgspec.structs import replace

from newssitemap import Embargo, build
from support import sitemaps
from support.plain import TypedArticle
from support.sitemaps import NOW, OLD
from support.tables import cases

AHEAD = "2026-03-10T18:45:00Z"


@pytest.fixture(autouse=True)
def _clock(_own_folder, monkeypatch):
    monkeypatch.setenv("NEWS_SITEMAP_NOW", NOW.isoformat())


@cases(
    ("header", "settings", "ruling"),
    {
        "one second ahead": ("date: 2026-03-10T12:00:01Z", {}, "hold"),
        "due this second": ("date: 2026-03-10T12:00:00Z", {}, "publish"),
        "old": (f"date: {OLD}", {}, "publish"),
        "undated": ("date:", {}, "publish"),
        "ahead in the site's zone": ("date: 2026-03-10 08:30", {"timezone": "US/Eastern"}, "hold"),
        "past in the site's zone": ("date: 2026-03-10 12:30", {"timezone": "CET"}, "publish"),
        "tomorrow, with no zone set": ("date: 2026-03-11", {}, "hold"),
        "by news_date": (f"news_date: {AHEAD}", {}, "hold"),
        "an event's date, announced now": (f"date: {AHEAD}\nnews_date: 2026-03-10", {}, "publish"),
        "opted out": (f"date: {AHEAD}\nnews_sitemap: false", {}, "hold"),
        "a draft": (f"date: {AHEAD}\ndraft: true", {}, "hold"),
        "a term that is excluded": (f"date: {AHEAD}\ntags: ad", {"exclude_terms": "ad"}, "hold"),
        "pulled": ("draft: true", {}, "hold"),
        "unpublished, and old": (f"date: {OLD}\npublished: false", {}, "hold"),
        "a theme's badge": ("status: draft", {}, "publish"),
        "excluded": (f"date: {AHEAD}", {"exclude": "a.md"}, None),
        "refused, and perhaps ahead": ("date: 10 March 2026 8:30 EST", {}, "hold"),
        "refused, and past in any zone": ("date: 9 March 2026 8:30 EST", {}, "publish"),
        "ahead in one order": ("date: 03/04/2026", {}, "hold"),
        "past in either order": ("date: 01/02/2026", {}, "publish"),
        "this month": ("date: March 2026", {}, "hold"),
        "no date at all can be read": ("date: after the vote", {}, "hold"),
        "refused, and of an earlier year": ("date: spring 2019", {}, "publish"),
        "this year in the Buddhist calendar": ("date: 2569-03-10", {}, "publish"),
        "turned off": (f"date: {AHEAD}", {"embargo": False}, None),
        "not set": (f"date: {AHEAD}", {"embargo": None}, None),
        "mistyped": (f"date: {AHEAD}", {"embargo": "yes please"}, "hold"),
        "all is disabled": (f"date: {AHEAD}", {"enabled": False}, None),
    },
)
def test_the_ruling(site, header, settings, ruling):
    embargo = Embargo(site.site(**{"embargo": True, **settings}))
    assert embargo.ruling(site.article("a", header), generator_holds=False) == ruling


def test_where_the_generator_holds_stories_its_own_date_holds_one_too(site):
    article = site.article("a", f"date: {AHEAD}\nnews_date: 2026-03-10")
    assert Embargo(site.site()).ruling(article, generator_holds=True) == "hold"
    site.add("a", article.header, page=None, embargoed=True).build()
    assert f"the next is due at {AHEAD}" in site.outcome.summary[1]


@pytest.mark.parametrize("host", [{"url": ""}, {"name": ""}, {"timezone": "Mars/Base"}])
def test_it_holds_on_a_site_that_can_have_no_sitemap(site, host):
    site.host |= host
    article = site.article("a", f"date: {AHEAD}")
    assert Embargo(site.site(embargo=True)).ruling(article, generator_holds=False) == "hold"


def test_a_story_on_which_we_fail_is_held(site):
    class Broken(TypedArticle):
        def fallbacks(self):
            raise RuntimeError

    article = site.article("a", kind=Broken)
    assert Embargo(site.site(embargo=True)).ruling(article, generator_holds=False) == "hold"


def test_a_wrong_zone_holds_until_that_time_has_come_everywhere(site):
    site.host["timezone"] = "Mars/Base"
    embargo = Embargo(site.site(embargo=True))
    late, early = (site.article("a", f"date: 2026-03-10 00:0{minute}") for minute in (1, 0))
    assert embargo.ruling(late, generator_holds=False) == "hold"
    assert embargo.ruling(early, generator_holds=False) == "publish"


@pytest.mark.parametrize(("year", "ruling"), [(2400, "hold"), (2020, "publish")])
def test_a_wrong_preview_clock_leaves_it_to_the_real_one(site, monkeypatch, year, ruling):
    monkeypatch.setenv("NEWS_SITEMAP_NOW", "soon")
    article = site.article("a", f"date: {year}-01-01")
    assert Embargo(site.site(embargo=True)).ruling(article, generator_holds=False) == ruling


@cases(
    ("fields", "ruling"),
    {
        "the generator's draft, with no page": ({"host_status": "draft", "page": None}, "hold"),
        "its draft with a page": ({"host_status": "draft"}, "publish"),
        "a story that gets no page": ({"page": None}, "publish"),
        "a lost header, whose first line has no key": (
            {"meta": {}, "lost_header": f"---\nUrgent!\ntitle: A\ndate: {AHEAD}\n---\n"},
            "hold",
        ),
        "a lost header, whose refused date is past in any zone": (
            {"meta": {}, "lost_header": "---\ntitle: A: b\ndate: 9 March 2026 8:30 EST\n---\n"},
            "publish",
        ),
    },
)
def test_the_ruling_on_what_the_generator_knows(site, fields, ruling):
    article = site.article("a", **fields)
    assert Embargo(site.site(embargo=True)).ruling(article, generator_holds=False) == ruling


def test_a_draft_is_not_pulled_where_only_the_generator_holds_stories(site):
    assert (
        Embargo(site.site()).ruling(site.article("a", "draft: true"), generator_holds=True)
        == "publish"
    )


def test_only_a_dated_story_takes_its_undated_translation_with_it(site):
    headers = {
        "deal": f"date: {AHEAD}\nstory: 1",
        "deal.fr": "date:\nstory: 1",
        "deal.de": "story: 1",
    }
    headers |= {"about.fr": "date:\ndraft: true\nstory: 2", "about": "date:\nstory: 2"}
    headers |= {"deal.es": "date: spring 2019\nstory: 1", "deal.it": "date:\nstory: 1"}
    articles = [site.article(*each) for each in headers.items()]
    embargo = Embargo(site.site(embargo=True, exclude="*.it.md"))
    held = embargo.held_stories(articles, generator_holds=())
    assert held.keys() == {"deal.md", "deal.fr.md", "about.fr.md"}


@pytest.mark.parametrize("header", ["noindex: true", "tags: ad", "lang: zz"])
def test_a_held_story_that_will_not_be_listed_is_still_released(site, run, header):
    site.add("a", f"date: {AHEAD}\n{header}", page=None, embargoed=True).build(exclude_terms="ad")
    assert run("explain --format json").json["next_due"] == AHEAD


@cases(
    ("date", "fix"),
    {
        "a zone": ("2026-03-11 09:00 EST", "as in 2026-03-11T09:00:00-05:00."),
        "no date at all": ("after the vote", "like YYYY-MM-DD or YYYY-MM-DD HH:MM:SS."),
    },
)
def test_an_example_in_a_held_storys_fix_is_never_the_present(site, date, fix):
    site.add("a", f"date: {date}", page=None, embargoed=True).add("b").build()
    assert site.outcome.findings[0].fix.endswith(fix)


@pytest.mark.parametrize(("date", "codes"), [("2027-03-01", []), ("2027-03-20", ["doubtful-date"])])
def test_more_than_a_year_ahead_is_doubted(site, date, codes):
    assert site.add("a", f"date: {date}", page=None, embargoed=True).add("b").build().codes == codes


def test_the_log_counts_held_stories_and_explain_names_them_with_their_findings(site, run):
    header = f"title: Takeover\ndate: {AHEAD}\ntickers: EXFY"
    site.add("deal", header, text="a.pdf b.png", page=None, embargoed=True)
    site.host["held_files"] = ["a.pdf", "b.png"]
    site.add("odd", f"date: {AHEAD}\nlang: zz", page=None, embargoed=True)
    site.add("zebra").build(embargo=True, exclude="none/")
    assert (
        site.outcome.summary[1] == f"  Held back: 2 stories and 2 files; the next is due at {AHEAD}"
    )
    assert f"  Next change: {AHEAD}, when a held story is due; rebuild then" in site.outcome.summary
    assert [str(each) for each in site.outcome.findings if "deal" in str(each)] == []
    assert site.codes == ["unused-setting"]
    deal, odd = run("explain --format json").json["articles"][:2]
    assert deal["status"] == "future"
    assert "the embargo holds it back" in deal["reason"]
    assert [each["code"] for each in deal["findings"]] == ["bad-ticker"]
    assert [each["code"] for each in odd["findings"]] == ["bad-language"]


def test_a_held_storys_broken_header_is_quoted_by_explain_alone(site, run):
    text = f"---\ntitle: Takeover: agreed\ndate: {AHEAD}\n---\n"
    site.add("a", meta={}, lost_header=text, page=None, embargoed=True).add("b").build(embargo=True)
    assert site.codes == ["bad-front-matter"]
    assert "Takeover" not in str(site.outcome.findings[0])
    assert "Takeover" in run("explain a.md").output


@pytest.mark.parametrize("more", ["", "<meta name=robots content=noindex>"])
def test_a_built_folder_that_shows_a_coming_story_gets_no_sitemap(run, tmp_path, more):
    page = f"<html lang=en><title>A</title><meta name=news_date content=2026-03-10T12:00:01Z>{more}"
    settings = "embargo = true\nsite_url = 'https://news.example'\npublication_name = 'T'"
    sitemaps.write(tmp_path, {"out/a.html": page, "newssitemap.toml": settings})
    result = run("build out")
    assert result.exit_code == 2
    assert "error: a.html: its page is public before its date" in result.output
    assert not (tmp_path / "out/news-sitemap.xml").exists()
    assert run("build out --now 2026-03-10T12:00:01Z").exit_code == 0


@pytest.mark.pelican
def test_a_zone_that_pelican_drops_does_not_lift_the_embargo_early(pelican):
    pelican.settings["embargo"], pelican.config["TIMEZONE"] = True, "Europe/Paris"
    pelican.environment["TZ"] = "Asia/Tokyo"
    dates = {"unclear": "2026-03-10 08:30 EST", "own": "2026-03-10 08:30 CET"}
    dates |= {"none": "03/10/2026 08:30", "half": "2026-03-10 08:30 am"}
    pelican.articles({name: f"date: {date}" for name, date in dates.items()})
    pelican.build()
    assert {name for name in dates if (pelican.output / name).exists()} == {"own", "none", "half"}


def test_a_site_with_no_addresses_for_its_files_still_hears_of_a_missing_picture(site):
    embargo = Embargo(replace(site.site(), articles=[]))
    built = site.add("a", "image: absent.png").site()
    outcome = build(embargo.added_to(built, []), now=NOW)
    assert [each.code for each in outcome.findings] == ["missing-image"]

import shutil

import pytest

from support.sitemaps import OLD

HOSTILE = "</script><img src=x onerror=alert(1)><script>alert(2)</script>"


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("chromium is not on PATH")
    api = pytest.importorskip("playwright.sync_api")
    with api.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser, site, run, tmp_path):
    site.add("fresh", f"title: '{HOSTILE}'\ntickers: '{HOSTILE}'").add("old", f"date: {OLD}")
    site.add("long", f"title: {'Unbroken' * 60}\ndate: 2026-03-09")
    site.add("due", "date: 2026-03-10T18:00:00Z").build()
    assert run("explain --html report.html").exit_code == 0
    page = browser.new_page()
    page.events = []
    page.on("request", lambda request: page.events.append(request.url))
    page.on("console", lambda message: page.events.append(message.text))
    page.on("dialog", lambda dialog: (page.events.append(dialog.message), dialog.dismiss()))
    page.goto((tmp_path / "report.html").as_uri())
    yield page
    page.close()


def rows(page):
    return [row.get_attribute("data-status") for row in page.locator("tbody tr:visible").all()]


def test_it_makes_no_request_and_a_title_stays_text(page):
    assert page.events == [page.url]
    assert page.locator("img").count() == 0
    assert page.get_by_role("link", name=HOSTILE).count() == 2
    assert "Write it as EXCHANGE:SYMBOL" in page.locator("#findings").inner_text()


def test_the_timeline_puts_each_article_at_its_time(page):
    marks = page.locator(".chart li").evaluate_all(
        "items => items.map(item => parseFloat(getComputedStyle(item, '::before').left))"
    )
    width = page.locator(".chart ol").bounding_box()["width"]
    hours = [round(mark / width * 72 - 60) for mark in marks]
    assert hours == [6, -3, -36]


def test_the_filter_works_from_the_keyboard(page):
    page.get_by_role("link", name="All sources").press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.type("UNBROKEN")
    assert (rows(page), page.locator("#shown").inner_text()) == (["listed"], "1 of 4")
    page.get_by_label("Search").fill("")
    page.keyboard.press("Tab")
    page.keyboard.type("exp")
    assert rows(page) == ["expired"]
    page.locator(".chart a").first.press("Enter")
    assert page.locator("tr:target:visible").get_attribute("data-status") == "future"


def test_it_follows_the_colour_scheme(page):
    def brightness(scheme):
        page.emulate_media(color_scheme=scheme)
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(colour.removeprefix("rgb(").split(",")[0])

    assert brightness("dark") < 60 < 200 < brightness("light")


def test_it_fits_a_phone(page):
    page.set_viewport_size({"width": 340, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 340

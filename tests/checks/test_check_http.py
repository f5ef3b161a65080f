import gzip
import subprocess

import pytest

from support.processes import COMMAND, on_a_terminal
from support.server import serving
from support.sitemaps import NOW, article, index, urlset

MAP = "/news-sitemap.xml"


@pytest.fixture(autouse=True)
def _little_patience(monkeypatch):
    monkeypatch.setattr("newssitemap.origins.http.SILENCE_SECONDS", 2)
    monkeypatch.setattr("newssitemap.origins.http.TOTAL_SECONDS", 3)


def moved(to):
    return 301, {"Location": to}, ""


def silent(handler):
    handler.server.closing.wait()


def dripping(handler):
    handler.wfile.write(b"HTTP/1.0 200 OK\r\nX-Slow: ")
    while not handler.server.closing.wait(0.1):
        handler.wfile.write(b"z")


def endless(handler):
    handler.answer(200, {})
    while not handler.server.closing.is_set():
        handler.wfile.write(b" " * 2**20)


def with_pages(server, pages):
    server.routes |= {path: answer for path, answer in pages.items() if answer is not None}
    server.routes[MAP] = urlset(*(article(server.url + path) for path in pages))


def test_a_sites_address_is_enough_and_redirects_on_its_host_are_followed(run, server):
    packed = gzip.compress(urlset(article(language="EN")).encode())
    server.routes = {MAP: moved("/real.xml"), "/real.xml": index(f"{server.url}/1.xml.gz")}
    server.routes["/1.xml.gz"] = packed
    (found,) = run(f"check {server.url} --format json").json["findings"]
    assert found["code"] == "bad-language"
    assert found["source"] == f"{server.url}/1.xml.gz"


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        *(((status, {}, "No"), f"HTTP {status}") for status in (404, 429, 500)),
        (moved(MAP), "loop"),
        (silent, "in time"),
        (dripping, "in time"),
        ((200, {"Content-Length": "999"}, "<urlset"), "cut off"),
        (lambda handler: None, "can't be reached"),
    ],
)
def test_a_sitemap_that_cannot_be_had_is_one_message_and_exit_2(run, server, answer, said):
    server.routes[MAP] = answer
    result = run(f"check {server.url}{MAP}")
    (line,) = result.output.splitlines()
    assert result.exit_code == 2
    assert said in line


@pytest.mark.parametrize(
    "answer",
    [
        lambda handler: handler.answer(200, {"Content-Length": str(2**40)}),
        lambda handler: handler.answer(
            200, {"Content-Encoding": "gzip"}, gzip.compress(b" " * 60 * 2**20, 1)
        ),
        endless,
    ],
)
def test_a_stream_past_fifty_megabytes_is_refused(run, server, monkeypatch, answer):
    monkeypatch.setattr("newssitemap.origins.http.TOTAL_SECONDS", 60)
    server.routes[MAP] = answer
    assert run(f"check {server.url} --format json").codes == ["file-too-large"]


def test_no_other_host_is_ever_asked(run, server):
    with serving() as other:
        server.routes = {
            "/away.xml": moved(f"{other.url}/map.xml"),
            "/part.xml": urlset(article(f"{other.url}/a/"), article(f"{server.url}/b/")),
            "/b/": moved(f"{other.url}/b/"),
            MAP: index(f"{other.url}/1.xml", f"{server.url}/away.xml", f"{server.url}/part.xml"),
        }
        codes = run(f"check {server.url} --pages --format json").codes
        assert codes == ["missing-sitemap", "missing-sitemap", "bad-url", "redirect"]
        assert run(f"check {server.url}/away.xml").exit_code == 2
        assert other.asked == []


def test_pages(run, server):
    server.routes = {"/slash/": "", "/robots.txt": "User-agent: Googlebot-News\nDisallow: /closed"}
    pages = {
        "/fine": (200, {"X-Robots-Tag": "bingbot: noindex"}, ""),
        "/slash": moved("/slash/"),
        "/gone": None,
        "/broken": (500, {}, ""),
        "/header": (200, {"X-Robots-Tag": "max-snippet: 5, noindex"}, ""),
        "/meta": "<meta name=robots content=none>",
        "/moved": moved("/fine"),
        "/closed": "",
    }
    with_pages(server, pages)
    codes = run(f"check {server.url} --pages --format json").codes
    assert codes == ["no-page", "no-page", "noindex", "noindex", "redirect", "blocked-page"]


@pytest.mark.parametrize("status", [429, 503])
def test_a_failing_robots_txt_is_one_finding(run, server, status):
    with_pages(server, {"/a": "", "/b": ""})
    server.routes["/robots.txt"] = (status, {}, "")
    assert run(f"check {server.url} --pages --format json").codes == ["blocked-page"]


@pytest.mark.parametrize("answer", [(429, {}, ""), (503, {"Retry-After": "3600"}, "")])
def test_a_server_that_asks_us_to_slow_down_is_soon_left_alone(run, server, answer):
    with_pages(server, {f"/{number}": answer for number in range(100)})
    assert run(f"check {server.url} --pages --format json").codes == ["no-page"] * 100
    assert len(server.asked) < 20


@pytest.mark.parametrize("answer", [(503, {}, ""), (404, {"Retry-After": "1"}, "")])
def test_other_failures_are_asked_for_once_each(run, server, answer):
    with_pages(server, {f"/{number}": answer for number in range(20)})
    run(f"check {server.url} --pages")
    assert len(server.asked) == 22  # with the sitemap and robots.txt


def test_a_page_that_redirects_to_itself_is_not_there(run, server):
    with_pages(server, {"/a": moved("/a")})
    assert run(f"check {server.url} --pages --format json").codes == ["no-page"]


def test_a_canonical_header_does_not_hide_the_pages_own_link(run, server):
    headers = {"Link": '</a>; rel="canonical"'}
    with_pages(server, {"/a": (200, headers, "<link rel=canonical href=/b>")})
    assert run(f"check {server.url} --pages --format json").codes == ["not-canonical"]


def test_colour_and_a_progress_bar_on_a_terminal_only(server):
    with_pages(server, {"/gone": None})
    arguments = ["check", server.url, "--pages", "--now", NOW.isoformat()]
    piped = subprocess.run([*COMMAND, *arguments], capture_output=True, text=True)
    assert "[no-page]" in piped.stdout
    assert "\x1b" not in piped.stdout
    assert piped.stderr == ""
    shown = on_a_terminal(*arguments)
    assert "Reading pages" in shown
    assert "\x1b[31merror" in shown


@pytest.mark.parametrize(
    ("headers", "codes"),
    [
        ({"X-Robots-Tag": "bingbot: nofollow, googlebot: noindex"}, ["noindex"]),
        ({"X-Robots-Tag": "noarchive, googlebot: noindex"}, ["noindex"]),
        ({"X-Robots-Tag": "googlebot: nofollow, bingbot: nofollow, noindex"}, []),
        ({"X-Robots-Tag": "unavailable_after: Friday, 25-Jun-10 15:00:00 PST"}, ["noindex"]),
        ({"X-Robots-Tag": "unavailable_after: 25 Jun 2030 15:00:00 PST"}, []),
        ({"Link": '</s.css>; rel=preload, </b>; rel="canonical"'}, ["not-canonical"]),
        ({"Link": '</a>; rel="canonical"'}, []),
        ({"Refresh": "0; url=/b"}, ["redirect"]),
        ({"Refresh": "60"}, []),
    ],
)
def test_what_a_pages_headers_say(run, server, headers, codes):
    with_pages(server, {"/a": (200, headers, "")})
    assert run(f"check {server.url} --pages --format json").codes == codes


def test_a_location_in_raw_utf_8_is_decoded_once(run, server):
    server.routes["/%C3%A9/"] = ""
    with_pages(server, {"/%C3%A9": moved("/é/".encode().decode("latin-1"))})
    assert run(f"check {server.url} --pages --format json").codes == []


@pytest.mark.parametrize("answer", [(204, {}, ""), (403, {}, ""), moved("/robots.txt")])
def test_a_robots_txt_with_no_content_has_no_rules(run, server, answer):
    with_pages(server, {"/a": ""})
    server.routes["/robots.txt"] = answer
    assert run(f"check {server.url} --pages --strict").exit_code == 0


def test_a_robots_txt_on_another_host_is_said_to_be_unread(run, server):
    with_pages(server, {"/a": ""})
    with serving() as other:
        server.routes["/robots.txt"] = moved(f"{other.url}/robots.txt")
        result = run(f"check {server.url} --pages")
    assert result.exit_code == 0
    assert other.asked == []
    assert "robots.txt was not read, since it redirects to another host" in result.output


def test_a_busy_server_is_asked_again_when_it_says(run, server):
    answers = iter([(429, {"Retry-After": "0"}), (200, {})])
    with_pages(server, {"/a": lambda handler: handler.answer(*next(answers))})
    assert run(f"check {server.url} --pages --format json").codes == []
    server.routes["/a"] = (429, {"Retry-After": "3600"}, "")
    (found,) = run(f"check {server.url} --pages --format json").json["findings"]
    assert found["fix"].startswith("Try again later")


def test_connections_are_reused(run, server):
    with_pages(server, {f"/{number}": "<title>A</title>" for number in range(40)})
    assert run(f"check {server.url} --pages").exit_code == 0
    assert server.connections <= 4


def test_a_host_that_drops_html_or_answers_with_its_home_page_is_named(run, server):
    home = "<!doctype html><title>The Times</title>"
    stories = (article(f"{server.url}/{name}") for name in ("a.html", "missing/", "retitled/"))
    server.routes = {"*": home, MAP: urlset(*stories), "/a.html": moved("/a"), "/retitled/": "x"}
    redirect, missing = run(f"check {server.url}/ --pages --format json").json["findings"]
    assert redirect["code"] == "redirect"
    assert "ARTICLE_URL" in redirect["fix"]
    assert missing["code"] == "no-page"
    assert "404.html" in missing["fix"]
    assert "404.html" in run(f"check {server.url}/other.xml").output

import gzip
import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest

from support.server import serving
from support.sitemaps import NOW, article, index, urlset

MAP = "/news-sitemap.xml"


@pytest.fixture(autouse=True)
def _little_patience(monkeypatch):
    monkeypatch.setattr("newssitemap.origins.web.SILENCE_SECONDS", 2)
    monkeypatch.setattr("newssitemap.origins.web.TOTAL_SECONDS", 3)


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
    assert (found["code"], found["source"]) == ("bad-language", f"{server.url}/1.xml.gz")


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
    assert (result.exit_code, said in line) == (2, True)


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
    monkeypatch.setattr("newssitemap.origins.web.TOTAL_SECONDS", 60)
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


def test_a_failing_robots_txt_is_one_finding(run, server):
    with_pages(server, {"/a": "", "/b": ""})
    server.routes["/robots.txt"] = (503, {}, "")
    assert run(f"check {server.url} --pages --format json").codes == ["blocked-page"]


def test_a_server_that_asks_us_to_slow_down_is_soon_left_alone(run, server):
    with_pages(server, {f"/{number}": (429, {}, "") for number in range(100)})
    assert run(f"check {server.url} --pages --format json").codes == ["no-page"] * 100
    assert len(server.asked) < 20


def test_colour_and_a_progress_bar_on_a_terminal_only(server):
    with_pages(server, {"/gone": None})
    command = [sys.executable, "-c", "from newssitemap.cli import main; main()"]
    command += ["check", server.url, "--pages", "--now", NOW.isoformat()]
    environment = {"TERM": "xterm", "no_proxy": "127.0.0.1"}
    piped = subprocess.run(command, capture_output=True, env=environment)
    assert (b"[no-page]" in piped.stdout, b"\x1b" in piped.stdout, piped.stderr) == (
        True,
        False,
        b"",
    )

    screen, terminal = pty.openpty()
    shown = b""
    with subprocess.Popen(command, stdout=terminal, stderr=terminal, env=environment):
        os.close(terminal)
        with suppress(OSError):  # how Linux says that the other end has closed
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    assert b"Reading pages" in shown
    assert b"\x1b[31merror" in shown

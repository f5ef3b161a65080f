"""A live site as an origin. It asks one host alone, and no server can hold it for long."""

import re
import threading
from concurrent.futures import Future
from typing import NamedTuple

import requests

from newssitemap.errors import Unavailable
from newssitemap.origins.origin import Sitemap
from newssitemap.pages.facts import CRAWLERS, MAX_HEAD_BYTES, Page, forbids_indexing, read_page
from newssitemap.rules import urls
from newssitemap.rules.format import MAX_FILE_BYTES, file_too_large

SILENCE_SECONDS = 10.0
TOTAL_SECONDS = 30.0
MAX_REDIRECTS = 5
MAX_UNANSWERED = 10

_USER_AGENT = "newssitemap (sitemap check)"
_FOR_ONE_CRAWLER = re.compile(r"\s*(?!max-|unavailable_after)([\w-]+)\s*:(.*)", re.I)


class _Answer(NamedTuple):
    status: int
    location: str | None
    robots_tags: list[str]
    length: int
    body: bytes


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """Even when told not to follow a redirect, requests would read all of its body."""


class Web:
    def __init__(self, address: str) -> None:
        self.address: str | None = address
        self.name = address
        self._unanswered: list[str] = []

    def first(self) -> Sitemap:
        self.address, data = self._sitemap(self.name)
        return Sitemap(self.name, data)

    def part(self, url: str, index_host: urls.Host) -> Sitemap:
        return Sitemap(url, self._sitemap(url)[1])

    def page(self, url: str) -> Page:
        reached, answer = self._follow(url, MAX_HEAD_BYTES, to_other_pages=False)
        if answer.location:
            return Page(url, redirect=answer.location)
        head = read_page(_body(answer), reached)
        return head._replace(noindex=head.noindex or any(map(_forbids, answer.robots_tags)))

    def robots(self) -> bytes:
        _, answer = self._follow(
            urls.resolve(self.address or "", "/robots.txt") or "", MAX_HEAD_BYTES
        )
        if 400 <= answer.status < 500 and answer.status != 429:
            return b""  # RFC 9309: then everything is allowed
        return _body(answer)

    def _sitemap(self, url: str) -> tuple[str, bytes]:
        reached, answer = self._follow(url, MAX_FILE_BYTES + 1)
        if answer.status == 200 and answer.length > MAX_FILE_BYTES:
            raise file_too_large()
        return reached, _body(answer)

    def _follow(self, url: str, limit: int, *, to_other_pages: bool = True) -> tuple[str, _Answer]:
        host = urls.host_of(self.name)
        if urls.host_of(url) != host:
            raise Unavailable("is on another host than the sitemap")
        for _ in range(MAX_REDIRECTS + 1):
            answer = self._get(url, limit)
            target = answer.location
            if not target or not (to_other_pages or urls.same_page(target, url)):
                return url, answer
            if urls.host_of(target) != host:
                raise Unavailable(f"redirects to another host, {target}")
            url = target
        raise Unavailable(f"redirects in a loop, or more than {MAX_REDIRECTS} times")

    def _get(self, url: str, limit: int) -> _Answer:
        if len(self._unanswered) >= MAX_UNANSWERED:
            raise Unavailable(f"was not asked for, after {MAX_UNANSWERED} requests had failed")
        # requests times each read, not the whole: a server that drips bytes could go on for ever.
        outcome: Future[_Answer] = Future()
        threading.Thread(target=_fetch, args=(url, limit, outcome), daemon=True).start()
        try:
            answer = outcome.result(TOTAL_SECONDS)
        except (OSError, ValueError) as error:
            self._unanswered.append(url)
            raise Unavailable(_in_words(error)) from None
        if answer.status == 429:
            self._unanswered.append(url)
        return answer


def _fetch(url: str, limit: int, outcome: "Future[_Answer]") -> None:
    try:
        with _Session() as session:
            session.headers["User-Agent"] = _USER_AGENT
            with session.get(url, stream=True, timeout=SILENCE_SECONDS) as response:
                outcome.set_result(_answer(response, url, limit))
    except Exception as error:
        outcome.set_exception(error if isinstance(error, OSError) else OSError(error))


def _answer(response: requests.Response, url: str, limit: int) -> _Answer:
    length = response.headers.get("Content-Length", "")
    promised = int(length) if length.isdecimal() else 0
    body = bytearray()
    if response.status_code == 200 and promised <= MAX_FILE_BYTES:
        for chunk in response.iter_content(2**16):
            body += chunk
            if len(body) >= limit:
                break
    location = urls.resolve(url, response.headers["Location"]) if response.is_redirect else None
    robots_tags = response.raw.headers.getlist("X-Robots-Tag")
    return _Answer(response.status_code, location, robots_tags, promised, bytes(body[:limit]))


def _body(answer: _Answer) -> bytes:
    if answer.status != 200:
        raise Unavailable(f"answers with HTTP {answer.status}")
    return answer.body


def _in_words(error: Exception) -> str:
    if isinstance(error, TimeoutError | requests.Timeout) or "timed out" in str(error):
        return "did not answer in time"
    if isinstance(error, requests.exceptions.SSLError):
        return "has a certificate or TLS setup that can't be trusted"
    if isinstance(error, requests.ConnectionError):
        return "can't be reached"
    return "sent an answer that is cut off or damaged"


def _forbids(robots_tag: str) -> bool:
    if addressed := _FOR_ONE_CRAWLER.match(robots_tag):
        return addressed[1].lower() in CRAWLERS and forbids_indexing(addressed[2])
    return forbids_indexing(robots_tag)

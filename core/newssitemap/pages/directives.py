"""What a robots meta tag or an X-Robots-Tag header says."""

import re
from contextlib import suppress
from datetime import datetime

from newssitemap.rules.time import WESTMOST

CRAWLERS = ("robots", "googlebot", "googlebot-news")

_CRAWLER_NAME = re.compile(r"(?i)(?:^|,)\s*(?!max-|unavailable_after)([a-z][\w-]*)\s*:")
_UNAVAILABLE_AFTER = re.compile(r"(?i)unavailable_after\s*:(.{1,80}?)(?=,\s*[a-z]|$)")
_NEVER = datetime(9000, 1, 1)


def meant_for_google(header: str) -> list[str]:
    """The parts of an X-Robots-Tag that Google obeys. A crawler's name holds until the next."""
    for_all, *named = _CRAWLER_NAME.split(header)
    pairs = zip(named[::2], named[1::2], strict=True)
    return [for_all, *(rules for name, rules in pairs if name.lower() in CRAWLERS)]


def forbids_indexing(directives: str) -> bool:
    words = re.findall(r"[\w-]+(?:\s*:\s*[\w-]+)?", directives.lower())  # max-image-preview: none
    return "noindex" in words or "none" in words


def unavailable_after(directives: str) -> float | None:
    """Google ignores a date that it can't read. With no clear zone, we take the latest."""
    if found := _UNAVAILABLE_AFTER.search(directives):
        from dateutil.parser import parse

        with suppress(ValueError, ArithmeticError):
            return parse(found[1], default=_NEVER, tzinfos=_offset).timestamp()
    return None


def _offset(_name: str | None, offset: int | None) -> int:
    return -WESTMOST if offset is None else offset

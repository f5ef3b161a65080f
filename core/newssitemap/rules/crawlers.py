"""robots.txt as Google reads it.

protego matches paths as Google does, but forms and picks groups otherwise. So it is handed the
rules of the one group that Google would obey.
"""

import re

MAX_ROBOTS_BYTES = 500 * 1024  # as far as Google reads
NEWS_CRAWLER = "Googlebot-News"
IMAGE_CRAWLER = "Googlebot-Image"
_GOOGLES = (NEWS_CRAWLER.lower(), IMAGE_CRAWLER.lower(), "googlebot", "*")

# Google forgives a missing colon, and these misspellings.
_LINE = re.compile(
    r"\s*(?:(?P<agent>user[- ]?agent)|(?P<allow>allow)|dis{1,2}al{1,2}ow|diasllow|disallaw)"
    r"(?:\s*:|\s)\s*(?P<value>[^#]*)",
    re.I,
)
_PRODUCT = re.compile(r"\*(?!\S)|[a-z_-]*")  # of `Googlebot/2.1`, the name alone


class Robots:
    def __init__(self, data: bytes) -> None:
        from protego import Protego

        groups = _groups(data.decode("utf-8-sig", "replace"))
        self._rules = {}
        for crawler in (NEWS_CRAWLER, IMAGE_CRAWLER):
            names = crawler.lower(), "googlebot", "*"
            lines = next((groups[name] for name in names if name in groups), [])
            self._rules[crawler] = Protego.parse("\n".join(["User-agent: *", *lines]))

    def allows(self, url: str, crawler: str) -> bool:
        return self._rules[crawler].can_fetch(url, crawler)


def _groups(text: str) -> dict[str, list[str]]:
    """Each crawler's rules. Only a rule ends a run of names: `Crawl-delay` does not."""
    groups: dict[str, list[str]] = {}
    current: dict[str, list[str]] = {}
    has_rules = False
    for line in filter(None, map(_LINE.match, re.split("[\r\n]", text))):
        value = line["value"].strip()
        if line["agent"]:
            name = _PRODUCT.findall(value.lower())[0]
            if has_rules:
                current = {}
            if name in _GOOGLES:
                current[name] = groups.setdefault(name, [])
        else:
            for rules in current.values():
                rules.append(f"{'Allow' if line['allow'] else 'Disallow'}: {value}")
        has_rules = not line["agent"]
    return groups

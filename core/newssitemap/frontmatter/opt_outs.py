"""The keys that keep a story out of the sitemap, and what they ask of the built site."""

import re
from typing import NamedTuple

from newssitemap.findings import Finding, new_finding
from newssitemap.frontmatter import values
from newssitemap.frontmatter.keys import (
    CANONICAL_KEYS,
    DRAFT_FLAGS,
    NOINDEX_FLAGS,
    OPT_OUT_KEYS,
    UNLISTED_FLAGS,
)
from newssitemap.frontmatter.lookup import FrontMatter
from newssitemap.frontmatter.loose import keyed_lines
from newssitemap.rules import urls
from newssitemap.rules.crawlers import by_crawler, forbids_indexing, meant_for_google
from newssitemap.rules.format import MAX_URL_LENGTH

MAX_EARLIER_ADDRESSES = 1000
_LONGEST_MOVED_FROM = MAX_EARLIER_ADDRESSES * (MAX_URL_LENGTH + 2)
_DRAFT_STATUSES = ("draft", "hidden")
_BETWEEN_ADDRESSES = re.compile(r"[,;](?: |$|(?=/|https?://))")


class OptOut(NamedTuple):
    key: str
    words: str
    """What the front matter has, such as `draft: true`."""
    is_draft: bool = False


def find_opt_out(front: FrontMatter, now: float) -> OptOut | None:
    if not front.may_have(OPT_OUT_KEYS):
        return None
    if draft := _first_flag(front, DRAFT_FLAGS):
        return draft._replace(is_draft=True)
    if (status := values.unquoted(front.plain("status")).lower()) in _DRAFT_STATUSES:
        return OptOut("status", f"status: {status}", is_draft=True)
    # Themes and other sitemaps read those keys too, so a story can answer for this sitemap alone.
    insists = values.flag(front.own.get("news_sitemap"))
    if flag := _first_flag(front, NOINDEX_FLAGS if insists else UNLISTED_FLAGS | NOINDEX_FLAGS):
        return flag
    if forbids_indexing(", ".join(meant_for_google(_robots(front))), now):
        return OptOut("robots", "a robots key that forbids indexing")
    if (password := front.plain("password")) and values.flag(password) is not False:
        return OptOut("password", "a password")
    return None


def says_draft(front: FrontMatter) -> bool:
    return bool(_first_flag(front, DRAFT_FLAGS))


def _first_flag(front: FrontMatter, flags: dict[str, bool]) -> OptOut | None:
    for key, answer in front.flags(flags):
        if answer is flags[key]:
            return OptOut(key, f"{key}: {answer}".lower())
    return None


def robots_tags(front: FrontMatter) -> dict[str, list[str]]:
    """The directives that front matter asks for, by the name of their tag."""
    tags = {"robots": ["noindex"]} if _first_flag(front, NOINDEX_FLAGS) else {}
    for name, text in by_crawler(_robots(front)):
        typed = (each for each in values.items(text) if values.flag(each) is None)  # not `false`
        if directives := values.distinct([*tags.get(name, ()), *typed]):
            tags[name] = directives
    return tags


def _robots(front: FrontMatter) -> str:
    """Without the quotes and brackets that a Markdown header keeps."""
    return ", ".join(values.items(front.plain("robots").strip("{}") or None))


def original_elsewhere(front: FrontMatter, own_urls: list[str]) -> str | None:
    """The canonical address in the front matter, where it is on another site, as wire copy's is."""
    if not (typed := next(filter(None, map(front.plain, CANONICAL_KEYS)), "")):
        return None
    link = urls.with_scheme(values.unquoted(typed))
    named = urls.resolve(own_urls[0], link) if urls.is_remote(link) else None
    return None if not named or any(urls.same_site(named, url) for url in own_urls) else named


def earlier_addresses(front: FrontMatter) -> tuple[str, ...]:
    """Those of `moved_from`. An address may hold a comma, but no space follows it there.

    Raises `TooLarge`.
    """
    given = front.first("moved_from")
    lines = values.lines(given.with_repeats().value(_LONGEST_MOVED_FROM)) if given else []
    items = (item for line in lines for item in values.bracketed_items(line) or [line])
    addresses = (values.unquoted(each) for item in items for each in _BETWEEN_ADDRESSES.split(item))
    return tuple(dict.fromkeys(filter(None, addresses)))


def read_cut_header(text: str, front: FrontMatter) -> tuple[dict[str, str], Finding | None]:
    """Of lines that the generator took for text, only the opt-outs count. These are returned."""
    cut = keyed_lines(text).items()
    lines = {key: value for key, value in cut if key in OPT_OUT_KEYS or front.reads(key)}
    if not lines:
        return {}, None
    message = f"its header ends early, so {', '.join(lines)} became part of the text"
    fix = "Put each key and all of its value on one line, with no space or dot in the key."
    opt_outs = {key: value for key, value in lines.items() if key in OPT_OUT_KEYS}
    if opt_outs.get("status", "").lower() == "skip":  # Pelican's word for a draft with no page
        opt_outs["status"] = "draft"
    return opt_outs, new_finding("cut-header", message, fix)

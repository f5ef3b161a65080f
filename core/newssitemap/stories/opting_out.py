"""The front matter by which an author keeps an article out."""

from newssitemap.findings import Finding, new_finding
from newssitemap.frontmatter import values
from newssitemap.frontmatter.header import loose_lines
from newssitemap.frontmatter.lookup import FrontMatter
from newssitemap.pages.directives import forbids_indexing
from newssitemap.rules import urls

_FLAGS = {"draft": True, "news_sitemap": False, "noindex": True, "private": True}
_CANONICAL_KEYS = ("canonical", "canonical_url")
_KEYS = frozenset((*_FLAGS, *_CANONICAL_KEYS, "robots", "password"))


def opt_out(front: FrontMatter) -> tuple[str, str] | None:
    """The key that keeps an article out, and what it says, in words."""
    if not front.defaults and _KEYS.isdisjoint(front.own):
        return None
    for key, answer in front.flags(_FLAGS):
        if answer is _FLAGS[key]:
            return key, f"{key}: {answer}".lower()
    if forbids_indexing(front.plain("robots")):
        return "robots", "a robots key that forbids indexing"
    if (password := front.plain("password")) and values.flag(password) is not False:
        return "password", "a password"
    return None


def robots_directives(front: FrontMatter) -> tuple[str, ...]:
    """What front matter asks a robots tag to say."""
    noindex = [key for key, answer in front.flags(["noindex"]) if answer]
    typed = values.items(front.plain("robots") or None)
    directives = [each for each in typed if values.flag(each) is None]  # not `robots: false`
    return tuple(values.distinct([*noindex, *directives]))


def canonical_named(front: FrontMatter, page_url: str) -> str | None:
    """The address that front matter names as canonical, which a theme may not print."""
    link = values.unquoted(next(filter(None, map(front.plain, _CANONICAL_KEYS)), ""))
    return urls.resolve(page_url, link) if urls.is_remote(link) else None


def read_cut_header(text: str, front: FrontMatter) -> tuple[FrontMatter, Finding | None]:
    """Of lines that the generator took for text, only those that keep an article out count."""
    cut = loose_lines(text).items()
    lines = {key: value for key, value in cut if key in _KEYS or front.reads(key)}
    if not lines:
        return front, None
    message = f"its header ends early, so {', '.join(lines)} became part of the text"
    fix = "Write keys without spaces or dots, and indent a list or a second line by four spaces."
    opt_outs = {key: value for key, value in lines.items() if key in _KEYS}
    return front.updated_with(opt_outs), new_finding("cut-header", message, fix)

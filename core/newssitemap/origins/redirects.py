"""A built folder's `_redirects`, as Netlify and Cloudflare Pages read it."""

import re
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from newssitemap.rules import urls

_REDIRECT_STATUSES = ("301", "302", "307", "308")
# A line with a query or a condition holds for some readers alone, so it does not match this.
_LINE = re.compile(
    r"\s*(?P<host>https?://[^/\s]+)?(?P<path>/\S*)\s+(?P<target>(?:/|https?://)\S*)"
    r"(?:\s+(?P<status>\d{3})(?P<force>!)?)?(?:\s+#.*)?\s*"
)
_PLACEHOLDER = re.compile(r":([A-Za-z]\w*)")


class Redirect(NamedTuple):
    target: str
    is_forced: bool
    """Without that, Netlify answers with the file at the old address, if there is one."""


def find_redirect(text: str, url: str) -> Redirect | None:
    """By the first line that fits the address. That line may be a rewrite, and no redirect."""
    path, root = unquote(urlsplit(url).path), urls.root_of(url)
    for line in filter(None, map(_LINE.fullmatch, text.splitlines())):
        if line["host"] and urls.folder_url(line["host"]) != root:
            continue
        if (values := _match(unquote(line["path"]), path)) is not None:
            target = urls.resolve(url, _filled(line["target"], values))
            is_redirect = (line["status"] or "301") in _REDIRECT_STATUSES
            return Redirect(target, bool(line["force"])) if target and is_redirect else None
    return None


def _match(pattern: str, path: str) -> dict[str, str] | None:
    """`:name` stands for one step of the path, and one `*` for any part of it."""
    start, splat, end = pattern.partition("*")
    if not splat:
        start, path = start.rstrip("/"), path.rstrip("/")
    elif not (end or path.endswith("/")) and start.count("/") > path.count("/"):
        path += "/"  # `/news/*` holds for `/news` too
    texts, names = (pieces := _PLACEHOLDER.split(start))[::2], pieces[1::2]
    rest = f"(.*){re.escape(end)}" if splat else "()"
    found = re.fullmatch("([^/]+)".join(map(re.escape, texts)) + rest, path)
    return dict(zip([*names, "splat"], found.groups(), strict=True)) if found else None


def _filled(target: str, values: dict[str, str]) -> str:
    return _PLACEHOLDER.sub(lambda name: values.get(name[1], name[0]), target)

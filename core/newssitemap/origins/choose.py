"""The origin that a user means by a file, a folder or a URL."""

from pathlib import Path
from urllib.parse import quote, urlsplit

from newssitemap.errors import Unavailable
from newssitemap.origins.folder import Folder
from newssitemap.origins.origin import Origin
from newssitemap.origins.web import Web
from newssitemap.rules import urls


def is_url(target: str) -> bool:
    return target.lower().startswith(("http://", "https://"))


def choose_origin(
    target: str, filename: str, site_url: str | None = None, *, follows_a_move: bool = False
) -> Origin:
    if not is_url(target):
        return Folder(Path(target), filename, site_url)
    if not (url := urls.encode(target)):
        raise Unavailable(f"{target} is not a valid address")
    parts, inside = urlsplit(url), f"{url.rstrip('/')}/{quote(filename)}"
    if parts.query or parts.path.endswith((".xml", ".gz", f"/{quote(filename)}")):
        return Web(url, follows_a_move=follows_a_move)
    if parts.path[-1:] in ("", "/"):
        return Web(inside, follows_a_move=follows_a_move)
    return Web(url, inside, follows_a_move=follows_a_move)

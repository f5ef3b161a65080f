"""Addresses. Nothing here undoes an escape, so that <loc> stays equal to the canonical link."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from ipaddress import IPv6Address
from urllib.parse import quote, unquote, urljoin, urlsplit

from newssitemap.rules.format import MAX_URL_LENGTH

Host = tuple[str | None, int | None]

MIN_URL_LENGTH = 12  # sitemap.xsd
_MAX_SUB_PATH_DEPTH = 10  # ours: how many folders below its host's root a site is looked for

_ABSOLUTE = re.compile(r"(?is)(https?)://([^/?#]*?)(:[0-9]{1,5})?([/?#].*)?")
_HOST = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*\.?")
_THIS_MACHINE = re.compile(r"(?i)([\w.-]+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\]")
_BARE_HOST = re.compile(
    r"(?i)([\w-]+\.)+(?!(html?|md|rst|php|aspx?|jsp|pdf|xml|txt)\b)[^\W\d_]{2,}(:\d+)?(/|$)"
)
_SPARE_SLASHES = re.compile(r"(?i)^(https?://)/+(?=[^/]+\.[^/]+/|[^/]+\.(?!html?$)[^/.]+$)")
# `urljoin` is slow, and for a path with none of these it only puts the folder in front.
_NEEDS_RESOLVING = re.compile(r"\./|\.$|//|[?#;]")
# What RFC 3986 allows in no path, query or fragment; and a `%` that begins no escape.
_UNFIT = re.compile(r"[^\w.~%/?#:@!$&'()*+,;=-]+|%(?![0-9a-fA-F]{2})", re.ASCII)
_PAGE_ENDING = re.compile(r"^index(\.html?)?$|\.html?$")
_NOT_ABSOLUTE = "is not an absolute http(s) address"
_DEFAULT_PORTS = {"http": 80, "https": 443}


def encode(url: str) -> str | None:
    """The URL with only what it can't hold encoded, or None if it is not absolute http(s)."""
    parts = _ABSOLUTE.fullmatch(url)
    if not parts:
        return None
    scheme, host, port, rest = parts.groups("")
    host = _ascii_host(host)
    if not (_HOST.fullmatch(host) or _is_ipv6(host)) or int(port[1:] or 0) > 0xFFFF:
        return None
    return f"{scheme.lower()}://{host}{port}{_escape(rest)}"


def _is_ipv6(host: str) -> bool:
    try:
        return host[:1] + host[-1:] == "[]" and not IPv6Address(host[1:-1]).scope_id
    except ValueError:
        return False


def _ascii_host(host: str) -> str:
    if host.isascii():
        return host.lower()

    import idna

    try:
        return idna.encode(host, uts46=True).decode()
    except ValueError:
        return ""


def _escape(text: str) -> str:
    """Only the first `#` may stay."""
    before, mark, fragment = text.partition("#")
    text = before + mark + fragment.replace("#", "%23")
    return _UNFIT.sub(lambda found: quote(found[0], errors="replace"), text)


def folder_url(url: str) -> str | None:
    """A site's address, encoded and with a final slash."""
    encoded = encode(url.strip())
    return f"{encoded.rstrip('/')}/" if encoded and not re.search("[?#]", encoded) else None


def is_remote(link: str) -> bool:
    return link[:8].lower().startswith(("http://", "https://", "//"))


def with_two_slashes(link: str) -> str:
    """A browser reads `http:///host.example/` as it reads `http://host.example/`."""
    return _SPARE_SLASHES.sub(r"\1", link) if ":///" in link else link


def with_scheme(link: str) -> str:
    """People leave `https://` out of an address such as `www.wire.example/a`."""
    return f"https://{link}" if _BARE_HOST.match(link) else link


def join(folder: str, link: str) -> str | None:
    """The address of a link below a site's folder, even if the link begins with `/` or `live:`."""
    if is_remote(link):
        return resolve(folder, link)
    path = _escape(link.lstrip("/"))
    return urljoin(folder, f"./{path}") if _NEEDS_RESOLVING.search(path) else folder + path


def resolve(page: str, link: str) -> str | None:
    """The address that a browser makes of a link on a page."""
    try:
        return encode(urljoin(page, with_two_slashes(link.strip())))
    except ValueError:
        return None


def length_problem(url: str) -> str | None:
    if len(url) > MAX_URL_LENGTH:
        return f"is longer than {MAX_URL_LENGTH:,} characters"
    return _NOT_ABSOLUTE if len(url) < MIN_URL_LENGTH else None


def url_problem(url: str) -> str | None:
    """Why a sitemap can't hold this address as it stands."""
    if (problem := length_problem(url)) or not (encoded := encode(url)):
        return problem or _NOT_ABSOLUTE
    return None if encoded.lower() == url.lower() else "has characters that must be encoded"


def host_and_port(url: str) -> Host:
    """The host of an encoded URL, and its port unless that is the usual one."""
    parts = urlsplit(url)
    return parts.hostname, None if parts.port == _DEFAULT_PORTS[parts.scheme] else parts.port


def differ_in_host(one: str, other: str) -> bool:
    return host_and_port(one) != host_and_port(other)


def root_of(url: str) -> str:
    """The address of an encoded URL's host, with its scheme and a last slash."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.removesuffix(f':{_DEFAULT_PORTS[parts.scheme]}')}/"


def on_host_of(other: str, url: str) -> str:
    """An encoded URL's path and query, on another's host."""
    return root_of(other) + "".join(url.split("/", 3)[3:])


def same_site(one: str, other: str) -> bool:
    """Whether two encoded URLs have one host name, `www.` aside."""
    names = {(host_and_port(url)[0] or "").removeprefix("www.") for url in (one, other)}
    return len(names) == 1


def covers(folder: str, url: str) -> bool:
    """Whether a sitemap in this folder may list the URL."""
    return url.startswith(folder) or _spelled_out(url).startswith(_spelled_out(folder))


@lru_cache(maxsize=64)  # several steps of the work on one page ask for it
def page_key(path: str) -> str:
    """What all spellings of one page's path share. Two paths name one page if their keys are equal.

    Escapes, letter case, Unicode form, `index.html`, `.html` and spare slashes make no difference.
    """
    *steps, name = unicodedata.normalize("NFC", unquote(path)).lower().split("/")
    steps.append(_PAGE_ENDING.sub("", name))
    return "/".join([step for step in steps if step not in ("", ".")])


def key_of(url: str) -> str:
    return page_key(urlsplit(url).path)


def identity(url: str) -> str:
    """What two spellings of one address share. A last slash counts, unlike in `same_address`."""
    return re.sub(r"/index\.html?$", "/", _spelled_out(url)) + unquote(urlsplit(url).query)


def same_address(one: str, other: str) -> bool:
    """Whether Google takes two encoded URLs for one: `index.html`, a last slash, escapes aside.

    To Google, another letter case or a missing `.html` is another address of the page.
    """
    return one == other or _address(one) == _address(other)


def is_canonical(url: str, link: str) -> bool:
    """Whether a canonical link names this address.

    Two slips of themes are forgiven: a doubled `/`, and a `#` in a file's name that is not escaped.
    """
    return url == link or any(
        same_address(_single(link), _single(each)) for each in (url, encode(unquote(url)) or url)
    )


def _single(url: str) -> str:
    return re.sub("(?<!:)//+", "/", url)


def _spelled_out(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}{host_and_port(url)}{unquote(parts.path) or '/'}"


def _address(url: str) -> tuple[str, str]:
    return re.sub(r"/(index\.html?)?$", "", _spelled_out(url)), unquote(urlsplit(url).query)


def is_local(url: str) -> bool:
    """Whether an address is on this machine."""
    return bool((parts := _ABSOLUTE.fullmatch(url)) and _THIS_MACHINE.fullmatch(parts[2]))


def splits(link: str) -> Iterator[tuple[str, str]]:
    """Each way to read an absolute link as a site's address and a path, the longest path first."""
    if not link.lower().startswith("http"):
        return
    steps = re.split("[?#]", link)[0].split("/")  # the first three are `https:`, `` and the host
    for count in range(3, min(len(steps), 3 + _MAX_SUB_PATH_DEPTH) + 1):
        yield f"{'/'.join(steps[:count])}/", "/".join(steps[count:])


def site_url_under(
    links: Iterable[str], has_page: Callable[[str], object], maybe_homes: Iterable[str] = ()
) -> str:
    """The site's address under which most links find a page. Empty if none does.

    With its whole path cut off, any link finds the home page, so only `maybe_homes` are cut so far.
    """
    readings = [reading for link in links for reading in splits(link) if page_key(reading[1])]
    readings += (reading for link in maybe_homes for reading in splits(link))
    found = Counter(site_url for site_url, path in readings if has_page(path))
    return max(found, key=lambda url: (found[url], -url.count("/")), default="")

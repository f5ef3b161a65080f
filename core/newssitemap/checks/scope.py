"""Which addresses a sitemap may list, given its own."""

from urllib.parse import urlsplit

from msgspec.structs import replace

from newssitemap.findings import Finding, new_finding
from newssitemap.origins.origin import Origin
from newssitemap.phrasing import quoted
from newssitemap.rules import urls

_THIS_MACHINE = ("localhost", "127.0.0.1", "0.0.0.0", "::1")


def is_local(url: str | None) -> bool:
    return urls.host_of(url)[0] in _THIS_MACHINE if url else False


def is_preview(origin: Origin) -> bool:
    """A sitemap served from localhost is a preview, so its URLs may be on another host."""
    return is_local(origin.address)


def scope_fault(url: str, origin: Origin) -> Finding | None:
    if not origin.address:
        return None
    address = (
        origin.address if origin.knows_host else urls.resolve(url, urlsplit(origin.address).path)
    )
    folder = urls.resolve(address or "", ".")
    if not folder or urls.covers(folder, url):
        return None
    if urls.host_of(url) != urls.host_of(folder):
        message = f"{quoted(url)} is on another host than the sitemap"
        return new_finding("bad-url", message, "Correct the address, or list it in that host's.")
    message = f"{quoted(url)} is outside {folder}, which only Search Console allows"
    fix = "Move the sitemap up, or correct the address."
    return replace(new_finding("bad-url", message, fix), level="warning")

"""A story to hold, for the tests of an embargo on the real hosts."""

from support import sitemaps
from support.hosts import PelicanProject
from support.pages import png
from support.sitemaps import FRESH

AHEAD = "2026-03-10T18:45:00Z"
HELD = f"title: Takeover agreed\ndate: {AHEAD}"


def link(host, path):
    return f"{{static}}/{path}" if isinstance(host, PelicanProject) else path


def write_story(host, name, header, text=""):
    host.write({f"content/{name}.md": f"---\n{header}\n---\n\n{text}\n"})


def with_release(host):
    """A held release with a photo, a PDF and a logo that a published story has too."""
    host.settings["embargo"] = True
    files = {"images/takeover.png": png(1200, 675), "images/logo.png": png(400, 400)}
    sitemaps.write(host.folder / "content", files | {"takeover.pdf": "PDF"})
    logo = f"![Logo]({link(host, 'images/logo.png')})"
    text = f"{logo} [Terms]({link(host, 'takeover.pdf')})"
    write_story(host, "takeover", f"{HELD}\ntags: takeovers\nimage: images/takeover.png", text)
    write_story(host, "a", f"title: Pier opens\ndate: {FRESH}", logo)
    if not isinstance(host, PelicanProject):
        host.config["plugins"] = ["search"]
    return host

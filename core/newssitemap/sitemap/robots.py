"""The built robots.txt: the line that announces the sitemap, and what the file closes."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from newssitemap import disk
from newssitemap.disk import Writer
from newssitemap.rules import urls
from newssitemap.rules.crawlers import MAX_ROBOTS_BYTES, Robots
from newssitemap.sites import ReadySite

_MARK = b"# Added by newssitemap for "
_OUR_LINES = re.compile(rb"(?m)^%s(.*?)\r?\nSitemap:.*\n?" % _MARK)
_SITEMAP_LINE = re.compile(rb"(?im)(?:^|\r|\xef\xbb\xbf)[ \t]*sitemap[ \t]*:[ \t]*([^\s#]+)")


def rules_in_force(site: ReadySite) -> Robots | None:
    """Those of the built robots.txt, where crawlers read it."""
    if _is_at_the_hosts_root(site):
        with suppress(OSError):
            return Robots(disk.read(site.output / "robots.txt", MAX_ROBOTS_BYTES))
    return None


def _is_at_the_hosts_root(site: ReadySite) -> bool:
    """Crawlers read robots.txt nowhere else."""
    return urlsplit(site.url).path == "/"


def announce(writer: Writer, site: ReadySite) -> bool:
    """Add the line, and say whether crawlers will now find it. Raises `OSError`."""
    if not _is_at_the_hosts_root(site):
        return False
    path = site.output / "robots.txt"
    if not path.is_file() and site.settings.robots_txt != "create":
        return False
    before = path.read_bytes() if path.is_file() else b""
    if b"\0" in before:
        return False  # UTF-16, which crawlers can't read and our line would not match
    filename, keep_others = site.settings.filename.encode(), site.given.shares_output
    after = _with_line(before, site.sitemap_url, filename, keep_others=keep_others)
    if after != before:
        # Replaced, never appended to: it may be a link to the user's source file.
        writer.replace([(path, after)])
    return True


def _with_line(text: bytes, sitemap_url: str, filename: bytes, *, keep_others: bool) -> bytes:
    """`keep_others` keeps our lines for other filenames, which would else be taken for renamed."""

    def kept(ours: re.Match[bytes]) -> bytes:
        return ours[0] if keep_others and ours[1] != filename else b""

    text = _OUR_LINES.sub(kept, text)
    announced = (urls.encode(url.decode(errors="replace")) for url in _SITEMAP_LINE.findall(text))
    if sitemap_url in announced:
        return text
    newline = b"\r\n" if b"\r\n" in text else b"\n"
    if text and not text.endswith(b"\n"):
        text += newline
    return text + newline.join([_MARK + filename, f"Sitemap: {sitemap_url}".encode(), b""])

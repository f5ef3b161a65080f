"""A redirect page at each earlier address of a story. It works on any host."""

import html
import os
from pathlib import Path
from urllib.parse import unquote, urlsplit

from newssitemap import disk
from newssitemap.errors import BadValue
from newssitemap.findings import new_finding
from newssitemap.pages.head import OUR_ATTRIBUTE
from newssitemap.phrasing import quoted
from newssitemap.rules import urls
from newssitemap.rules.text import plain_text
from newssitemap.sitemap.publish import write_failed
from newssitemap.sites import ReadySite
from newssitemap.stories.examine import Examined

_START = f'<!doctype html>\n<meta charset="utf-8">\n<meta {OUR_ATTRIBUTE} http-equiv="refresh"'
"""How we know our own. Google takes an instant refresh for a permanent redirect."""
_LONGEST_NAME_BYTES = 255


class RedirectWriter:
    def __init__(self, writer: disk.Writer) -> None:
        self._writer = writer
        self.owners: dict[Path, str] = {}
        """Each page that was written, with the source that it leads to."""

    def write(self, examined: Examined) -> Examined:
        """What could not be done comes back as a finding."""
        decision, site = examined.decision, examined.site
        if not (url := decision.url):
            return examined
        page = _redirect_page(url, decision.headline or plain_text(decision.title_markup))
        for address in examined.asked.moved_from:
            try:
                path = _file_at(address, site)
                self._require_free(path, decision.source)
                path.parent.mkdir(parents=True, exist_ok=True)
                self._writer.replace([(path, page)])
                self.owners[path] = decision.source
            except BadValue as error:
                message = f"moved_from {quoted(address)} {error}, so it got no redirect"
                examined = examined.with_finding(new_finding("bad-moved-from", message, error.fix))
            except OSError as error:
                examined = examined.with_finding(write_failed(error, address, site.output), address)
        return examined

    def _require_free(self, path: Path, source: str) -> None:
        if (owner := self.owners.get(path, source)) != source:
            raise BadValue(f"is an earlier address of {owner} too", "Take it out of one of them.")
        # A server may answer `/old` with `old.html`, which `old/index.html` would then hide.
        twins = [Path(f"{path.parent}.html")] if path.name == "index.html" else []
        is_blocked = any(os.path.isfile(folder) for folder in path.parents)
        if is_blocked or any(os.path.lexists(f) and not _is_ours(f) for f in (path, *twins)):
            fix = "If an earlier build left that page, empty the output folder and build again."
            raise BadValue("has a file that newssitemap did not write", fix)


def _file_at(address: str, site: ReadySite) -> Path:
    """The file with which a plain server answers an address. Raises `BadValue`."""
    if "?" in address:
        raise BadValue("has a query, which no file can answer", "Redirect it at your host.")
    owner, path = _below_the_site(address.partition("#")[0], site)
    steps = [step for step in path.split("/") if step]
    is_plain = all(
        step.isprintable()
        and not (step.startswith(".") or "\\" in step)
        and len(step.encode()) <= _LONGEST_NAME_BYTES
        for step in steps
    )
    if not path.lower().endswith((".html", ".htm")):
        steps.append("index.html")
    file, output = owner.output.joinpath(*steps), os.path.realpath(owner.output)
    if not (is_plain and Path(os.path.realpath(file)).is_relative_to(output)):
        raise _outside(site)
    return file


def _below_the_site(address: str, site: ReadySite) -> tuple[ReadySite, str]:
    """A path may begin at the host's root, or at the site's own. A subsite's may be the main's."""
    url = urls.resolve(site.url, address) if urls.is_remote(address) else None
    if urls.is_remote(address) and not (url and urls.same_site(url, site.url)):
        raise _outside(site)
    path = unquote(urlsplit(url).path if url else address)
    for owner in filter(None, [site, site.main]):
        if path.startswith(above := unquote(urlsplit(owner.url).path)):
            return owner, path.removeprefix(above)
    if url:
        raise _outside(site)
    return site, path


def _outside(site: ReadySite) -> BadValue:
    example = f"{urlsplit(site.url).path}old-name/"
    return BadValue(f"is no page's address below {site.url}", f"Give a path such as {example}.")


def _is_ours(path: Path) -> bool:
    is_a_file = path.is_file() and not path.is_symlink()
    return is_a_file and disk.read(path, len(_START)) == _START.encode()


def _redirect_page(url: str, headline: str) -> bytes:
    link, title = html.escape(url), html.escape(headline or url)
    return (
        f'{_START} content="0; url={link}">\n<link rel="canonical" href="{link}">\n'
        f'<title>{title}</title>\n<p><a href="{link}">{title}</a></p>\n'
    ).encode()

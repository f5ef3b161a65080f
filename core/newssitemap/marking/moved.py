"""A redirect page at each earlier address of a story. It works on any host."""

import html
import os
import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote, urlsplit

from newssitemap import disk
from newssitemap.errors import BadValue
from newssitemap.findings import new_finding
from newssitemap.frontmatter.opt_outs import MAX_EARLIER_ADDRESSES
from newssitemap.pages.facts import Page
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
_PATTERN = re.compile(r"[*{}]|/:\w")
_SOURCE = re.compile(r"(?i)\.(md|markdown|mdown|mkdn?|mdx|rst)$")


class RedirectWriter:
    def __init__(self, writer: disk.Writer, articles: Sequence[Examined]) -> None:
        self._writer, self._articles = writer, articles
        self.owners: dict[Path, str] = {}
        """Each page that was written, with the source that it leads to."""

    @cached_property
    def _pages(self) -> dict[Path, str]:
        """The source of each article's page, by its file."""
        built = ((each.site.output, each.article) for each in self._articles)
        return {output / each.page: each.source for output, each in built if each.page}

    def write(self, examined: Examined) -> Examined:
        """What could not be done comes back as a finding."""
        article, site, addresses = examined.article, examined.site, examined.asked.moved_from
        if not (url := urls.join(site.url, article.url)):
            return examined
        if (surplus := len(addresses) - MAX_EARLIER_ADDRESSES) > 0:
            message = f"moved_from has too many addresses, so the last {surplus:,} got no redirect"
            fix = f"Keep at most {MAX_EARLIER_ADDRESSES:,}, and redirect the others at your host."
            examined = examined.with_finding(new_finding("bad-moved-from", message, fix))
        headline = examined.story.title if examined.story else plain_text(examined.title)
        page = _redirect_page(url, headline)
        for address in addresses[:MAX_EARLIER_ADDRESSES]:
            try:
                path = _file_at(address, site)
                self._require_free(path, address, url, article.source)
                path.parent.mkdir(parents=True, exist_ok=True)
                self._writer.replace([(path, page)])
                self.owners[path] = article.source
            except BadValue as error:
                message = f"moved_from {quoted(address)} {error}, so it got no redirect"
                examined = examined.with_finding(new_finding("bad-moved-from", message, error.fix))
            except OSError as error:
                examined = examined.with_finding(write_failed(error, address, site.output), address)
        return examined

    def _require_free(self, path: Path, address: str, url: str, source: str) -> None:
        if (owner := self.owners.get(path, source)) != source:
            raise BadValue(f"is an earlier address of {owner} too", "Take it out of one of them.")
        files = [path]
        # A server may answer `/old` with `old.html`, which `old/index.html` would then hide.
        is_used_bare = not (address.endswith("/") and url.endswith(("/", *Page.SUFFIXES)))
        if path.name == "index.html" and is_used_bare:
            files.append(Path(f"{path.parent}.html"))
        for file in (file for file in files if os.path.lexists(file) and not _is_ours(file)):
            if self._pages.get(file) == source:
                raise BadValue("is its present address", "Name the address that it had before.")
            if other := self._pages.get(file):
                raise BadValue(f"is the address of {other}", "Take it out, or move that story.")
            fix = "If an earlier build left that page, empty the output folder and build again."
            raise BadValue("has a file that newssitemap did not write", fix)
        if above := next((each for each in path.parents if os.path.isfile(each)), None):
            raise BadValue(f"lies below the file {above.name}", "Redirect it at your host.")


def _file_at(address: str, site: ReadySite) -> Path:
    """The file with which a plain server answers an address. Raises `BadValue`."""
    if "?" in address:
        raise BadValue("has a query, which no file can answer", "Redirect it at your host.")
    if _PATTERN.search(address):
        raise BadValue("is a pattern", "Name each address, or redirect them at your host.")
    if _SOURCE.search(address):
        raise BadValue("is a source's name", f"Give its page's address, such as {_example(site)}.")
    owner, path = _below_the_site(urls.with_scheme(address.partition("#")[0]), site)
    steps = [step for step in path.split("/") if step]
    is_plain = all(
        step.isprintable()
        and not (step.startswith(".") or "\\" in step)
        and len(step.encode()) <= _LONGEST_NAME_BYTES
        for step in steps
    )
    if not path.lower().endswith(Page.SUFFIXES):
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
    fix = f"Give a path such as {_example(site)}."
    return BadValue(f"is no page's address below {site.url}", fix)


def _example(site: ReadySite) -> str:
    return f"{urlsplit(site.url).path}old-name/"


def _is_ours(path: Path) -> bool:
    is_a_file = path.is_file() and not path.is_symlink()
    return is_a_file and disk.read(path, len(_START)) == _START.encode()


def _redirect_page(url: str, headline: str) -> bytes:
    link, title = html.escape(url), html.escape(headline or url)
    return (
        f'{_START} content="0; url={link}">\n<link rel="canonical" href="{link}">\n'
        f'<title>{title}</title>\n<p><a href="{link}">{title}</a></p>\n'
    ).encode()

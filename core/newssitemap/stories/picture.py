"""A story's picture: from its front matter, else its page's og:image, else its own text."""

import os.path
import posixpath
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import PurePosixPath
from urllib.parse import quote, unquote

from newssitemap.findings import Note, new_finding
from newssitemap.frontmatter import values
from newssitemap.frontmatter.lookup import FrontMatter
from newssitemap.pages.facts import Page
from newssitemap.pages.tree import pictures_in
from newssitemap.phrasing import quoted
from newssitemap.records import Article
from newssitemap.rules import pictures, urls
from newssitemap.sites import ReadySite

_LINK_KEYS = ("src", "url", "path", "image")  # themes differ: `cover: {image: a.png, alt: …}`
# Any other ending may be an image's, as that of a script or a hash is.
_OTHER_MEDIA = re.compile(
    r"(?i)\.(3gp|aac|avi|css|csv|docx?|epub|flac|flv|gz|html?|js|json|m3u8|m4[av]|md|mkv|mov|mp[34]"
    r"|mpe?g|od[pst]|og[agv]|opus|pdf|pptx?|rst|txt|wav|webm|wmv|xlsx?|xml|zip)$"
)
_LINK_SYNTAX = re.compile(r"^[{|](static|attach|filename)[}|]")
_NO_IMAGE = ("false", "no", "none", "null", "off", "~")


def read_image(
    article: Article, front: FrontMatter, page: Page, site: ReadySite, note: Note
) -> str | None:
    if url := _named_in_front_matter(article, front, page, site, note):
        return url
    url = _public_url(page.image or "", site)
    if url and not (urls.url_problem(url) or _is_no_image(url, site.url)):
        if not _is_missing(url, site):
            return url
        if not front.first("image"):  # else that has its notice, and the theme likely printed it
            message = f"its og:image, {quoted(url)}, is not in the built site and was left out"
            note(new_finding("missing-image", message, "Publish it, or correct the template."))
    if not page.has("img"):  # which spares us rendering and parsing the text
        return None
    body = article.body()
    for link in filter(None, map(page.resolve, pictures_in(body) if body else page.pictures)):
        if not urls.url_problem(url := _public_url(link, site)) and _is_large(url, site):
            return url
    return None


def _named_in_front_matter(
    article: Article, front: FrontMatter, page: Page, site: ReadySite, note: Note
) -> str | None:
    tried: set[str] = set()  # two keys may give one link
    for given in front.all("image"):
        for link in _image_links(given.if_small(note)):
            if link in tried:
                continue
            tried.add(link)
            url: str | None
            if urls.is_remote(link):
                url = _public_url(urls.resolve(page.url, link) or "", site)
            else:
                paths = _candidate_paths(link, article.source, site)
                url = _built_url(paths, site) or _from_the_hosts_root(link, site)
                url = url or _once_released(paths, article, site)
            if _is_no_image(link, site.url) or _is_no_image(url or "", site.url):
                message = f"{given.key} {quoted(link)} is not an image and was left out"
                note(new_finding("bad-image", message, "Give the address of a picture."))
                continue
            if url and not (urls.url_problem(url) or _is_missing(url, site)):
                return url
            message = f"{given.key} {quoted(link)} is not in the built site and was left out"
            fix = "Give the path of a file that the build copies, or a full address."
            note(new_finding("missing-image", message, fix))
    return None


def _is_missing(url: str, site: ReadySite) -> bool:
    """Whether readers can't have it: it is on this machine, or on the site with no file."""
    if not url.startswith(site.url):
        return urls.is_local(url)
    # During a generator's own build, a later plugin may still write the file.
    return site.given.is_built_folder and not _built_file(url, site)


def _is_large(url: str, site: ReadySite) -> bool:
    """Only a file of the site can be measured, since a build never uses the network."""
    if path := _built_file(url, site):
        with suppress(OSError), open(path, "rb") as file:
            return pictures.pixels(file) >= pictures.MIN_PIXELS
    return False


def _image_links(value: object) -> list[str]:
    links = []
    for member in values.members(value):
        if isinstance(member, Mapping):
            member = [item for key, item in member.items() if str(key).lower() in _LINK_KEYS]
        # Not `values.lines`: white space inside a file's name must stay as it is.
        for line in "\n".join(values.leaves(member)).splitlines():
            line = values.unquoted(line.strip().removeprefix("- "))
            links += (line[:1] == "[" and values.bracketed_items(line)) or [line]
    return [link for link in links if link and link.lower() not in _NO_IMAGE]


def _is_no_image(link: str, site_url: str) -> bool:
    """A template that adds an empty path to the site's address gives the home page as the image."""
    is_home = urls.page_key(link).partition(":")[2] == urls.page_key(site_url).partition(":")[2]
    return is_home or link == "/" or bool(_OTHER_MEDIA.search(re.split("[?#]", link)[0]))


def _candidate_paths(link: str, source: str, site: ReadySite) -> list[str]:
    """Paths in the content folder: beside the article first, unless the link begins with `/`."""
    link = _LINK_SYNTAX.sub("", link).replace("\\", "/")
    spellings = dict.fromkeys([link, unquote(re.split("[?#]", link)[0])])
    folders = [""] if link.startswith("/") else [posixpath.dirname(source), ""]
    if site.given.is_built_folder and not link.startswith("/"):
        # It was typed beside the page's source, which lay in one of the folders above the page.
        folders = list(map(str, PurePosixPath(source).parents))
    paths = (
        posixpath.normpath(posixpath.join(folder, spelling.lstrip("/")))
        for folder in folders
        for spelling in spellings
    )
    return [path for path in paths if not f"{path}/".startswith("../")]


def _built_url(paths: Sequence[str], site: ReadySite) -> str | None:
    """The address of the first of these files of the content folder that was built."""
    sites = [site, site.main] if site.main else [site]  # a subsite may use the main site's files
    for path in paths:
        for each in sites:
            if each.given.static_url and (url := each.given.static_url(path)):
                return urls.join(each.url, url)
    # A theme or another plugin may have put it there.
    for path in paths:
        for each in sites:
            if os.path.isfile(each.output / path):  # which never raises
                return each.url + quote(path)
    return None


def _once_released(paths: Sequence[str], article: Article, site: ReadySite) -> str | None:
    """The picture of a story that is held back is not yet in the output folder."""
    content = site.given.content if article.is_held else None
    found = (path for path in paths if content and os.path.isfile(content / path))
    return next((site.url + quote(path) for path in found), None)


def _from_the_hosts_root(link: str, site: ReadySite) -> str | None:
    """On a site under a sub-path, a link may begin with that path."""
    themes = urls.resolve(site.generators_url or site.url, f"/{link.lstrip('/')}")
    url = _public_url(themes or "", site)
    return url if _built_file(url, site) else None


def _built_file(url: str, site: ReadySite) -> str | None:
    """The path of the built file at this address, if there is one."""
    for each in filter(None, [site, site.main]):
        path = unquote(re.split("[?#]", url.removeprefix(each.url))[0])
        is_inside = url.startswith(each.url) and ".." not in path.split("/")
        if is_inside and os.path.isfile(file := f"{each.output}/{path}"):
            return file
    return None


def _public_url(url: str, site: ReadySite) -> str:
    """An address that a theme made, moved to where the site really is."""
    themes = site.generators_url
    if themes and url.startswith(themes) and not url.startswith(site.url):
        return site.url + url.removeprefix(themes)
    return url

"""Where an image that front matter names may be found."""

import posixpath
import re
from collections.abc import Mapping
from urllib.parse import unquote

from newssitemap.frontmatter import values
from newssitemap.rules import urls

_LINK_KEYS = ("src", "url", "path", "image")  # themes differ: `cover: {image: a.png, alt: …}`
# Any other ending may be an image's, as that of a script or a hash is.
_OTHER_MEDIA = re.compile(
    r"(?i)\.(3gp|aac|avi|css|csv|docx?|epub|flac|flv|gz|html?|js|json|m3u8|m4[av]|md|mkv|mov|mp[34]"
    r"|mpe?g|od[pst]|og[agv]|opus|pdf|pptx?|rst|txt|wav|webm|wmv|xlsx?|xml|zip)$"
)
_NO_IMAGE = ("false", "no", "none", "null", "off", "~")


def image_links(value: object) -> list[str]:
    links = []
    for member in values.members(value):
        if isinstance(member, Mapping):
            member = [item for key, item in member.items() if str(key).lower() in _LINK_KEYS]
        # Not `values.lines`: white space inside a file's name must stay as it is.
        for line in "\n".join(values.leaves(member)).splitlines():
            line = values.unquoted(line.strip().removeprefix("- "))
            links += (line[:1] == "[" and values.bracketed_items(line)) or [line]
    return [link for link in links if link and link.lower() not in _NO_IMAGE]


def is_no_image(link: str, site_url: str) -> bool:
    """A template that adds an empty path to the site's address gives the home page as the image."""
    is_home = urls.page_key(link).partition(":")[2] == urls.page_key(site_url).partition(":")[2]
    return is_home or link == "/" or bool(_OTHER_MEDIA.search(re.split("[?#]", link)[0]))


def candidate_paths(link: str, source: str) -> list[str]:
    """Paths in the content folder: beside the article first, unless the link begins with `/`."""
    link = link.replace("\\", "/")
    spellings = dict.fromkeys([link, unquote(re.split("[?#]", link)[0])])
    folders = [""] if link.startswith("/") else [posixpath.dirname(source), ""]
    paths = (
        posixpath.normpath(posixpath.join(folder, spelling.lstrip("/")))
        for folder in folders
        for spelling in spellings
    )
    return [path for path in paths if not f"{path}/".startswith("../")]

"""What the layout of Material and Zensical shows, where a page states nothing else."""

from lxml import etree

_PARSER = etree.HTMLParser(encoding="utf-8")
_MAX_SIDEBAR_BYTES = 100_000
_MIDNIGHT_UTC = "00:00:00+00:00"  # how they print a date alone


def post_dates(page: bytes) -> list[str]:
    """A post's date, and its update. They stand in its sidebar, before the text."""
    sidebar = _element_with(page, b"md-content--post", "class")
    times = [] if sidebar is None else [time.get("datetime", "") for time in sidebar.iter("time")]
    return [time.removesuffix(_MIDNIGHT_UTC).strip("T ") for time in times]


def lists_posts(page: bytes) -> bool:
    """A blog's index, archive or category, which may have inherited a date."""
    return _element_with(page, b"md-post--excerpt", "class") is not None


def is_encrypted(page: bytes) -> bool:
    return _element_with(page, b"mkdocs-encrypted-content", "id") is not None


def _element_with(page: bytes, word: bytes, attribute: str) -> etree._Element | None:
    """Parsed only as far as the next `<article>`, since a whole page costs ten times that."""
    found = page.find(word)
    if found < 0:
        return None
    start = max(page.rfind(b"<", 0, found), 0)
    end = page.find(b"<article", found, found + _MAX_SIDEBAR_BYTES)
    root = etree.fromstring(page[start : end if end > 0 else found + _MAX_SIDEBAR_BYTES], _PARSER)
    element = None if root is None else root.find("body/*")
    is_marked = element is not None and word.decode() in element.get(attribute, "").split()
    return element if is_marked else None

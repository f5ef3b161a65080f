"""Stories as XML files."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import PurePosixPath
from urllib.parse import quote

from lxml import etree
from lxml.etree import SubElement

from newssitemap.errors import BadValue
from newssitemap.rules import tags
from newssitemap.rules.format import MAX_ENTRIES, MAX_FILE_BYTES, signature
from newssitemap.rules.tags import IMAGE, NEWS, XHTML, S
from newssitemap.sitemap.layout import Layout
from newssitemap.sitemap.plan import Entry
from newssitemap.stories.story import Story

_ELEMENT_TEXTS: dict[str, Callable[[Story], str]] = {
    "access": lambda story: story.access,
    "genres": lambda story: ", ".join(story.genres),
    "publication_date": lambda story: str(story.published),
    "title": lambda story: story.title,
    "geo_locations": lambda story: ", ".join(story.place),
    "keywords": lambda story: ", ".join(story.keywords),
    "stock_tickers": lambda story: ", ".join(story.tickers),
}


def render(groups: Mapping[str, Sequence[Entry]], layout: Layout) -> Iterator[tuple[str, bytes]]:
    """Each file's name and bytes, with the one to submit last. Raises `BadValue`."""
    entry_file = PurePosixPath(layout.filename).name
    parts = _parts(groups, layout)
    first_two = list(islice(parts, 2))
    if len(first_two) == 1:
        yield entry_file, first_two[0][1]
        return
    index = etree.Element(tags.INDEX, nsmap={None: tags.SITEMAP_NS})
    for count, (name, document) in enumerate(chain(first_two, parts), 1):
        if count > MAX_ENTRIES:
            raise BadValue(f"it makes more files than an index holds, {MAX_ENTRIES:,}", "Raise it.")
        SubElement(SubElement(index, f"{S}sitemap"), f"{S}loc").text = layout.scope + quote(name)
        yield name, document
    yield entry_file, _document(index, layout.filename)


def _parts(groups: Mapping[str, Sequence[Entry]], layout: Layout) -> Iterator[tuple[str, bytes]]:
    stem, size = PurePosixPath(layout.filename).stem, layout.urls_per_file
    for group, entries in groups.items():
        batches = (entries[start : start + size] for start in range(0, len(entries), size))
        documents = (document for batch in batches for document in _urlsets(batch, layout))
        for number, document in enumerate(documents, 1):
            yield "-".join(filter(None, [stem, group, f"{number}.xml"])), document


def _urlsets(entries: Sequence[Entry], layout: Layout) -> Iterator[bytes]:
    """One file, or more if very many long hreflang links make it too large."""
    stories = [entry for entry in entries if isinstance(entry, Story)]
    namespaces = {None: tags.SITEMAP_NS, "news": tags.NEWS_NS}
    if layout.images and any(story.image for story in stories):
        namespaces["image"] = tags.IMAGE_NS
    if any(story.translations for story in stories):
        namespaces["xhtml"] = tags.XHTML_NS
    root = etree.Element(tags.URLSET, nsmap=namespaces)
    for entry in entries:
        url = SubElement(root, f"{S}url")
        SubElement(url, f"{S}loc").text = entry if isinstance(entry, str) else entry.url
        if isinstance(entry, Story):
            _describe(url, entry, layout.dialect.elements, with_image=layout.images)
    document = _document(root, layout.filename)
    if len(document) <= MAX_FILE_BYTES or len(entries) == 1:
        yield document
    else:
        half = len(entries) // 2
        yield from _urlsets(entries[:half], layout)
        yield from _urlsets(entries[half:], layout)


def _describe(
    url: etree._Element, story: Story, elements: Sequence[str], *, with_image: bool
) -> None:
    if story.updated:
        SubElement(url, f"{S}lastmod").text = str(story.updated)
    news = SubElement(url, f"{NEWS}news")
    for name in elements:
        if name == "publication":
            publication = SubElement(news, f"{NEWS}publication")
            SubElement(publication, f"{NEWS}name").text = story.publication
            SubElement(publication, f"{NEWS}language").text = story.language.code
        elif text := _ELEMENT_TEXTS[name](story):
            SubElement(news, NEWS + name).text = text
    if story.image and with_image:
        SubElement(SubElement(url, f"{IMAGE}image"), f"{IMAGE}loc").text = story.image
    for hreflang, href in story.translations:
        SubElement(url, f"{XHTML}link", rel="alternate", hreflang=hreflang, href=href)


def _document(root: etree._Element, filename: str) -> bytes:
    prologue = b'<?xml version="1.0" encoding="UTF-8"?>\n%s\n' % signature(filename)
    return prologue + etree.tostring(root, encoding="utf-8", pretty_print=True)

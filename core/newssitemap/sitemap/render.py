"""Stories as XML files: which story goes into which file, and each file's bytes."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import PurePosixPath
from urllib.parse import quote

from lxml import etree
from lxml.etree import SubElement

from newssitemap.errors import BadValue
from newssitemap.frontmatter.values import distinct
from newssitemap.rules import format
from newssitemap.rules.format import (
    IMAGE,
    MAX_ENTRIES,
    MAX_FILE_BYTES,
    NEWS,
    XHTML,
    Label,
    S,
    signature,
)
from newssitemap.rules.urls import MIN_URL_LENGTH
from newssitemap.sites import ReadySite
from newssitemap.stories.story import Story

MAX_SLUG_LENGTH = 40

Entry = Story | str
"""A story, or the plain URL of a file that has nothing fresh."""


def plan(
    stories: Iterable[Story], stand_ins: Mapping[Label | None, str | None], site: ReadySite
) -> dict[str, list[Entry]]:
    """The entries of each label, or of the whole site, by that group's part of a file name."""
    groups: dict[Label | None, list[Entry]] = defaultdict(list)
    by_url = sorted(stories, key=lambda story: story.url)
    for story in sorted(by_url, key=lambda story: -story.date.instant):
        groups[site.file_label(story.label)].append(story)
    home_page = _home_page(site)
    is_home_taken = home_page in stand_ins.values() or any(each.url == home_page for each in by_url)
    for label, url in stand_ins.items():
        if url:
            groups[label].append(url)
        elif not is_home_taken:
            groups[label].append(home_page)
            is_home_taken = True
    named = {_slug(label) if label else "": entries for label, entries in groups.items()}
    return dict(sorted(named.items())) or {"": [home_page]}


def _home_page(site: ReadySite) -> str:
    """That of the sitemap's own directory if it has one, else the site's."""
    has_own = (site.output / site.settings.filename).with_name("index.html").is_file()
    url = site.scope if has_own else site.url
    return url if len(url) >= MIN_URL_LENGTH else f"{url}index.html"


def _slug(label: Label) -> str:
    ascii_name = unicodedata.normalize("NFKD", label.name).encode("ascii", "ignore").decode()
    words = re.findall("[a-z0-9]+", ascii_name.lower()[:MAX_SLUG_LENGTH])
    # Names that differ only outside ASCII still need a file each.
    digest = hashlib.sha256(label.name.encode()).hexdigest()[:8]
    kind = [label.language, label.access.lower(), "press" if label.press_release else ""]
    return "-".join(filter(None, [*words, digest, *kind]))


def render(groups: Mapping[str, Sequence[Entry]], site: ReadySite) -> Iterator[tuple[str, bytes]]:
    """Each file's name and bytes, with the one to submit last. Raises `BadValue`."""
    entry_file = PurePosixPath(site.settings.filename).name
    parts = _parts(groups, site)
    first_two = list(islice(parts, 2))
    if len(first_two) == 1:
        yield entry_file, first_two[0][1]
        return
    index = etree.Element(format.INDEX, nsmap={None: format.SITEMAP_NS})
    for count, (name, document) in enumerate(chain(first_two, parts), 1):
        if count > MAX_ENTRIES:
            raise BadValue(f"it makes more files than an index holds, {MAX_ENTRIES:,}", "Raise it.")
        SubElement(SubElement(index, f"{S}sitemap"), f"{S}loc").text = site.scope + quote(name)
        yield name, document
    yield entry_file, _document(index, site.settings.filename)


def _parts(groups: Mapping[str, Sequence[Entry]], site: ReadySite) -> Iterator[tuple[str, bytes]]:
    stem, size = PurePosixPath(site.settings.filename).stem, site.settings.urls_per_file
    for group, entries in groups.items():
        batches = (entries[start : start + size] for start in range(0, len(entries), size))
        documents = (document for batch in batches for document in _urlsets(batch, site))
        for number, document in enumerate(documents, 1):
            yield "-".join(filter(None, [stem, group, f"{number}.xml"])), document


def _urlsets(entries: Sequence[Entry], site: ReadySite) -> Iterator[bytes]:
    """One file, or more if very many long hreflang links make it too large."""
    stories = [entry for entry in entries if isinstance(entry, Story)]
    with_images = site.settings.images and site.dialect.extensions
    namespaces = {None: format.SITEMAP_NS, "news": format.NEWS_NS}
    if with_images and any(story.image for story in stories):
        namespaces["image"] = format.IMAGE_NS
    if any(story.translations for story in stories):
        namespaces["xhtml"] = format.XHTML_NS
    root = etree.Element(format.URLSET, nsmap=namespaces)
    for entry in entries:
        url = SubElement(root, f"{S}url")
        SubElement(url, f"{S}loc").text = entry if isinstance(entry, str) else entry.url
        if isinstance(entry, Story):
            _describe(url, entry, site.dialect.elements, with_image=with_images)
    document = _document(root, site.settings.filename)
    if len(document) <= MAX_FILE_BYTES or len(entries) == 1:
        yield document
    else:
        half = len(entries) // 2
        yield from _urlsets(entries[:half], site)
        yield from _urlsets(entries[half:], site)


def _describe(
    url: etree._Element, story: Story, elements: Mapping[str, str], *, with_image: bool
) -> None:
    if story.updated:
        SubElement(url, f"{S}lastmod").text = str(story.updated)
    news = SubElement(url, f"{NEWS}news")
    for name, field in elements.items():
        if name == "publication":
            publication = SubElement(news, f"{NEWS}publication")
            SubElement(publication, f"{NEWS}name").text = story.publication
            SubElement(publication, f"{NEWS}language").text = story.language.code
        elif text := _text(story, field):
            SubElement(news, NEWS + name).text = text
    if story.image and with_image:
        SubElement(SubElement(url, f"{IMAGE}image"), f"{IMAGE}loc").text = story.image
    for hreflang, href in story.translations:
        SubElement(url, f"{XHTML}link", rel="alternate", hreflang=hreflang, href=href)


def _text(story: Story, field: str) -> str:
    value = story.value(field)
    if field == "keywords" and any("," in each for each in value):  # here it would part two
        value = tuple(distinct(re.split(" *,[ ,]*", ",".join(value))))
    return ", ".join(value) if isinstance(value, tuple) else str(value)


def written_values(story: Story, site: ReadySite) -> dict[str, str]:
    """By field, what a story's entry has beside its date and title."""
    written = {"updated": str(story.updated or "")}
    for field in site.dialect.elements.values():
        if field == "publication":
            written |= {field: story.publication, "language": story.language.code}
        elif field not in ("date", "title"):
            written[field] = _text(story, field)
    if site.settings.images and site.dialect.extensions:
        written["image"] = story.image or ""
    return {field: text for field, text in written.items() if text}


def _document(root: etree._Element, filename: str) -> bytes:
    prologue = f'<?xml version="1.0" encoding="UTF-8"?>\n{signature(filename)}\n'.encode()
    return prologue + etree.tostring(root, encoding="utf-8", pretty_print=True)

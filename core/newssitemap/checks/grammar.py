"""Which elements a sitemap may hold, where, and in what order."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from lxml import etree

from newssitemap.findings import Finding, new_finding
from newssitemap.phrasing import quoted
from newssitemap.rules.format import (
    IMAGE,
    INDEX,
    NEWS,
    REQUIRED_ELEMENTS,
    URLSET,
    XHTML,
    Dialect,
    S,
)
from newssitemap.sitemap.read import Element, name_of, text_of

# Google's other extensions may stand beside ours. We don't look inside them.
_OTHER_EXTENSIONS = tuple(
    f"{{http://www.google.com/schemas/sitemap-{name}}}"
    for name in ("video/1.1", "mobile/1.0", "pagemap/1.0")
)
_SCHEMA_HINTS = "{http://www.w3.org/2001/XMLSchema-instance}schemaLocation"
_LINK_ATTRIBUTES = ("rel", "hreflang", "href", "media", "type", "title")


class Shape(NamedTuple):
    """The default is an element that holds only text."""

    ordered: tuple[str, ...] = ()
    required: tuple[str, ...] = ()
    repeated: tuple[str, ...] = ()
    extensions: tuple[str, ...] = ()
    """These follow the others, in any order."""
    attributes: tuple[str, ...] = ()


_TEXT = Shape()


def shapes(dialect: Dialect) -> dict[str, Shape]:
    def tags(namespace: str, *names: str) -> tuple[str, ...]:
        return tuple(namespace + name for name in names)

    loc, publication = tags(S, "loc"), tags(NEWS, "name", "language")
    required = (name for name in REQUIRED_ELEMENTS if name in dialect.elements)
    repeated_extensions = (f"{IMAGE}image", f"{XHTML}link")
    return {
        URLSET: Shape(tags(S, "url"), repeated=tags(S, "url")),
        INDEX: Shape(tags(S, "sitemap"), repeated=tags(S, "sitemap")),
        f"{S}sitemap": Shape(tags(S, "loc", "lastmod"), loc),
        f"{S}url": Shape(
            tags(S, "loc", "lastmod", "changefreq", "priority"),
            loc,
            repeated_extensions,
            extensions=(f"{NEWS}news", *repeated_extensions),
        ),
        f"{NEWS}news": Shape(tags(NEWS, *dialect.elements), tags(NEWS, *required)),
        f"{NEWS}publication": Shape(publication, publication),
        f"{IMAGE}image": Shape(
            tags(IMAGE, "loc", "caption", "geo_location", "title", "license"), tags(IMAGE, "loc")
        ),
        f"{XHTML}link": Shape(attributes=_LINK_ATTRIBUTES),
    }


def walk(element: Element, grammar: Mapping[str, Shape]) -> Iterator[Finding | Element]:
    """Faults of structure, and each element that is in its place and has a value to check."""
    shape = grammar.get(str(element.tag), _TEXT)
    for attribute in element.keys():  # noqa: SIM118 - iterating an element gives its children
        if attribute not in shape.attributes and attribute != _SCHEMA_HINTS:
            yield _unknown(element, f"the attribute {quoted(attribute)}", element)
    if shape is not _TEXT and (stray := text_of(element)):
        yield _unknown(element, f"the text {quoted(stray)}", element)
    if not shape.ordered:
        yield element
        if not len(element):
            return

    seen: set[str] = set()
    furthest: tuple[int, Element] | None = None
    misplaced = False
    for child in element.iterchildren(etree.Element):
        tag = str(child.tag)
        foreign = bool(shape.extensions) and tag.startswith(_OTHER_EXTENSIONS)
        if not (foreign or tag in shape.ordered or tag in shape.extensions):
            yield _unknown(child, name_of(child), element)
            continue
        if tag in seen and not (foreign or tag in shape.repeated):
            yield _unknown(child, f"a second {name_of(child)}", element)
            continue
        seen.add(tag)
        rank = shape.ordered.index(tag) if tag in shape.ordered else len(shape.ordered)
        if not furthest or rank > furthest[0]:
            furthest = rank, child
        elif rank < furthest[0] and not misplaced:
            misplaced = True
            message = f"{name_of(child)} comes after {name_of(furthest[1])}"
            yield new_finding("bad-order", message, "Put it before.", line=child.sourceline)
        if tag in shape.required and tag not in grammar and not text_of(child).strip():
            message = f"{name_of(child)} is blank"
            yield new_finding("missing-tag", message, "Give it a value.", line=child.sourceline)
        elif not foreign:
            yield from walk(child, grammar)
    for tag in shape.required:
        if tag not in seen:
            message = f"{name_of(element)} has no <{etree.QName(tag).localname}>"
            yield new_finding("missing-tag", message, "Add it.", line=element.sourceline)


def _unknown(at: Element, what: str, parent: Element) -> Finding:
    fix = "Remove it, or check its spelling, its prefix and the dialect."
    message = f"{what} does not belong in {name_of(parent)}"
    return new_finding("unknown-tag", message, fix, line=at.sourceline)

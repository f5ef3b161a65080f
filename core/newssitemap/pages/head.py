"""Our tags in a page's head: adding and removing them, with no other byte changed."""

import codecs

import turbohtml
from turbohtml import Document, Element, TokenType

OUR_ATTRIBUTE = "data-newssitemap"

_WHITE_SPACE = " \t\f"
_VOID = ("base", "basefont", "bgsound", "link", "meta")
_LINE_BREAKS_AS_SPACES = bytes.maketrans(b"\r\n", b"  ")


def can_be_edited(encoding: str) -> bool:
    """Whether a byte that looks like `<` always is one."""
    return not encoding.upper().startswith(("UTF-16", "ISO-2022", "REPLACEMENT"))


def without_ours(page: bytes, tags: list[str]) -> bytes:
    """The page without what an earlier run wrote of these kinds of tag."""
    found = _located(page).select(", ".join(f"{tag}[{OUR_ATTRIBUTE}]" for tag in tags))
    kept, position = [], 0
    for start, end in sorted(filter(None, map(_span, found))):
        kept.append(page[position:start])
        position = end
    return b"".join([*kept, page[position:]])


def added_to_head(page: bytes, tags: bytes) -> bytes | None:
    """None for a page that is cut off inside its doctype, where the tags would be no tags."""
    end = _end_of_head(page)
    if end == len(page) and b"<" in page and not page.endswith(b">"):
        return None
    return page[:end] + tags + page[end:]


def _end_of_head(page: bytes) -> int:
    """At `</head>`; where a page leaves that out, after the last thing that is in its head."""
    head = _located(page).select_one("head")
    assert head  # the parser always makes one
    if head.source_location and head.source_location.end_tag:
        return head.source_location.end_tag.start_offset
    for child in reversed(head.children):
        if isinstance(child, Element) and (span := _span(child)):
            return span[1]
    return _end_of_prologue(page)


def _end_of_prologue(page: bytes) -> int:
    """After the doctype and the tags `<html>` and `<head>`, as far as the page has them."""
    end, is_after_prologue = 3 if page.startswith(codecs.BOM_UTF8) else 0, False
    for token in turbohtml.tokenize(_byte_for_byte(page)):
        if is_after_prologue:
            end = token.col
        opens = token.type is TokenType.START_TAG and token.tag in ("html", "head")
        is_after_prologue = opens or token.type is TokenType.DOCTYPE
        is_blank = token.type is TokenType.TEXT and not (token.data or "").strip(_WHITE_SPACE)
        is_comment = token.type in (TokenType.COMMENT, TokenType.PROCESSING_INSTRUCTION)
        if not (is_after_prologue or is_blank or is_comment):
            break
    return len(page) if is_after_prologue else end


def _span(element: Element) -> tuple[int, int] | None:
    """Where its bytes begin and end. None for one that is never closed."""
    where = element.source_location
    last = where and (where.start_tag if element.tag in _VOID else where.end_tag)
    return (where.start_tag.start_offset, last.end_offset) if where and last else None


def _located(page: bytes) -> Document:
    return turbohtml.parse(_byte_for_byte(page), source_locations=True, scripting=True)


def _byte_for_byte(page: bytes) -> str:
    """The page as one line with a character for each byte, so that offsets count bytes."""
    text = page.translate(_LINE_BREAKS_AS_SPACES).decode("latin-1")
    return f"   {text[3:]}" if page.startswith(codecs.BOM_UTF8) else text

"""Our tags in a page's head: adding and removing them, with no other byte changed."""

import codecs
from collections.abc import Iterable

import turbohtml
from turbohtml import Document, Element, TokenType

OUR_ATTRIBUTE = "data-newssitemap"

_WHITE_SPACE = " \t\f"
_LONGEST_CHARACTER = 4  # bytes
_VOID = ("base", "basefont", "bgsound", "link", "meta")
_LINE_BREAKS_AS_SPACES = bytes.maketrans(b"\r\n", b"  ")


def can_be_edited(encoding: str) -> bool:
    """Whether a byte that looks like `<` always is one."""
    return not encoding.upper().startswith(("UTF-16", "ISO-2022", "REPLACEMENT"))


def edited(
    page: bytes, document: Document, unwanted: Iterable[Element], tags: bytes
) -> bytes | None:
    """The page without those elements, and with these tags at the end of its head.

    None for a page that is cut off inside its doctype, where the tags would be no tags.
    """
    edits = [(*span, b"") for each in unwanted if (span := _span(each, page, document))]
    if tags:
        end = _end_of_head(page, document)
        if end == len(page) and b"<" in page and not page.endswith(b">"):
            return None
        edits.append((end, end, tags))
    pieces: list[bytes] = []
    position = 0
    for start, end, new in sorted(edits):
        pieces += page[position:start], new
        position = end
    return b"".join([*pieces, page[position:]])


def _byte_at(offset: int, page: bytes, document: Document) -> int:
    """The place in bytes of the `<` or `>` at this offset, which counts characters (CRLF as one).

    Each `<` and `>` of the text is one such byte of the page, so counting them gives the place.
    """
    if (encoding := (document.encoding or "utf-8").lower()) != "utf-8":
        import turbohtml.detect  # noqa: F401 - it gives Python the decoders that the parser used

        encoding = f"whatwg-{encoding}"
    start = page[: _LONGEST_CHARACTER * (offset + 2)]
    text = start.decode(encoding, "replace").removeprefix("\ufeff").replace("\r\n", "\n")
    count = text.count(bracket := text[offset], 0, offset + 1)
    return len(start) - len(start.split(bracket.encode(), count)[-1]) - 1


def _span(element: Element, page: bytes, document: Document) -> tuple[int, int] | None:
    """Where its bytes begin and end. None for one that is never closed."""
    where = element.source_location
    last = where and (where.start_tag if element.tag in _VOID else where.end_tag)
    if not (where and last):
        return None
    start = _byte_at(where.start_tag.start_offset, page, document)
    return start, _byte_at(last.end_offset - 1, page, document) + 1


def _end_of_head(page: bytes, document: Document) -> int:
    """At `</head>`; where a page leaves that out, after the last thing that is in its head."""
    head = document.select_one("head")
    assert head  # the parser always makes one
    if (where := head.source_location) and where.end_tag:
        return _byte_at(where.end_tag.start_offset, page, document)
    for child in reversed(head.children):
        if isinstance(child, Element) and (span := _span(child, page, document)):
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


def _byte_for_byte(page: bytes) -> str:
    """The page as one line with a character for each byte, so that offsets count bytes."""
    text = page.translate(_LINE_BREAKS_AS_SPACES).decode("latin-1")
    return f"   {text[3:]}" if page.startswith(codecs.BOM_UTF8) else text

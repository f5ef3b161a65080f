"""The words by which a held story can be told, in whatever form a plugin has written them."""

import html
import re
import unicodedata
from functools import cached_property
from urllib.parse import unquote

from newssitemap.frontmatter.loose import find_header
from newssitemap.pages.tree import text_in

# Fewer may stand on any site by chance: `Budget`, `Annual report`.
_FEWEST_WORDS = 2
_FEWEST_LETTERS = 14
_LETTERS_IN_A_WIDE_CHARACTER = 3  # one of Chinese or Japanese is a word by itself
_OPENING_WORDS = 12
_OPENING_LENGTH = 120  # for scripts that have no spaces

_WORD = re.compile(r"[^\W_]+")
_JSON_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|[nrt])")
_MARKDOWN_SYNTAX = re.compile(r"!\[[^\]\n]{0,500}\]|(?<=\])\([^)\n]{0,2000}\)|\{[^}\n]{0,200}\}")
# A heading in Markdown or reStructuredText, and the latter's fields and directives.
_NO_PROSE = re.compile(r"(?m)^(?:#.*|.+\n[=#*~-]{3,}\s*|:[\w ]+:.*|\.\. .*)$")
_LINK = re.compile(
    r"\[[^\]]{0,1000}\]\([^)\n]{0,2000}\)|<a\s.{0,3000}?</a>|`[^`<]{0,1000}<[^`>]{0,2000}>`_", re.S
)
_ASCII_WORDS = bytes(byte if bytes([byte]).isalnum() else ord(" ") for byte in range(256))


def plain(text: str) -> str:
    """In lower case, without the escapes of URLs, HTML and Markdown, and with forward slashes."""
    text = html.unescape(unquote(text))
    if "\\" in text:
        text = re.sub(r"\\(?=[^\w\s]|_)", "", text).replace("\\", "/")
    return unicodedata.normalize("NFC", text).lower()


class Text:
    """A file's text, ready to be searched for many phrases."""

    def __init__(self, text: str) -> None:
        self.whole = plain(_JSON_ESCAPE.sub(lambda found: chr(int(found[1] or "20", 16)), text))
        self.ascii_words = _ascii_words(self.whole)

    @cached_property
    def prose(self) -> str:
        return _prose(self.whole)


class Phrase:
    """Words in their order. Letter case, punctuation and markup between them don't count."""

    def __init__(self, text: str) -> None:
        text = Text(text).whole
        self._words = sorted(set(_WORD.findall(text)), key=len, reverse=True)
        self._ascii_words = _ascii_words(text)
        parts = (r"[\W_]*+".join(_WORD.findall(part)) for part in text.split())
        # A space must part them, so that an address made from a headline does not count.
        joined = r"(?:[^\w\s]|_)*+\s[\W_]*+".join(filter(None, parts))
        self._pattern = re.compile(f"{joined}(?![a-z0-9])")
        wide = sum(unicodedata.east_asian_width(each) == "W" for each in text)
        letters = sum(map(str.isalnum, text)) + wide * (_LETTERS_IN_A_WIDE_CHARACTER - 1)
        self.is_telling = len(self._words) + wide >= _FEWEST_WORDS and letters >= _FEWEST_LETTERS

    def is_in(self, text: Text) -> bool:
        has_ascii_words = self._ascii_words <= text.ascii_words
        if not (has_ascii_words and all(word in text.whole for word in self._words)):
            return False
        return bool(self._pattern.search(text.whole) or self._pattern.search(text.prose))


def opening(source: str) -> str:
    """The first dozen words of a story's text."""
    header = find_header(source)
    body = "\n".join(header.lines[header.end if header.entries else 0 :])
    words = filter(_WORD.search, _prose(_NO_PROSE.sub("", body)).split())
    first = " ".join([*words][:_OPENING_WORDS])
    return first if len(first) <= _OPENING_LENGTH else first[:_OPENING_LENGTH].rsplit(" ", 1)[0]


def without_links_to(names: list[str], source: str) -> str:
    """A source's text without each link that has one of these names in it."""
    named = re.compile(rf"(?<![\w-])(?:{'|'.join(map(re.escape, names))})(?![\w-])(?!.*\]\()")
    return _LINK.sub(lambda link: "" if named.search(link[0]) else link[0], source)


def _prose(text: str) -> str:
    return text_in(_MARKDOWN_SYNTAX.sub("", text))


def _ascii_words(text: str) -> set[bytes]:
    """Quick to find, and enough to rule out nearly every file."""
    return set(text.encode("ascii", "replace").translate(_ASCII_WORDS).split())

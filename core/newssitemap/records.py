"""What an adapter tells the core: a site and its articles, as the host has them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Literal

import msgspec

from newssitemap.findings import Finding


class Article(msgspec.Struct, frozen=True, kw_only=True):
    """One source file.

    The fields are what is cheap to know of a whole archive. What is costly, or might fail, is
    a method for a subclass to override: a failure there costs that article alone.
    """

    source: str
    """Its path inside the content folder, with forward slashes."""
    url: str
    """Its address below the site's, or an absolute one. Escapes are kept as they are."""
    page: str | None
    """Its built file, relative to the output folder, or None if the host wrote none."""
    meta: Mapping[str, object]
    """Its front matter, with keys in any letter case."""
    language: str | None = None
    """The host's language for this very page, if it has one apart from the site's."""
    host_status: Literal["draft", "redirect", "invalid"] | None = None
    """What only the host knows; `invalid` is a source that it refused, and has reported."""
    overwritten_by: str | None = None
    """The source whose page the host wrote in place of this one's."""

    def computed(self) -> Mapping[str, object]:
        """Values that the host worked out, which replace those in `meta`."""
        return {}

    def body(self) -> str:
        """The rendered text as HTML. Its first heading stands in for a missing title."""
        return ""

    def text(self) -> str:
        """The source as saved, where the host's parser may have changed what was typed."""
        return ""

    def inherited(self) -> Iterable[str]:
        """The YAML documents that the host merged into `meta`, outermost first."""
        return ()

    def lost_header(self) -> str:
        """Front matter that the host took for body text without a word."""
        return ""

    def plain_path(self, link: str) -> str:
        """A link to a file, without the host's own link syntax."""
        return link

    def translation_key(self) -> str | None:
        """What this article has in common with its translations, and with no other."""
        return None

    def faults(self) -> Iterable[Finding]:
        """Reasons of the host's own to leave a fresh article out."""
        return ()


class Site(msgspec.Struct, frozen=True, kw_only=True):
    """A finished build of a site, or of one of its languages."""

    output: Path
    url: str
    """The host's address for the output folder; empty if it has none."""
    name: str
    language: str
    articles: Sequence[Article]
    timezone: str | None = None
    options: Mapping[str, object] = {}
    """Our settings, as the user typed them."""
    option_prefix: str = ""
    """Where given, the options' names are upper-case and begin with it."""
    host_names: Mapping[str, str] = {}
    """What the host calls `site_url`, `publication_name`, `language` and `timezone`."""
    static_url: Callable[[str], str | None] | None = None
    """The address below the site's of a file that the host copied, by its path in the content."""
    shares_output: bool = False
    """Whether our lines in the built robots.txt can only come from this very build."""

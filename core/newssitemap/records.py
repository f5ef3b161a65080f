"""What an adapter tells the core: a site and its articles, as the generator has them."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Literal

import msgspec

from newssitemap.findings import Finding
from newssitemap.frontmatter.keys import normal_key
from newssitemap.frontmatter.loose import cut_lines, typed_values


class Article(msgspec.Struct, frozen=True, kw_only=True):
    """One source: a file that an author wrote, or a page of a built folder.

    The fields are what is cheap to know of a whole archive. What is costly, or might fail, is
    a method for a subclass to override: a failure there costs that article alone.
    """

    source: str
    """Its path inside the content folder, with forward slashes."""
    url: str
    """Its address below the site's, or an absolute one. Escapes are kept as they are."""
    page: str | None
    """Its built file, relative to the output folder, or None if the generator wrote none."""
    meta: Mapping[str, object]
    """Its front matter, with keys in any letter case."""
    language: str | None = None
    """The generator's language for this very page, if it has one apart from the site's."""
    host_status: Literal["draft", "held", "redirect", "invalid", "undated"] | None = None
    """What only the generator knows.

    `held` is a draft only until its date. `invalid` is a source that it could not read.
    `undated` is a page that has a date but is no article, such as an About page.
    """
    embargoed: bool = False
    """Whether it was taken out of the build, since `Embargo` said to hold it."""
    overwritten_by: str | None = None
    """The source whose page the generator wrote in place of this one's."""
    lost_header: str = ""
    """Its whole text, where the generator found no front matter in it but there may be some."""
    dated_by: str = ""
    """For a page of a built folder, the rule that took it for an article."""
    date_source: Literal["page", "feed", "path"] | None = None
    """And where that rule found its date."""

    @property
    def is_held(self) -> bool:
        """Whether it is kept back until its date, by the embargo or by the generator."""
        return self.embargoed or self.host_status == "held"

    def dates(self, *, reread: bool) -> Mapping[str, object]:
        """The keys `date` and `modified` as the generator understood them, such as `Moment`s.

        Every article is asked without `reread`, so that must be cheap. One that may be fresh is
        asked again with it, and may then look at its source to correct the generator.
        """
        return {}

    def source_text(self) -> str:
        """The source as it was saved. Empty if that is unknown."""
        return next(iter(self.texts()), "")

    def typed_header(self) -> Mapping[str, str]:
        """The first line of each key's value, as a person would read it in `source_text`."""
        return typed_values(self.source_text(), self.source.rpartition(".")[2].lower())

    def typed(self, key: str) -> str | None:
        """A key's value as it stands in the source: empty if absent, None if that is unknown."""
        return self.typed_header().get(normal_key(key)) or ("" if self.source_text() else None)

    def texts(self) -> Iterable[str]:
        """Where `meta` came from YAML: the source as saved, then each document merged into it."""
        return ()

    def cut_header(self) -> str:
        """The header's last lines, if the generator could not read one and took them for text."""
        return ""

    def lines_after_a_slip(self) -> str:
        """What `cut_header` is, for a generator that leaves its headers to Python-Markdown."""
        return cut_lines(self.source_text())

    def fallbacks(self) -> Mapping[str, object]:
        """Values from outside the front matter, by field, for the fields that it does not give.

        With a `title` here, even an empty one, no heading or <title> stands in for it.
        """
        return {}

    def body(self) -> str:
        """The rendered text as HTML, whose `<h1>` and photo stand in for a title and an image."""
        return ""

    def shown_title(self) -> str:
        """The title that the generator shows, for an article with none. It must be cheap."""
        return ""

    def credits(self) -> Mapping[str, object]:
        """The byline and section that the generator shows, under the keys `authors` and `category`.

        They are for the page's NewsArticle alone, and replace the same keys of `meta`.
        An author is a name, or a mapping with a `name`, a `url` and a `type`.
        """
        return {}

    def translation_key(self) -> str | None:
        """What this article has in common with its translations, and with no other."""
        return None

    def findings(self) -> Iterable[Finding]:
        """What the adapter has to say of a fresh article. Any but a notice keeps it out."""
        return ()

    def reason(self) -> tuple[str, str] | None:
        """Why it has its `host_status` or no date, and what to do about that, for `explain`."""
        return None


class Site(msgspec.Struct, frozen=True, kw_only=True):
    """A build of a site, or of one of its languages."""

    output: Path
    url: str
    """The generator's address for the output folder; empty if it has none."""
    name: str
    language: str
    articles: Sequence[Article]
    content: Path | None = None
    """The folder of its sources. For a site that is read from its built pages, it is `output`."""
    timezone: str | None = None
    options: Mapping[str, object] = {}
    """Our settings, as the user typed them."""
    option_prefix: str = ""
    """For a generator whose settings are flat: with `NEWS_`, `dialect` is typed `NEWS_DIALECT`."""
    wording: Mapping[str, str] = {}
    """The generator's own words for our messages. docs/python.md has the keys."""
    settings_files: Sequence[Path] = ()
    """Those that the generator read its settings from, so that `explain` can see one change."""
    static_url: Callable[[str], str | None] | None = None
    """From a copied or held file's path in the content folder to its address below the site's."""
    held_files: Collection[str] = ()
    """Those that were left out because only embargoed articles use them."""
    published_texts: Mapping[str, str] = {}
    """Under an embargo, each published source's text by its path. Its words are no leak."""
    published_files: Collection[Path] = ()
    """Under an embargo, the static files and the theme's folders. Their contents are no leak."""
    built_pages: Collection[str] = ()
    """The paths in the output folder of any pages that this build wrote beside its articles."""
    shares_output: bool = False
    """Whether the generator may have written another of our sitemaps in this very build.

    That one's robots.txt line and report are then kept, and not taken for a renamed sitemap's.
    """
    partial: bool = False
    """Whether the generator skipped unchanged sources. The earlier sitemap is then kept."""
    findings: Sequence[Finding] = ()
    """The adapter's own, that concern no one source."""

    @property
    def is_built_folder(self) -> bool:
        return self.content == self.output

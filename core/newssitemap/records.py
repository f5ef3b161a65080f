"""What an adapter tells the core: a site and its articles, as the generator has them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Literal

import msgspec

from newssitemap.findings import Finding
from newssitemap.rules.dates import Moment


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
    overwritten_by: str | None = None
    """The source whose page the generator wrote in place of this one's."""

    def computed(self) -> Mapping[str, object]:
        """Front matter as the generator understood it, such as a `Moment` for `date`.

        It replaces the same keys of `meta`. Every article is asked, so it must be cheap.
        It renews no article: where `meta` has an expired `datetime` for `date`, that one counts.
        """
        return {}

    def corrected(self) -> Mapping[str, object]:
        """Front matter that the generator got wrong, as found by reading the source again.

        It replaces the same keys of `computed`. It may be costly, since an old article is asked
        only where its page is to be marked.
        """
        return {}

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

    def text(self) -> str:
        """The source as saved, where the generator's parser may have changed what was typed."""
        return ""

    def inherited(self) -> Iterable[str]:
        """The YAML documents that the generator merged into `meta`, outermost first."""
        return ()

    def lost_header(self) -> str:
        """Front matter that the generator took for body text without a word."""
        return ""

    def cut_header(self) -> str:
        """The header's last lines, if the generator could not read one and took them for text."""
        return ""

    def plain_path(self, link: str) -> str:
        """A link to a file, without the generator's own link syntax."""
        return link

    def credits(self) -> Mapping[str, object]:
        """The byline and section that the generator shows, under the keys `authors` and `category`.

        They are for the page's NewsArticle alone, and replace the same keys of `meta`.
        An author is a name, or a mapping with a `name`, a `url` and a `type`.
        """
        return {}

    def translation_key(self) -> str | None:
        """What this article has in common with its translations, and with no other."""
        return None

    def faults(self) -> Iterable[Finding]:
        """Reasons of the generator's own to leave a fresh article out."""
        return ()

    def remarks(self) -> Iterable[Finding]:
        """What else there is to say of a listed or `invalid` article, or a fresh `undated` one."""
        return ()

    def how_to_hold(self, due: Moment) -> str:
        """What to tell the user whose article has a public page before it is due."""
        return "To hold the page back, keep it out of the build until then."

    def reason(self) -> tuple[str, str] | None:
        """Why it has its `host_status` or no date, and what to do about that, for `explain`."""
        return None


class Site(msgspec.Struct, frozen=True, kw_only=True):
    """A finished build of a site, or of one of its languages."""

    output: Path
    url: str
    """The generator's address for the output folder; empty if it has none."""
    name: str
    language: str
    articles: Sequence[Article]
    timezone: str | None = None
    options: Mapping[str, object] = {}
    """Our settings, as the user typed them."""
    option_prefix: str = ""
    """For a generator whose settings are flat: with `NEWS_`, `dialect` is typed `NEWS_DIALECT`."""
    host_names: Mapping[str, str] = {}
    """Its own names for `site_url`, `publication_name`, `language`, `timezone` and `draft`."""
    static_url: Callable[[str], str | None] | None = None
    """From a copied file's path in the content folder to its address below the site's."""
    shares_output: bool = False
    """Whether the generator may have written another of our sitemaps in this very build.

    That one's robots.txt line and report are then kept, and not taken for a renamed sitemap's.
    """
    partial: bool = False
    """Whether the generator skipped unchanged sources. The earlier sitemap is then kept."""
    dating_fix: str = "Give each article a date in its front matter."
    """What to tell the user where no source has a date."""
    address_fix: str = ""
    """What to tell the user where `url` is empty, if that is not to set it."""
    own_markup_fix: str = "remove that JSON-LD from the theme"
    """How to get our NewsArticle where pages have an Article already, as the end of a sentence."""
    findings: Sequence[Finding] = ()
    """The adapter's own, that concern no one source."""
    summary: Callable[[Sequence[Article]], Iterable[str]] | None = None
    """From the listed articles to more lines for the build's summary."""
    may_repeat_stories: bool = False
    """Whether an earlier build may have left a story's page behind at another address."""


class FolderArticle(Article, frozen=True, kw_only=True):
    """A page that `newssitemap build` read in place of a source. This is no public name."""

    dated_by: str


class FolderSite(Site, frozen=True, kw_only=True):
    """A site that `newssitemap build` read from its built pages. This is no public name.

    The folder may be the one that is served, so each page is replaced in one step.
    """

    has_articles: bool
    files: Sequence[str]
    """All that it holds, since a pattern may rightly name a feed."""

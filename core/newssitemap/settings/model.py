"""The settings, as users type them: one model for every host, and for the JSON schema."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta

from newssitemap.rules.dates import USUAL_LEAD
from newssitemap.rules.format import DEFAULT_FILENAME, FIELDS, MAX_AGE_HOURS, MAX_ARTICLES

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

DEFAULT_REPORT_DIR = ".cache/newssitemap"
MAX_WINDOW_HOURS = 1_000_000  # over a century, and inside the calendar of `datetime`


OneOrMore = str | list[str]
DateSource = Literal["page", "feed", "path"]


def _takes(description: str) -> Meta:
    """The description is an editor's tooltip, and the fix for a wrong value."""
    return Meta(description=description)


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    enabled: Annotated[bool, _takes("true or false")] = True
    site_url: Annotated[str | None, _takes("the public address of the output folder")] = None
    publication_name: Annotated[
        str | dict[str, str] | None,
        _takes("the name that Google News shows, or a mapping from language code to name"),
    ] = None
    language: Annotated[str | None, _takes("a language code such as en or pt-BR")] = None
    language_map: Annotated[
        dict[str, str], _takes("a mapping from the site's own codes to real ones, such as jp to ja")
    ] = {}
    timezone: Annotated[str | None, _takes("a time zone's name, such as Europe/Paris")] = None
    date_format: Annotated[
        str | None, _takes("a strptime pattern with a year, month and day, such as %d/%m/%Y")
    ] = None
    max_age_hours: Annotated[
        float,
        Meta(gt=0, le=MAX_WINDOW_HOURS),
        _takes(f"a number of hours above 0; Google wants at most {MAX_AGE_HOURS}"),
    ] = MAX_AGE_HOURS
    early_minutes: Annotated[
        float,
        Meta(ge=0, le=MAX_WINDOW_HOURS),
        _takes("how many minutes before its date an article may be listed, once it is public"),
    ] = USUAL_LEAD // 60
    embargo: Annotated[
        bool | None, _takes("true, to keep each story out of the output until its date, or false")
    ] = None
    include: Annotated[OneOrMore, _takes("gitignore patterns of the sources to list")] = []
    exclude: Annotated[OneOrMore, _takes("gitignore patterns of the sources to leave out")] = []
    include_terms: Annotated[OneOrMore, _takes("the tags or categories to list, as text")] = []
    exclude_terms: Annotated[OneOrMore, _takes("the tags or categories to leave out, as text")] = []
    defaults: Annotated[
        dict[str, dict[str, Any]], _takes("a mapping from gitignore pattern to front matter")
    ] = {}
    fields: Annotated[
        dict[str, OneOrMore],
        _takes(f"a mapping from a field ({', '.join(FIELDS)}) to the keys to read it from"),
    ] = {}
    dialect: Annotated[
        Literal["2006", "2012", "minimal"] | Literal[2006, 2012], _takes("2006, 2012 or minimal")
    ] = "2012"
    filename: Annotated[
        str, _takes(f"a file's path inside the output folder, such as {DEFAULT_FILENAME}")
    ] = DEFAULT_FILENAME
    urls_per_file: Annotated[
        int, Meta(ge=1, le=MAX_ARTICLES), _takes(f"a whole number from 1 to {MAX_ARTICLES}")
    ] = MAX_ARTICLES
    split_by_label: Annotated[bool, _takes("true, for a file per label, or false")] = False
    images: Annotated[bool, _takes("true, to list each article's image, or false")] = True
    hreflang: Annotated[bool, _takes("true, to link translations, or false")] = True
    robots_txt: Annotated[Literal["append", "create"] | bool, _takes("append, create or false")] = (
        "append"
    )
    structured_data: Annotated[
        bool, _takes("true, to write a NewsArticle into each article's page, or false")
    ] = False
    robots_meta: Annotated[
        Literal["asked"] | bool,
        _takes("asked, true (which also allows large previews on every story) or false"),
    ] = "asked"
    dates_from: Annotated[
        DateSource | list[DateSource], _takes("any of page, feed and path, for a built folder")
    ] = msgspec.field(default_factory=lambda: list(get_args(DateSource)))
    selectors: Annotated[
        dict[str, str],
        _takes("a mapping from front matter key to CSS selector, for a built folder"),
    ] = {}
    indexnow_key: Annotated[str | None, _takes("8 to 128 letters, digits and hyphens")] = None
    report_dir: Annotated[
        str | bool, _takes("a folder outside the output folder, or false for no report")
    ] = DEFAULT_REPORT_DIR
    finding_levels: Annotated[
        dict[str, Literal["warning", "notice", "ignore"]],
        _takes("a mapping from a finding's code to warning, notice or ignore"),
    ] = {}


def as_list(value: str | Sequence[str]) -> list[str]:
    """A setting's items. One string may hold a line each, as a YAML block does."""
    items = value.splitlines() if isinstance(value, str) else value
    return [item.strip() for item in items if item.strip()]


def patterns(lines: Iterable[str]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(
        line.removeprefix(".") if line[:2] == "./" else line for line in lines
    )


class Phrases(msgspec.Struct, frozen=True):
    """The parts of our messages that differ by generator."""

    draft: str = "the generator's own drafts"
    """What takes a page down."""
    default_front_matter: str = "the generator's settings"
    dating_fix: str = "Give each article a date in its front matter."
    address_fix: str = ""
    own_markup_fix: str = "remove that JSON-LD from the theme"


class SettingNames(msgspec.Struct, frozen=True):
    """What a site's users call each setting."""

    prefix: str
    generators_own: Mapping[str, str] = {}
    """Its names for `site_url`, `publication_name`, `language` and `timezone`."""

    def ours(self, name: str) -> str:
        return f"{self.prefix}{name.upper()}" if self.prefix else name

    def to_set(self, name: str) -> str:
        """Our setting, or the command's flag for it."""
        flag = self.generators_own.get(name, "")
        return flag if flag.startswith("--") else self.ours(name)

    def in_force(self, name: str, our_value: object) -> str:
        """Our setting if it was given, else the generator's that stands in for it."""
        return self.ours(name) if our_value else self.generators_own.get(name, self.ours(name))

"""A site with its settings worked out, ready to build."""

import posixpath
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, tzinfo
from pathlib import Path
from urllib.parse import quote
from zoneinfo import ZoneInfo

import msgspec
from msgspec.structs import replace

from newssitemap.errors import Fault
from newssitemap.findings import Finding, Level, Note, with_build_level
from newssitemap.frontmatter import values
from newssitemap.frontmatter.keys import PAGE_KEYS
from newssitemap.frontmatter.lookup import FrontMatter, Lookup
from newssitemap.frontmatter.publication import Publication
from newssitemap.phrasing import printable, quoted
from newssitemap.records import Article, Site
from newssitemap.rules import urls
from newssitemap.rules.dates import DateStyle, Window, with_examples
from newssitemap.rules.format import DIALECTS, FIELDS, MAX_URL_LENGTH, Dialect, Label
from newssitemap.settings.model import OneOrMore, Phrases, SettingNames, Settings, as_list, patterns

_ROOM_FOR_A_PARTS_NAME = 100


class SourceRules(msgspec.Struct, frozen=True, kw_only=True, eq=False):
    """What it takes to read a site's sources. An embargo holds with these alone."""

    given: Site
    """As its adapter described it."""
    settings: Settings
    names: SettingNames
    phrases: Phrases
    window: Window
    dates: DateStyle
    lookup: Lookup
    filters: "Filters"
    publication: Publication

    def front_matter(self, article: Article) -> FrontMatter:
        dates = article.dates(reread=False)
        return self.lookup.front_matter(article.source, article.meta, dates, article.fallbacks())


class ReadySite(SourceRules, frozen=True, kw_only=True, eq=False):
    output: Path
    url: str
    generators_url: str | None
    """What the theme takes for the site's address, which `site_url` may have replaced."""
    main: "ReadySite | None"
    """For a subsite, the main site."""
    joins_main: bool
    dialect: Dialect
    scope: str
    """The directory of the sitemap that lists its articles, which is all that one may cover."""
    fields: frozenset[str]
    """Those that will be written. Others are not read, and so give no finding."""
    asking_keys: frozenset[str]
    """The front matter keys that ask for a tag or a redirect, even for an old story."""
    marks_every_story: bool

    @property
    def owner(self) -> "ReadySite":
        """The site whose sitemap lists this one's articles."""
        return self.main if self.main and self.joins_main else self

    @property
    def sitemap_url(self) -> str:
        """The one address to submit."""
        return self.owner.url + quote(self.owner.settings.filename)

    @property
    def finding_levels(self) -> Mapping[str, Level]:
        """Under an embargo, a coming story's public page is a leak."""
        chosen: dict[str, Level] = {**self.settings.finding_levels}
        return chosen | {"future-date": "error"} if self.settings.embargo else chosen

    @property
    def splits_by_label(self) -> bool:
        return self.settings.split_by_label or self.dialect.one_label_a_file

    def file_label(self, label: Label) -> Label | None:
        """Which of the sitemap's files an article belongs in. None where it is not split so."""
        return self.dialect.file_label(label) if self.splits_by_label else None

    def leveled(self, findings: Iterable[Finding], source: str = "") -> tuple[Finding, ...]:
        """The findings with their source, their level on this site, and their examples."""
        if source:  # a file's name need not even be valid Unicode
            findings = (replace(each, source=printable(source)) for each in findings)
        now, zone = self.window.now, self.dates.zone or UTC
        findings = (replace(each, fix=with_examples(each.fix, now, zone)) for each in findings)
        return tuple(with_build_level(each, self.finding_levels) for each in findings)


def make_ready(sites: Sequence[tuple[Site, Settings]], now: float, note: Note) -> list[ReadySite]:
    """The main site comes first. A site with a fault is left out; with the main site, all are."""
    ready: list[ReadySite] = []
    for site, settings in sites:
        try:
            ready.append(_ready(site, settings, now, ready[0] if ready else None))
        except Fault as fault:
            note(with_build_level(fault.finding, settings.finding_levels))
            if not ready:
                break
    return ready


def source_rules(site: Site, settings: Settings, now: float) -> SourceRules:
    """Raises `Fault` where the generator's time zone is unknown."""
    names = SettingNames(site.option_prefix, site.wording)
    zone_setting = names.in_force("timezone", settings.timezone)
    zone = _zone(settings.timezone or site.timezone, zone_setting)
    return SourceRules(
        given=site,
        settings=settings,
        names=names,
        phrases=msgspec.convert({key: text for key, text in site.wording.items() if text}, Phrases),
        window=Window(now, settings.max_age_hours, 60 * settings.early_minutes),
        dates=DateStyle(zone, settings.date_format, names.ours("date_format")),
        lookup=Lookup(settings),
        filters=Filters(settings),
        publication=Publication(site.name, site.language, settings, names),
    )


def _ready(site: Site, settings: Settings, now: float, main: ReadySite | None) -> ReadySite:
    rules = source_rules(site, settings, now)
    # Of a site that has neither a name nor an address, the address is asked for first.
    if site.name:
        rules.publication.require_name_and_language()
    url = _address(rules, main)
    rules.publication.require_name_and_language()
    joined = main if main and (site.output == main.output or urls.covers(main.url, url)) else None
    dialect = joined.dialect if joined else DIALECTS[str(settings.dialect)]
    directory = posixpath.join(posixpath.dirname(settings.filename), "")
    return ReadySite(
        **msgspec.structs.asdict(rules),
        output=site.output,
        url=url,
        generators_url=urls.folder_url(site.url),
        main=main,
        joins_main=bool(joined),
        dialect=dialect,
        scope=joined.scope if joined else url + quote(directory),
        fields=_fields_written(settings, dialect) - rules.lookup.turned_off,
        marks_every_story=settings.structured_data or settings.robots_meta is True,
        asking_keys=PAGE_KEYS.union(path[0] for path in rules.lookup.paths["moved_from"]),
    )


def _fields_written(settings: Settings, dialect: Dialect) -> frozenset[str]:
    fields = set(dialect.elements.values())
    if dialect.label_has_access_and_genre:
        fields |= {"access", "genres"}
    if dialect.extensions and settings.images:
        fields.add("image")
    if dialect.extensions and settings.hreflang:
        fields.add("translations")
    if settings.structured_data:
        fields.update(FIELDS)  # the dialect does not thin the page
    return frozenset(fields)


def _zone(name: str | None, setting: str) -> tzinfo | None:
    try:
        return ZoneInfo(name) if name else None
    except (KeyError, ValueError, OSError):
        message, fix = f"{quoted(str(name))} is not a time zone", "Give one such as Europe/Paris."
        raise Fault("bad-setting", message, fix, setting) from None


def _address(rules: SourceRules, main: ReadySite | None) -> str:
    site, settings, names = rules.given, rules.settings, rules.names
    chosen = settings.site_url
    if main and chosen == main.settings.site_url:
        # An inherited setting gives the main site's address; the generator says what lies below.
        above, own = (f"{url.rstrip('/')}/" for url in (main.given.url, site.url))
        chosen = main.url + own.removeprefix(above) if own.startswith(above) else None
    address = chosen or site.url
    name = names.in_force("site_url", chosen)
    if not address.strip():
        message = "the site has no address, so no news sitemap was written"
        fix = rules.phrases.address_fix or f"Set {name} for the published build."
        raise Fault("no-site-url", message, fix)
    if not (url := urls.folder_url(address)):
        message = f"{quoted(address)} is not a site's full address, so no news sitemap was written"
        raise Fault("bad-site-url", message, "Write it like https://news.example/.", name)
    if len(url + quote(settings.filename)) > MAX_URL_LENGTH - _ROOM_FOR_A_PARTS_NAME:
        message = f"{quoted(address)} is too long, so no news sitemap was written"
        raise Fault("bad-site-url", message, "Give the site a shorter address.", name)
    return url


class Filters:
    """The settings that keep sources out by their path or their tags."""

    def __init__(self, settings: Settings) -> None:
        include, exclude = as_list(settings.include), as_list(settings.exclude)
        self._include = patterns(include) if include else None
        self._exclude = patterns(exclude) if exclude else None
        self._include_terms = _terms(settings.include_terms)
        self._exclude_terms = _terms(settings.exclude_terms)

    def excluding_path(self, source: str) -> str | None:
        """The setting that leaves it out by its path alone."""
        if self._include and not self._include.match_file(source):
            return "include"
        return "exclude" if self.is_named_in_exclude(source) else None

    def is_named_in_exclude(self, source: str) -> bool:
        return bool(self._exclude and self._exclude.match_file(source))

    def excluding_setting(self, source: str, front: FrontMatter) -> str | None:
        if (self._include or self._exclude) and (setting := self.excluding_path(source)):
            return setting
        if self._include_terms or self._exclude_terms:
            terms = front.terms()
            if self._include_terms and not terms & self._include_terms:
                return "include_terms"
            if terms & self._exclude_terms:
                return "exclude_terms"
        return None


def _terms(setting: OneOrMore) -> set[str]:
    """One string may be one term with a comma in it, or a list typed without brackets."""
    terms = [*values.lines(setting), *(values.items(setting) if isinstance(setting, str) else ())]
    return {term.casefold() for term in terms}

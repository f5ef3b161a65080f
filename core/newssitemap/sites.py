"""A site and its subsites with their settings worked out: each one's rules, and its sitemap."""

from collections.abc import Sequence
from datetime import datetime, tzinfo
from urllib.parse import quote
from zoneinfo import ZoneInfo

import msgspec

from newssitemap.clock import Clock, read_clock, real_clock
from newssitemap.errors import Fault
from newssitemap.findings import Finding, with_build_level
from newssitemap.frontmatter.dates import DateStyle
from newssitemap.frontmatter.lookup import Lookup
from newssitemap.phrasing import quoted
from newssitemap.records import Site
from newssitemap.rules import urls
from newssitemap.rules.format import DIALECTS, MAX_URL_LENGTH, Dialect
from newssitemap.rules.time import Window
from newssitemap.settings.model import FIELD_KEYS, Settings
from newssitemap.settings.names import SettingNames
from newssitemap.settings.reading import read_settings
from newssitemap.sitemap.layout import Layout
from newssitemap.stories.filters import Filters
from newssitemap.stories.output import Output
from newssitemap.stories.publication import Publication
from newssitemap.stories.rules import SiteRules

_ROOM_FOR_A_PARTS_NAME = 100


class ReadySite(msgspec.Struct, frozen=True):
    site: Site
    settings: Settings
    rules: SiteRules
    layout: Layout
    """Of the sitemap that lists its articles, which may be the main site's."""


class Prepared(msgspec.Struct, frozen=True):
    enabled: list[tuple[Site, Settings]]
    sitemaps: list[list[ReadySite]]
    """For each sitemap, the sites that it lists. Empty where a fault allows none at all."""
    findings: list[Finding]
    clock: Clock


def prepare(sites: Sequence[Site], now: datetime | None) -> Prepared:
    read = [(site, *read_settings(site.options, site.option_prefix)) for site in sites]
    enabled = [(site, settings) for site, settings, _ in read if settings.enabled]
    findings = [finding for _, _, faults in read for finding in faults]
    for site, settings in enabled:
        findings += (with_build_level(each, settings.finding_levels) for each in site.findings)
    try:
        clock = read_clock(now)
    except Fault as fault:
        clock = real_clock()
        findings.append(with_build_level(fault.finding, {}))

    ready: list[ReadySite] = []
    for site, settings in enabled:
        try:
            ready.append(_ready(site, settings, clock.now, ready[0] if ready else None))
        except Fault as fault:
            findings.append(with_build_level(fault.finding, settings.finding_levels))
            if not ready:
                break
    sitemaps: dict[Layout, list[ReadySite]] = {}
    if not any(finding.code == "bad-setting" for finding in findings):
        for each in ready:
            sitemaps.setdefault(each.layout, []).append(each)
    # Subsites inherit the main site's mistakes, which are reported once.
    return Prepared(enabled, list(sitemaps.values()), list(dict.fromkeys(findings)), clock)


def _ready(site: Site, settings: Settings, now: float, main: ReadySite | None) -> ReadySite:
    names = SettingNames(site.option_prefix, site.host_names)
    # Of a site that has neither a name nor an address, the address is asked for first.
    if not site.name:
        _address(site, settings, names, main)
    publication = Publication(site.name, site.language, settings, names)
    url = _address(site, settings, names, main)
    joins_main = main and (
        site.output == main.site.output or urls.covers(main.layout.site_url, url)
    )
    layout = main.layout if main and joins_main else _layout(site, settings, url)
    zone_setting = names.in_force("timezone", settings.timezone)
    lookup = Lookup(settings)
    rules = SiteRules(
        lookup=lookup,
        filters=Filters(settings),
        dates=DateStyle(
            _zone(settings.timezone or site.timezone, zone_setting), settings.date_format
        ),
        window=Window(now, settings.max_age_hours, 60 * settings.early_minutes),
        publication=publication,
        output=Output(
            folder=site.output,
            url=url,
            generators_url=urls.folder_url(site.url),
            static_url=site.static_url,
            main=main.rules.output if main else None,
        ),
        scope=layout.scope,
        fields=_fields_written(settings, layout.dialect) - lookup.turned_off,
        dialect=layout.dialect,
        structured_data=settings.structured_data,
        robots_meta=settings.robots_meta,
        names=names,
        zone_setting=zone_setting,
        levels=settings.finding_levels,
    )
    return ReadySite(site, settings, rules, layout)


def _layout(site: Site, settings: Settings, url: str) -> Layout:
    dialect = DIALECTS[str(settings.dialect)]
    return Layout(
        output=site.output,
        site_url=url,
        filename=settings.filename,
        dialect=dialect,
        urls_per_file=settings.urls_per_file,
        by_label=settings.split_by_label or dialect.one_label_a_file,
        images=settings.images and dialect.extensions,
    )


def _fields_written(settings: Settings, dialect: Dialect) -> frozenset[str]:
    fields = {element.removeprefix("stock_") for element in dialect.elements}
    if dialect.label_has_access_and_genre:
        fields |= {"access", "genres"}
    if dialect.extensions and settings.images:
        fields.add("image")
    if dialect.extensions and settings.hreflang:
        fields.add("translations")
    if settings.structured_data:
        fields.update(FIELD_KEYS)  # the dialect does not thin the page
    return frozenset(fields)


def _zone(name: str | None, setting: str) -> tzinfo | None:
    try:
        return ZoneInfo(name) if name else None
    except (KeyError, ValueError, OSError):
        message, fix = f"{quoted(str(name))} is not a time zone", "Give one such as Europe/Paris."
        raise Fault("bad-setting", message, fix, setting) from None


def _address(site: Site, settings: Settings, names: SettingNames, main: ReadySite | None) -> str:
    chosen = settings.site_url
    if main and chosen == main.settings.site_url:
        # An inherited setting gives the main site's address; the generator says what lies below.
        above, own = (f"{url.rstrip('/')}/" for url in (main.site.url, site.url))
        chosen = main.layout.site_url + own.removeprefix(above) if own.startswith(above) else None
    address = chosen or site.url
    name = names.in_force("site_url", chosen)
    if not address.strip():
        message = "the site has no address, so no news sitemap was written"
        raise Fault(
            "no-site-url", message, site.address_fix or f"Set {name} for the published build."
        )
    if not (url := urls.folder_url(address)):
        message = f"{quoted(address)} is not a site's full address, so no news sitemap was written"
        raise Fault("bad-site-url", message, "Write it like https://news.example/.", name)
    if len(url + quote(settings.filename)) > MAX_URL_LENGTH - _ROOM_FOR_A_PARTS_NAME:
        message = f"{quoted(address)} is too long, so no news sitemap was written"
        raise Fault("bad-site-url", message, "Give the site a shorter address.", name)
    return url

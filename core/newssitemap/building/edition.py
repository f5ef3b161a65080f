"""A site with its settings worked out: its address, zone, filters and defaults."""

import posixpath
from datetime import UTC, tzinfo
from urllib.parse import quote
from zoneinfo import ZoneInfo

from newssitemap.building.masthead import Masthead
from newssitemap.findings import Fault, quoted
from newssitemap.reading import values
from newssitemap.reading.front_matter import FrontMatter, field_paths, layer
from newssitemap.records import Article, Site
from newssitemap.rules import urls
from newssitemap.rules.format import DIALECTS
from newssitemap.rules.time import Window
from newssitemap.settings import Settings, as_list, patterns, setting_name


class Edition:
    """Raises `Fault` for a site that can have no sitemap."""

    def __init__(self, site: Site, settings: Settings, now: float, main: "Edition | None") -> None:
        self.site, self.settings = site, settings
        self.masthead = Masthead(site, settings)
        self.url: str = _address(site, settings, main)
        self.host_url = urls.folder_url(site.url)

        joins = main and (site.output == main.site.output or urls.covers(main.url, self.url))
        self.main: Edition = main or self
        self.lead: Edition = self.main if joins else self
        """The edition whose sitemap lists this one's articles."""
        filename = self.lead.settings.filename
        self.sitemap_url = self.lead.url + quote(filename)
        self.scope = self.lead.url + quote(posixpath.join(posixpath.dirname(filename), ""))
        self.dialect = DIALECTS[str(self.lead.settings.dialect)]

        self.has_zone = bool(settings.timezone or site.timezone)
        self.zone = _zone(site, settings)
        self.window = Window(now, settings.max_age_hours)

        self._paths = field_paths(settings)
        self._defaults = [
            (patterns([pattern]), layer(meta)) for pattern, meta in settings.defaults.items()
        ][::-1]
        include, exclude = as_list(settings.include), as_list(settings.exclude)
        self._include = patterns(include) if include else None
        self._exclude = patterns(exclude) if exclude else None
        self._include_terms = _terms(settings.include_terms)
        self._exclude_terms = _terms(settings.exclude_terms)

    def front_matter(self, article: Article) -> FrontMatter:
        own = layer(article.meta)
        own.update(article.computed())
        defaults = [meta for spec, meta in self._defaults if spec.match_file(article.source)]
        return FrontMatter(own, defaults, self._paths)

    def excluding_setting(self, source: str, front: FrontMatter) -> str | None:
        if self._include and not self._include.match_file(source):
            return "include"
        if self._exclude and self._exclude.match_file(source):
            return "exclude"
        if self._include_terms or self._exclude_terms:
            terms = front.terms()
            if self._include_terms and not terms & self._include_terms:
                return "include_terms"
            if terms & self._exclude_terms:
                return "exclude_terms"
        return None


def _zone(site: Site, settings: Settings) -> tzinfo:
    name = settings.timezone or site.timezone
    try:
        return ZoneInfo(name) if name else UTC
    except (KeyError, ValueError, OSError):
        message, fix = f"{quoted(str(name))} is not a time zone", "Give one such as Europe/Paris."
        source = setting_name(site, "timezone", hosts_own=True)
        raise Fault("bad-setting", message, fix, source) from None


def _terms(setting: str | list[str]) -> set[str]:
    """One string may be one term with a comma in it, or a list typed without brackets."""
    terms = values.lines(setting) + (values.items(setting) if isinstance(setting, str) else [])
    return {term.casefold() for term in terms}


def _address(site: Site, settings: Settings, main: Edition | None) -> str:
    chosen = settings.site_url
    if main and chosen == main.settings.site_url:
        # An inherited setting gives the main site's address; the host says what lies below it.
        above, own = (f"{url.rstrip('/')}/" for url in (main.site.url, site.url))
        chosen = main.url + own.removeprefix(above) if own.startswith(above) else None
    address = chosen or site.url
    name = setting_name(site, "site_url", hosts_own=not chosen)
    if not address.strip():
        message = "the site has no address, so no news sitemap was written"
        raise Fault("no-site-url", message, f"Set {name} for the published build.")
    if not (url := urls.folder_url(address)):
        message = f"{quoted(address)} is not a site's full address, so no news sitemap was written"
        raise Fault("bad-site-url", message, "Write it like https://news.example/.", name)
    return url

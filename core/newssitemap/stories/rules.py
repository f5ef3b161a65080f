"""A site's settings, worked out into the parts that each step of a decision needs."""

from collections.abc import Mapping

import msgspec

from newssitemap.findings import Level
from newssitemap.frontmatter.dates import DateStyle
from newssitemap.frontmatter.lookup import Lookup
from newssitemap.rules.format import Dialect
from newssitemap.rules.time import Window
from newssitemap.settings.names import SettingNames
from newssitemap.stories.filters import Filters
from newssitemap.stories.output import Output
from newssitemap.stories.publication import Publication


class SiteRules(msgspec.Struct, frozen=True, kw_only=True):
    lookup: Lookup
    filters: Filters
    dates: DateStyle
    window: Window
    publication: Publication
    output: Output
    scope: str
    """The folder that the site's sitemap may cover."""
    fields: frozenset[str]
    """Those that will be written. Others are not read, and so give no finding."""
    dialect: Dialect
    structured_data: bool
    robots_meta: bool
    names: SettingNames
    zone_setting: str
    levels: Mapping[str, Level]

    @property
    def marks_pages(self) -> bool:
        return self.structured_data or self.robots_meta

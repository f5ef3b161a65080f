"""When to collect, when to write, and how to log."""

from typing import TYPE_CHECKING, Any

from mkdocs.config.base import ConfigErrors, ConfigWarnings, LegacyConfig, ValidationError
from mkdocs.config.config_options import Type
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority, get_plugin_logger

import newssitemap
from mkdocs_newssitemap.site import LanguageBuild

if TYPE_CHECKING:
    from jinja2 import Environment
    from mkdocs.config.defaults import MkDocsConfig
    from mkdocs.structure.files import Files

logger = get_plugin_logger("newssitemap")  # --strict counts only loggers under `mkdocs`


class NewsSitemapPlugin(BasePlugin[LegacyConfig]):
    supports_multiple_instances = True
    # Declared so that MkDocs leaves it to the shared settings, like all the others.
    config_scheme = (("enabled", Type(bool, default=True)),)

    def __init__(self) -> None:
        self._options: dict[str, Any] = {}
        self._languages: list[LanguageBuild] = []
        self._depth = 0

    def load_config(
        self, options: dict[str, Any], config_file_path: str | None = None
    ) -> tuple[ConfigErrors, ConfigWarnings]:
        self._options = options
        findings = newssitemap.check_settings(options)
        if not any(finding.level == "error" for finding in findings):
            return [], []  # a mistyped name is logged once the sitemap is written
        return [(each.source, ValidationError(each.text)) for each in findings], []

    def on_pre_build(self, *, config: "MkDocsConfig") -> None:
        # static-i18n nests a build for each further language inside the first.
        if not self._depth:
            self._languages = []
        self._depth += 1

    def on_env(self, env: "Environment", /, *, config: "MkDocsConfig", files: "Files") -> None:
        # Now, since mkdocs-encryptcontent takes its mark off each page as it writes it.
        self._languages.append(LanguageBuild.of(config, files))

    @event_priority(-101)  # after static-i18n's nested builds, and after redirects are written
    def on_post_build(self, *, config: "MkDocsConfig") -> None:
        self._depth -= 1
        if self._depth or self._options.get("enabled") is False:
            return
        outcome = newssitemap.build(*(each.site(self._options) for each in self._languages))
        outcome.log(logger, logger.info)
        if outcome.failed:
            raise PluginError("newssitemap could not finish; the cause is above.")

    def on_build_error(self, *, error: Exception) -> None:
        self._depth = 0

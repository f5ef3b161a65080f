"""When to collect, when to write, and how to log."""

from pathlib import Path
from typing import Any

import click
from jinja2 import Environment
from mkdocs.config.base import ConfigErrors, ConfigWarnings, LegacyConfig, ValidationError
from mkdocs.config.config_options import Type
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority, get_plugin_logger
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation

import newssitemap
from mkdocs_newssitemap import menus
from mkdocs_newssitemap.holding import Holding
from mkdocs_newssitemap.site import LanguageBuild

logger = get_plugin_logger("newssitemap")  # --strict counts only loggers under `mkdocs`

_COMMANDS_THAT_BUILD = ("build", "serve", "gh-deploy")


class NewsSitemapPlugin(BasePlugin[LegacyConfig]):
    supports_multiple_instances = True
    # Declared so that MkDocs leaves it to the shared settings, like all the others.
    config_scheme = (("enabled", Type(bool, default=True)),)
    _holding: Holding

    def __init__(self) -> None:
        self._options: dict[str, Any] = {}
        self._attempt = newssitemap.Attempt({})
        self._languages: list[tuple[LanguageBuild, Holding]] = []
        self._files_for_a_blog: Files | None = None
        """Set while a blog may be reading its posts."""
        self._depth = 0
        self._is_preview = False

    def load_config(
        self, options: dict[str, Any], config_file_path: str | None = None
    ) -> tuple[ConfigErrors, ConfigWarnings]:
        self._options, self._attempt = options, newssitemap.Attempt(options)
        command = click.get_current_context(silent=True)
        if command and command.info_name in _COMMANDS_THAT_BUILD:
            self._attempt.begin(None)  # a wrong setting of any plugin stops it before any event
        findings = newssitemap.check_settings(options)
        if not any(finding.level == "error" for finding in findings):
            return [], []  # a mistyped name is logged once the sitemap is written
        self._attempt.fail(" ".join(map(str, findings)))
        return [(each.source, ValidationError(each.text)) for each in findings], []

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._is_preview = command == "serve"

    @event_priority(101)  # before any plugin that may stop the build
    def on_config(self, config: MkDocsConfig) -> None:
        if not self._depth:
            self._attempt.begin(Path(config.site_dir))

    @property
    def _options_in_force(self) -> dict[str, Any]:
        """`mkdocs serve` shows held stories, as it shows drafts."""
        return self._options | {"embargo": False} if self._is_preview else self._options

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        # static-i18n nests a build for each further language inside the first.
        if not self._depth:
            self._languages = []
        self._depth += 1

    @event_priority(1000)  # before any other plugin
    def _take_out(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self._holding = Holding(config, self._options_in_force)
        self._holding.take_out(files)

    @event_priority(-49)  # after the plugins that add sources, and before a blog gathers its posts
    def _take_out_again(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self._holding.take_out(files)
        self._holding.take_over_from_blogs(files)
        self._files_for_a_blog = files

    @event_priority(-101)  # after static-i18n, which makes the files anew
    def _lead_links_home(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self._files_for_a_blog = None
        self._holding.lead_links_home(files)

    on_files = CombinedEvent(_take_out, _take_out_again, _lead_links_home)

    @event_priority(1000)  # before any plugin sees the menu
    def _drop_entries(self, nav: Navigation, /, **_: Any) -> Navigation:
        holding = self._holding
        return menus.drop_from_navigation(nav, holding.leads_to_held) if holding.held else nav

    @event_priority(-101)  # after any plugin that makes one of its own
    def _drop_entries_again(self, nav: Navigation, /, **_: Any) -> Navigation:
        return self._drop_entries(nav)

    on_nav = CombinedEvent(_drop_entries, _drop_entries_again)

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        build = LanguageBuild(config, files, self._options_in_force)
        self._languages.append((build, self._holding))

    @event_priority(-101)  # after static-i18n's nested builds, and after redirects are written
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self._depth -= 1
        if self._depth or self._options.get("enabled") is False:
            return
        sites = (
            holding.added_to(build.site(), with_stories=number == 0)  # each language holds them all
            for number, (build, holding) in enumerate(self._languages)
        )
        outcome = newssitemap.build(*sites)
        self._attempt.end()
        outcome.log(logger, logger.info)
        if outcome.failed:
            raise PluginError("newssitemap could not finish; the cause is above.")

    def on_build_error(self, *, error: Exception) -> None:
        self._depth = 0
        # For `explain` alone, since the fix may show a coming story's headline.
        fix = self._holding.refusal(files) if (files := self._files_for_a_blog) else ""
        self._attempt.fail(fix or str(error) or type(error).__name__)

"""When to collect, which site's copy of an article counts, and how to log."""

import logging
import os
from collections.abc import Mapping
from typing import Any

import msgspec
import pelican.log
from pelican import signals
from pelican.generators import ArticlesGenerator

import newssitemap
from newssitemap import Article, Site
from pelican_newssitemap.holding import Holding
from pelican_newssitemap.records import saved_text
from pelican_newssitemap.site import built_site, unbuilt_site
from pelican_newssitemap.sources import glance_at, read_privately
from pelican_newssitemap.stops import Watch, is_autoreloading

logger = logging.getLogger(__name__)  # made after `import pelican`, so it honours --fatal


class _Run(msgspec.Struct):
    """One run of Pelican, over the main site or over an i18n subsite."""

    pelican: Any
    holding: Holding
    generators: list[Any] = []
    written: list[tuple[str, Any]] = []
    """Each file's path, and the article or page that it shows."""
    subsites: list[Site] = []


_runs: list[_Run] = []
"""Those under way, the main site's first. Subsites run inside it."""


def register() -> None:
    signals.get_generators.connect(_start)  # `initialized` misses --autoreload's rebuilds
    signals.generator_init.connect(_watch_files)
    signals.all_generators_finalized.connect(_note_generators)
    signals.content_written.connect(_note_page)
    signals.finalized.connect(_finish)  # the first signal after the static files are copied


def _start(site: Any) -> None:
    # A run that failed under --autoreload never finished, so it may still be here.
    if _runs and not _is_subsite(site.settings, _runs[0].pelican.settings):
        _runs.clear()
    if not _runs:
        unbuilt = unbuilt_site(site.settings)
        _watch.attempt = newssitemap.Attempt(unbuilt.options, unbuilt.option_prefix)
        _watch.attempt.begin(unbuilt.output)
        logging.getLogger().addHandler(_watch)  # which adds it only once
    if not site.settings["WITH_FUTURE_DATES"]:
        signals.content_object_init.connect(_release)
    saved_text.cache_clear()  # under --autoreload a source may have changed
    _runs.append(_Run(site, Holding(site.settings)))


def _is_subsite(settings: Mapping[str, Any], main: Mapping[str, Any]) -> bool:
    is_another = any(settings[name] != main[name] for name in ("DEFAULT_LANG", "OUTPUT_PATH"))
    return is_another and settings["DEFAULT_LANG"] in main.get("I18N_SUBSITES", ())


def _watch_files(generator: Any) -> None:
    if _runs:  # another plugin may make a generator of its own outside the run
        _runs[-1].holding.watch(generator)
        _runs[-1].generators += [generator] if isinstance(generator, ArticlesGenerator) else []


def _release(content: Any) -> None:
    if _runs:
        _runs[-1].holding.release(content)


def _note_generators(generators: list[Any]) -> None:
    _runs[-1].generators = [each for each in generators if isinstance(each, ArticlesGenerator)]


def _note_page(path: str, context: Mapping[str, Any]) -> None:
    if _runs:  # another plugin may write a page after the run
        _runs[-1].written.append((path, context.get("article") or context.get("page")))


def _finish(_site: Any) -> None:
    run = _runs.pop()
    site = built_site(run.generators, run.written, run.holding.sources)
    site = run.holding.added_to(site, run.generators[0].context["static_content"].values())
    if _runs:
        _runs[0].subsites.append(site)
        return
    sites = _one_copy_each([site, *run.subsites]) if run.subsites else [site]
    outcome = newssitemap.build(*sites)
    _watch.attempt.end()
    outcome.log(logger, _show)
    # Only for a leak, and not under --autoreload, which would end or rebuild in a busy loop.
    errors = {each.code for each in outcome.findings if each.level == "error"}
    if errors & {"embargo-leak", "future-date"} and not is_autoreloading():
        raise SystemExit(1)


def _with_the_fix(fault: str) -> str:
    """For the fault at which --fatal stopped Pelican, where that is a source which it refused."""
    for run in _runs[-1:]:
        named = (each for each in run.holding.sources if each in fault.replace(os.sep, "/"))
        if source := max(named, key=len, default=None):
            refused = read_privately(glance_at(source, run.generators[0]), run.generators[0])
            if refused.host_status == "invalid" and (reason := refused.reason()):
                return f"In {source}, {reason[0]}. {reason[1]}"
    return fault


_watch = Watch(_with_the_fix)


def _one_copy_each(sites: list[Site]) -> list[Site]:
    """Every site reads every source. Keep the copy in its own language, else the main site's."""
    best: dict[str, tuple[tuple[bool, bool], Article]] = {}
    for site in sites:
        for article in site.articles:
            language = str(article.meta.get("lang")).lower()
            rank = not article.host_status, language == site.language.lower()
            if article.source not in best or rank > best[article.source][0]:
                best[article.source] = rank, article
    return [
        msgspec.structs.replace(
            site, articles=[each for each in site.articles if best[each.source][1] is each]
        )
        for site in sites
    ]


def _show(line: str) -> None:
    # Pelican hides INFO by default, and prints its own last line through this console.
    if logger.isEnabledFor(logging.WARNING):
        console = pelican.log.console
        line = line.encode(console.encoding, "backslashreplace").decode(console.encoding)
        console.print(line, markup=False, highlight=False, emoji=False, soft_wrap=True)

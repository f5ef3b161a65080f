"""When to collect, which site's copy of an article counts, and how to log."""

import logging
from collections.abc import Collection, Mapping
from typing import Any

import msgspec
import pelican.log
from pelican import signals

import newssitemap
from newssitemap import Article, Outcome
from pelican_newssitemap.records import describe_articles, describe_dropped, describe_site

logger = logging.getLogger(__name__)  # made after `import pelican`, so it honours --fatal

# Subsites run inside the main build, on a copy of its settings. They inherit this key, whose
# value then differs from their own id. A number keeps the settings fit for Pelican's cache.
_MAIN_SETTINGS_ID = "_NEWSSITEMAP_MAIN"


class _Build(msgspec.Struct):
    generators: dict[int, tuple[Any, list[Article]]] = {}
    """By the id of a site's settings: its article generator, and the sources that it dropped."""
    written: list[tuple[str, Any]] = []
    subsites: list[tuple[Any, list[Article]]] = []
    sources: Collection[str] = ()
    """The files that the present site's article generator found."""
    steps: dict[int, list[Any]] = {}
    """By the id of a site's settings: the generators that Pelican runs in turn."""
    outcome: Outcome | None = None


class _LastStep(msgspec.Struct):
    """Runs once the static files are copied, and before plugins minify or compress the pages."""

    settings: dict[str, Any]

    def generate_output(self, _writer: Any) -> None:
        _write(self.settings)


_build = _Build()


def register() -> None:
    signals.get_generators.connect(_start)  # `initialized` misses --autoreload's rebuilds
    signals.article_generator_init.connect(_watch_sources)
    signals.article_generator_finalized.connect(_note_generator)
    signals.all_generators_finalized.connect(_note_steps)
    signals.article_writer_finalized.connect(_add_last_step)
    signals.content_written.connect(_note_page)
    signals.finalized.connect(_finish)


def _start(site: Any) -> None:
    global _build
    if site.settings.setdefault(_MAIN_SETTINGS_ID, id(site.settings)) == id(site.settings):
        _build = _Build()


def _watch_sources(generator: Any) -> None:
    """Pelican keeps no record of a source with `Status: skip`, and a second search is costly."""
    get_files = generator.get_files

    def noted(*args: Any, **kwargs: Any) -> Any:
        _build.sources = get_files(*args, **kwargs)
        return _build.sources

    generator.get_files = noted


def _note_generator(generator: Any) -> None:
    dropped = describe_dropped(generator, _build.sources)
    _build.generators[id(generator.settings)] = generator, dropped


def _note_steps(generators: list[Any]) -> None:
    _build.steps[id(generators[0].settings)] = generators


def _add_last_step(generator: Any, writer: Any) -> None:
    # No signal comes before `finalized`, whose receivers run in any order. The step is added
    # only now, so that other plugins never meet it among the generators.
    _build.steps[id(generator.settings)].append(_LastStep(generator.settings))


def _note_page(path: str, context: Mapping[str, Any]) -> None:
    _build.written.append((path, context.get("article") or context.get("page")))


def _write(settings: dict[str, Any]) -> None:
    generator, dropped = _build.generators.pop(id(settings))
    finished = generator, describe_articles(generator, _build.written) + dropped
    if settings.pop(_MAIN_SETTINGS_ID, None) != id(settings):
        _build.subsites.append(finished)
        return
    sites = [finished, *_build.subsites]
    if _build.subsites:
        sites = _one_copy_each(sites)
    _build.outcome = newssitemap.build(*(describe_site(*each) for each in sites))


def _finish(site: Any) -> None:
    if id(site.settings) in _build.generators:  # a Pelican that did not run our step
        _write(site.settings)
    if _build.outcome:
        # Never raise: under --autoreload Pelican would rebuild in a busy loop.
        _build.outcome.log(logger, _show)


def _one_copy_each(
    sites: list[tuple[Any, list[Article]]],
) -> list[tuple[Any, list[Article]]]:
    """Every site reads every source. Keep the copy in its own language, else the main site's."""
    best: dict[str, tuple[tuple[bool, bool], Article]] = {}
    for generator, articles in sites:
        for article in articles:
            language = str(article.meta.get("lang")).lower()
            rank = not article.host_status, language == generator.settings["DEFAULT_LANG"].lower()
            if article.source not in best or rank > best[article.source][0]:
                best[article.source] = rank, article
    return [
        (generator, [article for article in articles if best[article.source][1] is article])
        for generator, articles in sites
    ]


def _show(line: str) -> None:
    # Pelican hides INFO by default, and prints its own last line through this console.
    if logger.isEnabledFor(logging.WARNING):
        console = pelican.log.console
        line = line.encode(console.encoding, "backslashreplace").decode(console.encoding)
        console.print(line, markup=False, highlight=False, emoji=False, soft_wrap=True)

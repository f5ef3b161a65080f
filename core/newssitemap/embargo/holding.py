"""Which stories are held. An adapter asks before its generator or any plugin reads a source."""

import math
from collections.abc import Collection, Container, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from newssitemap.clock import read_clock, real_clock
from newssitemap.embargo import files
from newssitemap.errors import Fault
from newssitemap.frontmatter.opt_outs import says_draft
from newssitemap.records import Article, Site
from newssitemap.settings.reading import read_settings
from newssitemap.sites import SourceRules, source_rules
from newssitemap.stories.reading import read_source

Ruling = Literal["hold", "publish"]

_WESTMOST_ZONE = "Etc/GMT+12"


class Embargo:
    """Made from a site before it is built, and so with no articles.

    It raises nothing for a wrong setting, which `build` reports, and it then errs towards holding.
    """

    def __init__(self, site: Site) -> None:
        self._rules = rules_of(site)
        settings, faults = read_settings(site.options, site.option_prefix)
        is_mistyped = any(each.source == self._rules.names.ours("embargo") for each in faults)
        self._setting = settings.enabled and (is_mistyped or settings.embargo)
        self.kept_out = site
        """What `keep_out` has gathered: its `articles` and `held_files` are to stay out."""

    def is_on(self, *, generator_holds: bool) -> bool:
        """`generator_holds` says whether the generator is itself set to hold coming stories."""
        return generator_holds if self._setting is None else self._setting

    def ruling(self, article: Article, *, generator_holds: bool) -> Ruling | None:
        """None where the embargo has no say, so that the generator does as it would."""
        return self._rule_on(article, generator_holds)[0]

    def held_stories(
        self, articles: Iterable[Article], *, generator_holds: Container[str]
    ) -> dict[str, Article]:
        """Those that `ruling` holds and their undated translations, by source, ready for `Site`.

        `generator_holds` has the sources that the generator is itself set to hold until their date.
        """
        held, dated, undated = {}, [], []
        for article in articles:
            ruling, has_date = self._rule_on(article, article.source in generator_holds)
            if ruling == "hold":
                held[article.source] = article
                dated += [article] if has_date else []
            elif ruling and not has_date:
                undated.append(article)
        stories = {each.translation_key() for each in dated} - {None}
        for article in undated:
            if article.translation_key() in stories:
                held[article.source] = replace(article, host_status=None)
        return {source: replace(each, page=None, embargoed=True) for source, each in held.items()}

    def _rule_on(self, article: Article, generator_holds: bool) -> tuple[Ruling | None, bool]:
        """The ruling, and whether the source shows a date."""
        rules, now = self._rules, self._rules.window.now
        if not self.is_on(generator_holds=generator_holds):
            return None, False
        if rules.filters.excluding_path(article.source):
            return None, False
        try:
            reading = read_source(replace(article, embargoed=True), rules, at_any_age=False)
            date = reading.date
            generators = reading.generators_instant(rules) if generator_holds else -math.inf
            has_no_page = article.host_status == "draft" and article.page is None
            is_pulled = self._setting and (has_no_page or says_draft(reading.front))
        except Exception:  # a bug of ours, which the build then reports, must not leak a story
            return "hold", True
        is_ahead = max(date.latest, generators) > now
        has_date = date.latest > -math.inf or date.year is not None
        return "hold" if is_ahead or is_pulled else "publish", has_date

    def held_files(
        self,
        held: Mapping[str, str],
        published: Iterable[tuple[str, str]],
        static: Mapping[str, Path],
    ) -> set[str]:
        """Of the `static` files, those that belong to a held story and nothing published names.

        `held` and `published` have the text of each source, template or setting, by its path.
        All paths are inside the content folder; what lies elsewhere has an empty one.
        """
        texts: dict[str, str] = {}
        for path, text in published:
            texts[path] = f"{texts[path]}\n{text}" if path in texts else text
        return files.only_named_by(held, texts, static, self._rules.given)

    def keep_out(
        self, held: Collection[Article], published: Mapping[str, str], static: Mapping[str, Path]
    ) -> None:
        """Work out the files of these `held_stories`, and remember both for `added_to`."""
        texts = {each.source: f"{each.source_text()}\n{each.meta}" for each in held}
        paths = self.held_files(texts, published.items(), static)
        self.kept_out = replace(
            self.kept_out, articles=[*held], held_files=paths, published_texts=published
        )

    def added_to(self, built: Site, published_files: Collection[Path]) -> Site:
        """The built site with what was kept from it, ready for `build`."""
        kept = self.kept_out

        def address(path: str) -> str | None:
            if path in kept.held_files:
                return files.address_of(path, kept)
            return built.static_url(path) if built.static_url else None

        return replace(
            built,
            articles=[*built.articles, *kept.articles],
            static_url=address,
            held_files=kept.held_files,
            published_texts=kept.published_texts,
            published_files=published_files,
        )


def rules_of(site: Site) -> SourceRules:
    """The real clock stands in for a wrong one, and the last zone on earth for a wrong zone."""
    settings, now = read_settings(site.options, site.option_prefix)[0], real_clock().now
    with suppress(Fault):
        now = read_clock(None).now
    try:
        return source_rules(site, settings, now)
    except Fault:
        return source_rules(replace(site, timezone=_WESTMOST_ZONE), settings, now)

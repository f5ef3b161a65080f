"""The settings that keep sources out by their path or their tags."""

from newssitemap.frontmatter import values
from newssitemap.frontmatter.lookup import FrontMatter
from newssitemap.settings.model import OneOrMore, Settings, as_list, patterns


class Filters:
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
        return "exclude" if self._exclude and self._exclude.match_file(source) else None

    def excluding_setting(self, source: str, front: FrontMatter) -> str | None:
        if setting := self.excluding_path(source):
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
    terms = values.lines(setting) + (values.items(setting) if isinstance(setting, str) else [])
    return {term.casefold() for term in terms}

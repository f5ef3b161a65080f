"""Under which name, and in which language, a site publishes an article."""

import re

from newssitemap.findings import Fault, Finding, Note, quoted
from newssitemap.reading.front_matter import Found, FrontMatter
from newssitemap.reading.values import Oversized, one_text
from newssitemap.records import Site
from newssitemap.rules.languages import Language, read_language, tag_key
from newssitemap.rules.text import plain_text
from newssitemap.settings import Settings, setting_name

# The code, the language that it stands for, and the one that was probably meant.
_DOUBTFUL = {
    "kr": ("Kanuri", "ko for Korean"),
    "tw": ("Twi", "zh-TW for Chinese"),
    "se": ("Northern Sami", "sv for Swedish"),
    "br": ("Breton", "pt-BR for Portuguese"),
}
# Real codes too, but a `language` key with one of these is about source code.
_PROGRAMMING = re.compile(
    "ada|asm|awk|bat|cpp|css|csv|elm|lua|nim|nix|sas|sed|sh|tcl|tex|tsx?|txt|[xy]ml"
)
_CODE_FIX = "Use an ISO 639 code such as en or pt-BR, or map this one to it in {}."


class Masthead:
    def __init__(self, site: Site, settings: Settings) -> None:
        self._map = {tag_key(own): code for own, code in settings.language_map.items()}
        self._map_name = setting_name(site, "language_map")
        self._site_language = settings.language or site.language
        if not (language := self._read(self._site_language)):
            name = setting_name(site, "language", hosts_own=not settings.language)
            message = f"{quoted(self._site_language)} is not a language code"
            raise Fault("bad-setting", message, _CODE_FIX.format(self._map_name), name)

        given = settings.publication_name
        self.site_name = plain_text(site.name)
        self._name = plain_text(given) if isinstance(given, str) else self.site_name
        self._names: dict[str, str] = {}
        for code, name in given.items() if isinstance(given, dict) else ():
            known = self._read(code)
            self._names[known.tag.lower() if known else tag_key(code)] = plain_text(name)
        if not self.name(language):
            name = setting_name(site, "publication_name", hosts_own=True)
            raise Fault("bad-setting", "the site has no name", "Give it one.", name)

    def name(self, language: Language) -> str:
        """The name in full, perhaps with a trailing bracket that Google does not want."""
        names = self._names
        tag = language.tag.lower()
        if tag in names or not names:
            return names.get(tag, self._name)
        alike = (key for key in names if (own := read_language(key)) and own.code == language.code)
        key = min(alike, key=len, default=tag.partition("-")[0])
        return names.get(key, self._name)

    def language(self, front: FrontMatter, hosts: str | None, note: Note) -> Language:
        given = ((found.key, _text(found)) for found in front.all("language"))
        named = (text for key, text in given if key != "language" or self._is_code(text))
        text = next(named, None) or hosts or self._site_language
        if not (language := self._read(text)):
            message = f"language {quoted(text)} is not a known code, so it is not listed"
            raise Fault("bad-language", message, _CODE_FIX.format(self._map_name))
        code = tag_key(text).partition("-")[0]
        if code in _DOUBTFUL and not self._map.keys() & {code, tag_key(text)}:
            real, likely = _DOUBTFUL[code]
            fix = f"Write {likely}, or map {code} to itself in {self._map_name}."
            note(Finding("doubtful-language", f"language {quoted(text)} means {real}", fix))
        return language

    def _read(self, text: str) -> Language | None:
        return read_language(self._map.get(tag_key(text), text))

    def _is_code(self, text: str) -> bool:
        key = tag_key(text)
        return key in self._map or (not _PROGRAMMING.fullmatch(key) and bool(read_language(text)))


def _text(found: Found) -> str:
    try:
        value = found.value()
    except Oversized:
        return "…"
    return "no" if value is False else one_text(value)  # YAML reads Norwegian as False

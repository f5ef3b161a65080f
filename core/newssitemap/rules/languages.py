"""Language tags, as Google News and hreflang want them."""

import re
from functools import lru_cache

import msgspec

MAX_TAG_LENGTH = 35  # RFC 5646, 4.4.1

# Importing langcodes costs more than the rest of a build's work. These codes come back from it
# unchanged, as a test shows, so most sites never load it.
COMMON_CODES = re.findall(
    "[a-z]+",
    "ar bg bn ca cs da de el en es et eu fa fi fr gl he hi hr hu id is it ja ko lt lv ms nb nl no "
    "pl pt ro ru sk sl sr sv sw ta th tr uk ur vi",
)
_NOT_A_LANGUAGE = re.compile(r"mis|mul|zxx|q[a-t][a-z]|x-.*|.*\d.*")
# hreflang takes ISO 639-1, where langcodes prefers three letters.
_TWO_LETTERS = {"fil": "tl", "arb": "ar", "pes": "fa", "swh": "sw", "zsm": "ms"}


class Language(msgspec.Struct, frozen=True):
    code: str
    """For <news:language>: `pt`, `zh-tw`."""
    tag: str
    """For hreflang, with the script or region: `pt-BR`, `zh-Hant`."""


@lru_cache(maxsize=256)
def tag_key(text: str) -> str:
    """A tag in one spelling, without a POSIX locale's `.UTF-8` or `@latin`."""
    return re.split("[.@]", text)[0].strip().replace("_", "-").lower()


@lru_cache(maxsize=256)
def read_language(text: str) -> Language | None:
    key = tag_key(text)
    if key in COMMON_CODES:
        return Language(key, key)
    if len(key) > MAX_TAG_LENGTH or not key.isascii():
        return None
    import langcodes

    try:
        found = langcodes.Language.get(key)
    except ValueError:
        return None
    code = "zh" if found.language == "cmn" else found.language
    if not code or found.extensions or _NOT_A_LANGUAGE.fullmatch(code) or not found.is_valid():
        return None
    # Google reads countries, but not regions such as 419, Latin America.
    country = found.territory if (found.territory or "").isalpha() else None
    tag = "-".join(filter(None, [_TWO_LETTERS.get(code, code), found.script, country]))
    if code == "zh":
        code = "zh-tw" if langcodes.Language.get(tag).maximize().script == "Hant" else "zh-cn"
    return Language(code, tag)


def is_hreflang(text: str) -> bool:
    """Whether Google reads this as it stands. It takes an old two-letter code too."""
    if text.lower() == "x-default":
        return True
    language = read_language(text) if re.fullmatch("[A-Za-z-]+", text) else None
    if not language:
        return False
    (typed, *typed_rest), (right, *rest) = (tag.lower().split("-") for tag in (text, language.tag))
    return len(typed) == len(right) and typed_rest == rest


def is_news_code(text: str) -> bool:
    """Whether <news:language> may hold this as it stands."""
    language = read_language(text)
    if language and language.code.startswith("zh-"):
        return text == language.code
    return bool(language and re.fullmatch("[a-z]{2,3}", text))

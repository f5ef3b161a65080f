"""Users' text and our counts, as they appear in a message."""

import re

MAX_QUOTED_LENGTH = 120


def quoted(text: str) -> str:
    """A user's value as a message shows it."""
    more = "…" if len(text) > MAX_QUOTED_LENGTH else ""
    return f'"{printable(text[:MAX_QUOTED_LENGTH])}{more}"'


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def printable(text: str) -> str:
    """One line, without controls or direction overrides that could steer a terminal."""
    if text.isprintable():
        return text
    unprintable = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
    return re.sub(unprintable, lambda found: f"\\u{ord(found[0]):04x}", text)


def without_ci_commands(text: str) -> str:
    """Runners act on `##[` and `##vso[` anywhere in a line. The escape is JSON's too."""
    return re.sub(r"(?i)(##(?:vso)?)\[", r"\1\\u005b", text) if "##" in text else text


def wrappable_line(text: str) -> str:
    """As `log_line`, for a logger that may begin a new line at any character."""
    return re.sub(":(?=:)", r"\\u003a", log_line(text))


def log_line(text: str) -> str:
    """A printable line that a CI runner will not take for one of its commands."""
    text = without_ci_commands(printable(text))
    return text.replace(":", "\\u003a", 1) if text.lstrip().startswith("::") else text

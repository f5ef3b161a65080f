"""Results for a terminal, a program or GitHub. Whatever users wrote stays text in each."""

import io
import json
import sys
from collections.abc import Iterable
from typing import NoReturn

import msgspec
from rich.console import Console
from rich.progress import track
from rich.text import Text

from newssitemap.findings import Finding, abridged
from newssitemap.phrasing import log_line, printable

FAULTS_FOUND = 1
COULD_NOT_RUN = 2
JSON_VERSION = 1

COLOURS = {
    "error": "red",
    "invalid": "red",
    "warning": "yellow",
    "notice": "cyan",
    "future": "cyan",
    "listed": "green",
}


def prepare() -> None:
    """A headline in any script must not stop the command on a console that can't show it."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def say(*pieces: str | tuple[str, str], error: bool = False) -> None:
    """One line. A piece may come with its style."""
    stream = sys.stderr if error else sys.stdout
    styled = ((piece, "") if isinstance(piece, str) else piece for piece in pieces)
    line = Text.assemble(*((printable(text), style) for text, style in styled))
    if stream.isatty():
        Console(file=stream, soft_wrap=True).print(line)
    else:
        print(log_line(line.plain), file=stream)


def as_json(**fields: object) -> None:
    text = json.dumps(msgspec.to_builtins({"version": JSON_VERSION, **fields}), indent=2)
    print(text.replace("##[", "##\\u005b"))  # CI logs act on that anywhere in a line


def with_progress_bar(results: Iterable[list[Finding]], total: int) -> Iterable[list[Finding]]:
    if not sys.stderr.isatty():
        return results
    return track(results, "Reading pages", total, console=Console(stderr=True), transient=True)


def show_findings(findings: Iterable[Finding], indent: str = "") -> None:
    for finding in abridged(findings):
        level = "ignored" if finding.level == "ignore" else str(finding.level)
        text = finding.text if indent else str(finding)
        say(indent, (f"{level}: ", COLOURS.get(level, "dim")), text)


def give_up(cause: object, consequence: str = "") -> NoReturn:
    complain(cause, consequence)
    raise SystemExit(COULD_NOT_RUN)


def complain(cause: object, consequence: str = "") -> None:
    if isinstance(cause, OSError) and cause.strerror:
        cause = f"{cause.filename}: {cause.strerror}" if cause.filename else cause.strerror
    say(("error: ", "red"), f"{cause}. {consequence}".rstrip(), error=True)

"""Results for a terminal, a program or GitHub. Whatever users wrote stays text in each."""

import io
import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn, TypeVar

import click
import msgspec

from newssitemap.findings import Finding, abridged
from newssitemap.phrasing import log_line, without_ci_commands

FAULTS_FOUND = 1
COULD_NOT_RUN = 2
INTERRUPTED = 130  # as shells report Ctrl-C
JSON_VERSION = 1

COLOURS = {
    "error": "red",
    "invalid": "red",
    "warning": "yellow",
    "notice": "cyan",
    "future": "cyan",
    "listed": "green",
}

Item = TypeVar("Item")


def prepare() -> None:
    """A headline in any script must not stop the command on a console that can't show it."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


@contextmanager
def guarding_output() -> Iterator[None]:
    """Output that can't be written is "could not run", and never "faults found"."""
    try:
        try:
            yield
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except OSError as error:
        with suppress(OSError, ValueError):
            if not isinstance(error, BrokenPipeError):  # the reader has all that it wanted
                complain(error)
            # Else Python would fail to flush it once more as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise SystemExit(COULD_NOT_RUN) from None


def say(*pieces: str | tuple[str, str], error: bool = False) -> None:
    """One line. A piece may come with its style: a colour, `bold` or `dim`."""
    stream = sys.stderr if error else sys.stdout
    styled = [(piece, "") if isinstance(piece, str) else piece for piece in pieces]
    if stream and stream.isatty() and not os.environ.get("NO_COLOR"):
        print(*(_styled(log_line(text), style) for text, style in styled), sep="", file=stream)
    else:
        print(log_line("".join(text for text, _ in styled)), file=stream)


def _styled(text: str, style: str) -> str:
    if style in ("bold", "dim"):
        return click.style(text, bold=style == "bold" or None, dim=style == "dim" or None)
    return click.style(text, style) if style else text


def as_json(**fields: object) -> None:
    text = json.dumps(msgspec.to_builtins({"version": JSON_VERSION, **fields}), indent=2)
    print(without_ci_commands(text))


def show_findings(findings: Iterable[Finding], indent: str = "") -> None:
    for finding in abridged(findings):
        level = "ignored" if finding.level == "ignore" else str(finding.level)
        text = finding.text if indent else str(finding)
        say(indent, (f"{level}: ", COLOURS.get(level, "dim")), text)


def give_up(cause: object, consequence: str = "") -> NoReturn:
    complain(cause, consequence)
    raise SystemExit(COULD_NOT_RUN)


def complain(cause: object, consequence: str = "") -> None:
    say(("error: ", "red"), f"{cause_of(cause)}. {consequence}".rstrip(), error=True)


def cause_of(cause: object) -> str:
    if isinstance(cause, OSError) and cause.strerror:
        return f"{cause.filename}: {cause.strerror}" if cause.filename else cause.strerror
    return str(cause)


def with_progress_bar(items: Iterable[Item], total: int) -> Iterator[Item]:
    """It shows on a terminal only."""
    if not (total and sys.stderr.isatty()):
        yield from items
        return
    with click.progressbar(items, total, "Reading pages", file=sys.stderr) as bar:
        yield from bar

"""Results for a terminal, a program or GitHub. Whatever users wrote stays text in each."""

import io
import json
import sys
from collections.abc import Iterable, Sequence

import msgspec
from rich.console import Console
from rich.progress import track
from rich.text import Text

from newssitemap.command.explaining import Explained, general_findings
from newssitemap.command.refreshing import Refreshed
from newssitemap.findings import Finding, abridged, counted, log_line, printable
from newssitemap.report import Report, count_statuses, tally
from newssitemap.rules.time import w3c

JSON_VERSION = 1

_COLOURS = {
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
        say(indent, (f"{level}: ", _COLOURS.get(level, "dim")), text)


def show_check(findings: Sequence[Finding]) -> None:
    errors = sum(finding.level == "error" for finding in findings)
    if findings:
        say(f"{counted(errors, 'error')}, {counted(len(findings) - errors, 'warning')}.")
    else:
        say(("No faults found.", "green"))


def annotate(findings: Iterable[Finding]) -> None:
    """GitHub's workflow commands, with the escapes that its runner undoes."""

    def escaped(text: str, characters: str) -> str:
        return log_line(text).translate({ord(each): f"%{ord(each):02X}" for each in characters})

    for finding in findings:
        line = f",line={finding.line}" if finding.line else ""
        place = f"file={escaped(finding.source, '%:,')}{line},title={finding.code}"
        print(f"::{finding.level} {place}::{escaped(finding.text, '%')}")


def show_reports(reports: Sequence[Report], *, with_counts: bool) -> None:
    for each in reports:
        clock = " by a preview clock" if each.preview else ""
        state = "built" if each.written else "not written by the build"
        say("Sitemap ", (each.sitemap, "bold"), f", {state} at {w3c(each.now)}{clock}")
        if with_counts and each.rows:
            say("Sources: ", tally(row.status for row in each.rows))
        show_findings(each.findings)


def show_explained(articles: Iterable[Explained]) -> None:
    for row, reason, _ in articles:
        say()
        say((row.source, "bold"), ": ", (row.status, _COLOURS.get(row.status, "yellow")))
        say("  ", reason)
        for label, value in (("title", row.title), ("date", row.date), ("url", row.url)):
            if value:
                say((f"  {label}: ", "dim"), value)
        show_findings(row.findings, indent="  ")


def show_refreshed(result: Refreshed) -> None:
    dropped = counted(len(result.dropped), "expired article")
    changed = counted(len(result.changed), "file")
    done = f"Dropped {dropped} from {changed}" if result.dropped else "Nothing has expired"
    say(f"{done}; {result.kept:,} left.")
    if result.unreadable_dates:
        kept = counted(len(result.unreadable_dates), "article")
        say(f"Kept {kept} whose date can't be read. newssitemap check shows which.")


def refreshed_as_json(result: Refreshed) -> None:
    as_json(**msgspec.structs.asdict(result))


def explained_as_json(
    reports: Sequence[Report], matches: Sequence[Explained], shown: Sequence[Explained]
) -> None:
    as_json(
        counts=count_statuses(each.row.status for each in matches),
        findings=general_findings(reports),
        articles=[
            {
                "source": row.source,
                "status": row.status,
                "reason": reason,
                "url": row.url,
                "date": row.date,
                "title": row.title,
                "sitemap": made.sitemap,
                "findings": row.findings,
            }
            for row, reason, made in shown
        ],
    )

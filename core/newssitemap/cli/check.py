"""`newssitemap check`."""

from collections.abc import Iterable, Sequence
from typing import Any

import click

from newssitemap.checks.target import Check
from newssitemap.cli import options
from newssitemap.cli.output import (
    COULD_NOT_RUN,
    FAULTS_FOUND,
    as_json,
    complain,
    say,
    show_findings,
    with_progress_bar,
)
from newssitemap.clock import Clock
from newssitemap.findings import Finding
from newssitemap.phrasing import counted, log_line
from newssitemap.rules.dates import Window
from newssitemap.rules.format import DEFAULT_DIALECT, DIALECTS


@click.command(cls=options.Command)
@click.argument("targets", metavar="TARGET...", nargs=-1, required=True)
@options.now
@click.option(
    "--dialect", type=click.Choice(list(DIALECTS)), default=DEFAULT_DIALECT, help="The format."
)
@click.option("--pages", is_flag=True, help="Also read each page, and robots.txt.")
@click.option("--markup", is_flag=True, help="As --pages, and hold each page against its entry.")
@click.option(
    "--against", metavar="LIVE", help="The deployed sitemap, whose stories must not move."
)
@click.option(
    "--allow",
    "allowed",
    metavar="URL",
    multiple=True,
    help="With --against: the address or path of a story that is changed on purpose.",
)
@click.option("--strict", is_flag=True, help="Exit 1 on warnings too.")
@options.filename
@options.max_age_hours
@click.option(
    "--site-url",
    metavar="URL",
    callback=options.as_site_url,
    help="The address of the folder; by default the one under which its pages are found.",
)
@options.format("github")
def check(
    targets: tuple[str, ...],
    clock: Clock,
    max_age_hours: float,
    against: str | None,
    strict: bool,
    form: str,
    **how: Any,
) -> None:
    """Check any generator's news sitemap before Google does.

    A TARGET is a file, a .gz, a built site's folder or an http(s) URL. An index is followed.

    \b
    Examples:
      newssitemap check output --pages --strict
      newssitemap check output --against https://news.example/
      newssitemap check https://news.example/news-sitemap.xml
    """
    run = Check(window=Window(clock.now, max_age_hours), progress=with_progress_bar, **how)
    findings: list[Finding] = []
    unread = 0
    for target in targets:
        try:
            findings += run.findings_of(target)
        except OSError as error:
            complain(error)
            unread += 1
    has_results = unread < len(targets)
    if against and not unread:
        try:
            findings += run.compare(targets, against)
        except OSError as error:
            complain(error, "Nothing was compared with it.")
            unread += 1
    if form == "json":
        if has_results:
            as_json(
                findings=findings,
                read=run.tally,
                remarks=run.remarks,
                unread_pages=run.unread_pages,
            )
    else:
        (_annotate if form == "github" else show_findings)(findings)
        if findings or not unread:
            _show_totals(findings, run)
    if unread:
        raise SystemExit(COULD_NOT_RUN)
    if any(strict or finding.level == "error" for finding in findings):
        raise SystemExit(FAULTS_FOUND)


def _show_totals(findings: Sequence[Finding], run: Check) -> None:
    for remark in run.remarks:
        say(remark)
    tally, errors = run.tally, sum(finding.level == "error" for finding in findings)
    read = (
        f"Read {counted(tally.files, 'file')} with {counted(tally.urls, 'URL')} "
        f"and {counted(tally.articles, 'news article')}. "
    )
    faults = f"{counted(errors, 'error')}, {counted(len(findings) - errors, 'warning')}."
    if run.unread_pages:
        unread = (
            f" {counted(run.unread_pages, 'live page')} could not be read, and may hide a fault."
        )
        say(read, faults, (unread, "yellow"))
    elif findings:
        say(read, faults)
    elif tally.articles:
        say(read, ("No faults found.", "green"))
    else:
        say(read, ("It is a quiet day, or this is not a news sitemap.", "yellow"))


def _annotate(findings: Iterable[Finding]) -> None:
    """GitHub's workflow commands, with the escapes that its runner undoes."""

    def escaped(text: str, characters: str) -> str:
        return log_line(text).translate({ord(each): f"%{ord(each):02X}" for each in characters})

    for finding in findings:
        line = f",line={finding.line}" if finding.line else ""
        place = f"file={escaped(finding.source, '%:,')}{line},title={finding.code}"
        print(f"::{finding.level} {place}::{escaped(finding.text, '%')}")

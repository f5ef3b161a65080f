"""The commands, their options and their exit statuses."""

from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NoReturn

import click

from newssitemap import report
from newssitemap.command import explaining, output, refreshing
from newssitemap.command.checking import check_target
from newssitemap.findings import Fault, Finding, quoted
from newssitemap.options import read_settings
from newssitemap.rules import urls
from newssitemap.rules.format import DEFAULT_DIALECT, DEFAULT_FILENAME, DIALECTS, MAX_AGE_HOURS
from newssitemap.rules.time import CLOCK_VARIABLE, Window, preview_clock, read_instant

FAULTS_FOUND = 1
COULD_NOT_RUN = 2


def _give_up(cause: object, consequence: str = "") -> NoReturn:
    _complain(cause, consequence)
    raise SystemExit(COULD_NOT_RUN)


def _complain(cause: object, consequence: str = "") -> None:
    if isinstance(cause, OSError) and cause.strerror:
        cause = f"{cause.filename}: {cause.strerror}" if cause.filename else cause.strerror
    output.say(("error: ", "red"), f"{cause}. {consequence}".rstrip(), error=True)


def _instant(
    _context: click.Context, _option: click.Parameter, text: str | None
) -> datetime | None:
    try:
        return read_instant(text) if text is not None else preview_clock()
    except ValueError:
        raise click.BadParameter("write it like 2026-03-10T12:00:00Z") from None
    except Fault as fault:
        _give_up(f"{CLOCK_VARIABLE}: {fault.finding.message}", fault.finding.fix)


def _setting(_context: click.Context, option: click.Parameter, value: object) -> object:
    """An option that has a setting's name follows that setting's rules."""
    name = str(option.name)
    settings, faults = read_settings({name: value}, "")
    if faults:
        raise click.BadParameter(faults[0].text)
    return getattr(settings, name)


def _sitemap_name(context: click.Context, option: click.Parameter, name: str) -> str:
    """As the setting, but another generator's sitemap may be packed."""
    plain = name.removesuffix(".gz")
    return f"{_setting(context, option, plain)}{name[len(plain) :]}"


def _site_url(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    url = text and urls.folder_url(text)
    if text is not None and not url:
        raise click.BadParameter("write it like https://news.example/")
    return url


def _format(*choices: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    kinds = click.Choice(["text", "json", *choices])
    return click.option("--format", "form", type=kinds, default="text", help="Kind of output.")


_now = click.option(
    "--now",
    metavar="T",
    callback=_instant,
    help=f"An ISO 8601 instant to take for the present; by default {CLOCK_VARIABLE}, or the clock.",
)
_filename = click.option(
    "--filename",
    metavar="NAME",
    default=DEFAULT_FILENAME,
    callback=_sitemap_name,
    help="The sitemap's path inside a folder.",
)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="newssitemap")
def main() -> None:
    """Explain, check and refresh Google News sitemaps.

    Exit status: 0 fine, 1 faults found, 2 could not run.

    \b
    Examples:
      newssitemap explain merger
      newssitemap check output --pages
      newssitemap refresh /var/www/news
    """
    output.prepare()


@main.command()
@click.argument("text", default="")
@click.option(
    "--report-dir",
    metavar="DIR",
    type=Path,
    default=report.DEFAULT_FOLDER,
    help="Where the build left its report.",
)
@click.option("--html", metavar="FILE", type=Path, help="Also write a page for an editor.")
@_now
@_format()
def explain(
    text: str, report_dir: Path, html: Path | None, now: datetime | None, form: str
) -> None:
    """Say why an article is, or is not, listed.

    Shows each source of the last build whose path or URL contains TEXT. Without TEXT, shows the
    counts, and the listed, future and invalid articles.

    \b
    Examples:
      newssitemap explain merger
      newssitemap explain --html report.html
    """
    try:
        reports = explaining.load_reports(report_dir)
        instant = (now or datetime.now(UTC)).timestamp()
        matches = explaining.explain(reports, text, instant, real=not now)
        if html:
            from newssitemap.command.html import write_page  # Jinja is slow to import

            write_page(html, reports, matches)
    except OSError as error:
        _give_up(error)
    shown = [each for each in matches if text or each.row.status in explaining.NOTEWORTHY]
    if form == "json":
        output.explained_as_json(reports, matches, shown)
        return
    output.show_reports(reports, with_counts=not text)
    if html:
        output.say(f"Wrote {html}")
    else:
        output.show_explained(shown)
    if text and not shown:
        output.say(f"No source's path or URL contains {quoted(text)}.")
        output.say("The report has what the last build saw, less Pelican's pages and blog indexes.")


@main.command()
@click.argument("targets", metavar="TARGET...", nargs=-1, required=True)
@_now
@click.option(
    "--dialect", type=click.Choice(list(DIALECTS)), default=DEFAULT_DIALECT, help="The format."
)
@click.option("--pages", is_flag=True, help="Also read each page, and robots.txt.")
@click.option("--strict", is_flag=True, help="Exit 1 on warnings too.")
@_filename
@click.option(
    "--site-url",
    metavar="URL",
    callback=_site_url,
    help="The address of the folder; by default the host's root.",
)
@_format("github")
def check(
    targets: tuple[str, ...], now: datetime | None, strict: bool, form: str, **options: Any
) -> None:
    """Check any generator's news sitemap before Google does.

    A TARGET is a file, a .gz, a built site's folder or an http(s) URL. An index is followed.

    \b
    Examples:
      newssitemap check output --pages --strict
      newssitemap check https://news.example/news-sitemap.xml
    """
    now = now or datetime.now(UTC)
    findings: list[Finding] = []
    unread = 0
    for target in targets:
        try:
            findings += check_target(target, now, progress=output.with_progress_bar, **options)
        except OSError as error:
            _complain(error)
            unread += 1
    if form == "json":
        if unread < len(targets):
            output.as_json(findings=findings)
    else:
        (output.annotate if form == "github" else output.show_findings)(findings)
        if findings or not unread:
            output.show_check(findings)
    if unread:
        raise SystemExit(COULD_NOT_RUN)
    if any(strict or finding.level == "error" for finding in findings):
        raise SystemExit(FAULTS_FOUND)


@main.command()
@click.argument("folder", type=Path)
@_now
@click.option(
    "--max-age-hours",
    metavar="N",
    type=float,
    default=MAX_AGE_HOURS,
    callback=_setting,
    help="The age at which an article goes.",
)
@_filename
@_format()
def refresh(
    folder: Path, now: datetime | None, max_age_hours: float, filename: str, form: str
) -> None:
    """Drop expired articles from a built or deployed FOLDER.

    It adds nothing: an article that has fallen due needs a rebuild.

    \b
    Example, from cron:
      15 * * * * newssitemap refresh /var/www/news
    """
    window = Window((now or datetime.now(UTC)).timestamp(), max_age_hours)
    try:
        result = refreshing.refresh(folder, filename, window)
    except OSError as error:
        _give_up(error, "Nothing was changed.")
    if form == "json":
        output.refreshed_as_json(result)
    else:
        output.show_refreshed(result)

"""`newssitemap explain`."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from newssitemap.cli import options
from newssitemap.cli.output import COLOURS, as_json, give_up, say, show_findings
from newssitemap.clock import Clock
from newssitemap.phrasing import quoted
from newssitemap.report.explain import NOTEWORTHY, Explained, explain_matches, general_findings
from newssitemap.report.html import write_page
from newssitemap.report.model import Report, count_statuses, tally
from newssitemap.report.store import is_overtaken, load_reports
from newssitemap.report.times import in_words

_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")  # which could steer a terminal


@click.command()
@click.argument("text", default="")
@options.report_dir
@click.option("--html", metavar="FILE", type=Path, help="Also write a page for an editor.")
@options.now
@options.format()
def explain(text: str, report_dir: Path, html: Path | None, clock: Clock, form: str) -> None:
    """Say why an article is, or is not, listed.

    Shows each source of the last build whose path or URL contains TEXT, or whose headline has all
    its words. Without TEXT, shows the counts, and the listed, future and invalid articles.

    \b
    Examples:
      newssitemap explain merger
      newssitemap explain --html report.html
    """
    try:
        reports = load_reports(report_dir)
        matches = explain_matches(reports, text)
        if html:
            write_page(html, reports, matches, text, clock)
    except OSError as error:
        give_up(error)
    shown = [each for each in matches if text or each.row.status in NOTEWORTHY]
    if form == "json":
        _explained_as_json(reports, matches, shown, clock)
        return
    _show_reports(reports, with_counts=not text)
    if html:
        say(f"Wrote {html}")
    else:
        _show_explained(shown, clock)
    if text and not shown:
        say(f"No source's path, URL or headline matches {quoted(text)}.")
        say("The report has what the last build saw, less Pelican's pages and blog indexes.")


def _show_reports(reports: Sequence[Report], *, with_counts: bool) -> None:
    for each in reports:
        clock = " by a preview clock" if each.preview else ""
        state = "built" if each.written else "not written by the build"
        say(
            "Sitemap ",
            (each.sitemap, "bold"),
            f", {state} at {in_words(each.now, each.timezone)}{clock}",
        )
        if is_overtaken(each):
            say("The sitemap has changed since, by a refresh or a build that left no report.")
        if with_counts and each.rows:
            say("Sources: ", tally(row.status for row in each.rows))
        show_findings(each.findings)


def _show_explained(articles: Iterable[Explained], clock: Clock) -> None:
    for each in articles:
        row = each.row
        headline = _DIRECTION_MARKS.sub("", row.headline)
        say()
        say((row.source, "bold"), ": ", (row.status, COLOURS.get(row.status, "yellow")))
        say("  ", each.reason(clock))
        for label, value in (("title", headline), ("date", row.date), ("url", row.url)):
            if value:
                say((f"  {label}: ", "dim"), value)
        show_findings(row.findings, indent="  ")


def _explained_as_json(
    reports: Sequence[Report],
    matches: Sequence[Explained],
    shown: Sequence[Explained],
    clock: Clock,
) -> None:
    as_json(
        counts=count_statuses(each.row.status for each in matches),
        findings=general_findings(reports),
        articles=[_json_article(each, clock) for each in shown],
    )


def _json_article(article: Explained, clock: Clock) -> dict[str, object]:
    row = article.row
    return {
        "source": row.source,
        "status": row.status,
        "reason": article.reason(clock),
        "url": row.url,
        "date": row.date,
        "title": row.headline or None,
        "sitemap": article.report.sitemap,
        "findings": row.findings,
    }

"""`newssitemap explain`."""

import math
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from newssitemap.cli import options
from newssitemap.cli.output import (
    COLOURS,
    FAULTS_FOUND,
    as_json,
    complain,
    give_up,
    say,
    show_findings,
)
from newssitemap.clock import Clock
from newssitemap.phrasing import counted, quoted
from newssitemap.report.answer import Answer, load_answer
from newssitemap.report.explain import (
    NOTEWORTHY,
    Explained,
    doubt_in_words,
    general_findings,
    in_words,
    present,
    rebuild_time,
    stop_in_words,
)
from newssitemap.report.html import write_page
from newssitemap.report.store import Report, is_overtaken
from newssitemap.rules.dates import w3c
from newssitemap.stories.decision import count_statuses, tally

_MOST_SHOWN_OF_A_STATUS = 50
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")  # which could steer a terminal


@click.command(cls=options.Command)
@click.argument("words", metavar="[TEXT]...", nargs=-1)
@options.report_dir
@click.option("--html", metavar="FILE", type=Path, help="Also write a page for an editor.")
@click.option("--strict", is_flag=True, help="Exit 1 if the last build left a fault to mend.")
@options.now
@options.format()
def explain(
    words: tuple[str, ...],
    report_dir: Path,
    html: Path | None,
    strict: bool,
    clock: Clock,
    form: str,
) -> None:
    """Say why an article is, or is not, listed.

    Shows each source of the last build whose path or URL contains TEXT, or whose path and titles
    have all its words. Without TEXT, shows the counts, and the listed, future and invalid ones.

    \b
    Examples:
      newssitemap explain ferry merger
      newssitemap explain --html report.html
    """
    text = " ".join(words).strip()
    if html and html.is_dir():
        give_up(f"{html} is a folder", "Give --html a file's name, such as report.html.")
    if html and not html.parent.is_dir():
        give_up(f"there is no folder {html.parent} to write {html.name} into")
    try:
        answer, saved = load_answer(report_dir)
        if not (saved or answer.stop):
            advice = "Run a build first, from this folder, or name its folder with --report-dir."
            give_up(f"there is no report in {report_dir}", advice)
        matches = answer.matches(text) if text else answer.sources
        if html:
            _refuse_a_published_place(html, saved)
            write_page(html, answer, matches if text else answer.all_files(), text, clock)
    except OSError as error:
        give_up(error)
    shown = [each for each in matches if text or answer.stop or each.status in NOTEWORTHY]
    if form == "json":
        _explained_as_json(answer, matches, shown, clock)
    else:
        _show_reports(answer, with_counts=not text)
        if html:
            say(f"Wrote {html}")
        elif text or answer.stop:
            _show_explained(shown, clock)
        else:
            _show_overview(answer, shown, clock)
        if text and not (shown or answer.stop) and any(each.examined for each in saved):
            say(f"No source's path, URL or headline matches {quoted(text)}.")
            say("Try fewer words of the headline, or the file's name.")
    if strict:
        _fail_on_faults(answer)


def _fail_on_faults(answer: Answer) -> None:
    """It names no story, so that a public log may show it."""
    if answer.stop or not all(each.written for each in answer.reports):
        complain("the last build stopped, or wrote no sitemap", "Its log says why.")
    elif faults := answer.faults:
        complain(f"the last build left {counted(faults, 'fault')} to mend", "Its log says which.")
    else:
        return
    raise SystemExit(FAULTS_FOUND)


def _refuse_a_published_place(html: Path, reports: Sequence[Report]) -> None:
    """A generator copies the files of its content folder too, but for those in hidden folders."""
    for place in (html.resolve(), html.parent.resolve() / html.name):
        for each in reports:
            is_content = each.content and place.is_relative_to(each.content)
            steps = place.relative_to(each.content).parts if is_content else ()
            is_copied = is_content and not any(step.startswith(".") for step in steps[:-1])
            if is_copied or place.is_relative_to(each.output):
                give_up(
                    f"the site would publish {html}, which shows drafts and held stories",
                    "Write it outside the content and output folders.",
                )


def _show_reports(answer: Answer, *, with_counts: bool) -> None:
    if answer.stop:
        happened, cause, advice = stop_in_words(answer.stop, answer.timezone)
        say((happened, "red"))
        say("  ", cause)
        say(advice)
        show_findings(general_findings(answer.reports))
        return
    if doubt := doubt_in_words(answer.reports):
        say((doubt, "yellow"))
    for each in answer.reports:
        clock = " by a preview clock" if each.preview else ""
        state = "built" if each.written else "not written by the build"
        say(
            "Sitemap ",
            (each.sitemap, "bold"),
            f", {state} at {in_words(each.now, each.timezone)}{clock}",
        )
        if is_overtaken(each):
            say("The sitemap has changed since, by a refresh or a build that left no report.")
        if not each.examined:
            say("That build examined no article. Build as you do for publishing, and ask again.")
        if with_counts and each.rows:
            say("Sources: ", tally(own.status for own in answer.sources if own.report is each))
        show_findings(each.findings)


def _show_overview(answer: Answer, articles: Sequence[Explained], clock: Clock) -> None:
    for each in answer.coming:
        event = "drop out" if each.status == "listed" else "fall due"
        when = rebuild_time(each.changes or 0, each.report.timezone)
        say(f"Next to {event}: {each.row.source}, at {when}")
    for status in NOTEWORTHY:
        alike = [each for each in articles if each.status == status]
        alike.sort(key=lambda each: -(each.row.instant or math.inf))
        _show_explained(alike[:_MOST_SHOWN_OF_A_STATUS], clock)
        if more := len(alike[_MOST_SHOWN_OF_A_STATUS:]):
            say()
            say(f"{more:,} older {status} articles are not shown. Name one, or use --html.")


def _show_explained(articles: Iterable[Explained], clock: Clock) -> None:
    for each in articles:
        row = each.row
        headline = _DIRECTION_MARKS.sub("", row.headline)
        say()
        say((row.source, "bold"), ": ", (each.status, COLOURS.get(each.status, "yellow")))
        now = present(each.report, clock)
        say("  ", f"{each.reason(now)} {each.advice(now)}".rstrip())
        for label, value in (
            ("title", headline),
            ("date", row.date),
            ("dated by", row.dated_by),
            ("url", row.url),
            *row.written.items(),
            *(("held with it", path) for path in row.held_files),
        ):
            if value:
                say((f"  {label}: ", "dim"), value)
        show_findings(each.findings(), indent="  ")


def _explained_as_json(
    answer: Answer, matches: Sequence[Explained], shown: Sequence[Explained], clock: Clock
) -> None:
    stop, coming = answer.stop, answer.coming
    due = [each for each in coming if each.status != "listed"]
    as_json(
        stopped=stop and {"error": stop.error or None, "is_reported": stop.is_reported},
        next_change=w3c(coming[0].changes or 0) if coming else None,
        next_due=w3c(due[0].changes or 0) if due else None,
        counts=count_statuses(each.status for each in matches),
        findings=general_findings(answer.reports),
        articles=[_json_article(each, clock) for each in shown],
    )


def _json_article(article: Explained, clock: Clock) -> dict[str, object]:
    row, now = article.row, present(article.report, clock)
    return {
        "source": row.source,
        "status": article.status,
        "reason": article.reason(now),
        "fix": article.advice(now) or None,
        "url": row.url,
        "date": row.date,
        "dated_by": row.dated_by or None,
        "title": row.headline or None,
        "held_files": row.held_files,
        "written": row.written,
        "sitemap": article.report.sitemap,
        "findings": [*article.findings(), *filter(None, [article.decision.foreseen_fault])],
    }

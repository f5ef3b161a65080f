"""Why each source is or is not listed, and what to do about it, from a build's report."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from newssitemap.clock import Clock
from newssitemap.errors import Unavailable
from newssitemap.findings import Finding
from newssitemap.origins.folder import Folder
from newssitemap.phrasing import counted
from newssitemap.report.attempt import Stop
from newssitemap.report.rows import Row
from newssitemap.report.store import Report, file_time, is_overtaken
from newssitemap.rules.dates import HOUR, utc, with_examples, zone_or_utc
from newssitemap.sitemap.entries import read_articles
from newssitemap.stories.decision import Decision, Reason, Status

NOTEWORTHY = ("listed", "future", "invalid")

GRAVE = ("error", "warning")

_TAKEN_OUT = Decision("expired", Reason("a refresh or a later build took it out of the sitemap"))


class Explained(NamedTuple):
    """A row of a report, as an editor is shown it."""

    row: Row
    report: Report
    is_last_resort: bool = False
    """Whether it is shown only to a search that finds nothing else, as a picture is."""

    @property
    def decision(self) -> Decision:
        return self.row.decision

    @property
    def status(self) -> Status:
        return self.decision.status

    @property
    def label(self) -> str:
        """Its status, in an editor's word."""
        return "held" if self.decision.is_held else self.status

    @property
    def changes(self) -> float | None:
        """When time alone will take it out of the sitemap, or make it due."""
        return self.decision.changes if self.report.written else None

    @property
    def turns_at(self) -> float | None:
        """When it expires, or is due. Its reason is in the past tense from then on."""
        return self.decision.expires or self.decision.due

    @property
    def faults(self) -> int:
        """Its warnings and errors. A source that the generator refused counts as one."""
        findings = self.decision.logged
        is_refused = self.status == "invalid" and not findings
        return is_refused + sum(each.level in GRAVE for each in findings)

    def reason(self, now: float, *, with_span: bool = True) -> str:
        """As it reads at `now`. Without the span from then, it stays true until `turns_at`."""
        row, report, status = self.row, self.report, self.status
        cause, instant = self.cause_and_fix()[0], self.turns_at
        if instant is None:
            cause = cause or "a fault keeps it out"
            sentence = f"{cause[:1].upper()}{cause[1:]}."
            if self.decision.is_held and status == "draft":
                return f"{sentence} The embargo holds it back, with its files."
            is_public = row.has_page and status in ("draft", "opted-out", "excluded")
            return f"{sentence} Its page is still public." if is_public else sentence

        when, is_past = f"at {rebuild_time(instant, report.timezone)}", instant < now
        if with_span:
            when = f"{from_now(instant, now)}, {when}"
        if status == "expired":
            limit = f"{report.max_age_hours:g} hours"
            return f"It is too old. The limit is {limit}, which it reached {when}."
        if status != "listed":
            due = f"It {'was' if is_past else 'is'} due {when}"
            if self.decision.is_held:
                then = f" It will not be listed then: {cause}." if cause else ""
                return f"{due}, and the embargo holds it back.{then}"
            if cause:
                return f"{due}, but that will not be enough: {cause}."
            return f"{due}, and the generator holds it back." if status == "draft" else f"{due}."
        if not report.written:
            return "It would be listed, but the build wrote no sitemap."
        if is_past:
            return f"It was listed by that build, and expired {when}."
        return f"It is in the sitemap, and expires {when}."

    def cause_and_fix(self) -> tuple[str, str]:
        """Of what keeps it out, or will, other than its age or a finding of this build."""
        decision, report = self.decision, self.report
        if fault := decision.foreseen_fault:
            return f"{fault.message} ({fault.code})", fault.fix
        reason = decision.reason or Reason("")
        return reason.cause, with_examples(reason.advice, report.now, report.zone)

    def advice(self, now: float) -> str:
        """Empty where its findings say all that there is to do."""
        status, findings = self.status, self.decision.logged
        if self.decision.breaks_the_embargo or (status == "not-canonical" and findings):
            return ""
        if fix := self.cause_and_fix()[1]:
            return fix
        if self.changes and self.changes < now:
            return "Rebuild or refresh." if status == "listed" else "Rebuild now."
        if self._may_have_a_wrong_year():
            return "Its day and month are those of a new story, so check the year of its date."
        if findings:
            return ""
        if status == "expired":
            return "Nothing needs doing, unless its date is mistyped."
        if not self.report.written and (status == "listed" or self.decision.is_held):
            return "Mend what kept the sitemap from being written."
        return "Rebuild then." if self.changes and status != "listed" else "Nothing needs doing."

    def _may_have_a_wrong_year(self) -> bool:
        instant, report = self.row.instant, self.report
        if self.status not in ("expired", "future") or not self.turns_at or instant is None:
            return False
        dated, built = utc(instant), utc(report.now)
        days_apart = abs(dated.timetuple().tm_yday - built.timetuple().tm_yday)
        return dated.year != built.year and days_apart <= report.max_age_hours / 24

    def findings(self, *, in_local_time: bool = False) -> list[Finding]:
        """Those that it has, and those that it will have once it is due."""
        decision = self.decision
        worded = partial(rebuild_time, zone=self.report.timezone) if in_local_time else None
        early = [decision.public_early.finding(worded)] if decision.public_early else []
        return [*decision.findings, *early, *decision.foreseen_notes]


def present(report: Report, clock: Clock) -> float:
    """A preview is explained by its own clock, unless one is given."""
    return report.now if report.preview and not clock.preview else clock.now


def general_findings(reports: Sequence[Report]) -> list[Finding]:
    """Those that concern no one source, once each, though several sitemaps share them."""
    return list(dict.fromkeys(finding for each in reports for finding in each.findings))


def explained(reports: Sequence[Report]) -> Iterator[Explained]:
    """With a sitemap for each section, every source is excluded from all but its own."""
    rows = (row for each in reports for row in each.rows)
    claimed = {row.source for row in rows if row.decision.status != "excluded"}
    for report in reports:
        listed = _listed_now(report)
        for row in report.rows:
            status = row.decision.status
            if listed is not None and status == "listed" and row.url not in listed:
                yield Explained(replace(row, decision=_TAKEN_OUT, written={}), report)
            elif status != "excluded" or row.source not in claimed:
                yield Explained(row, report)


def _listed_now(report: Report) -> set[str] | None:
    """The addresses in its sitemap, if that was written again after the report."""
    if is_overtaken(report):
        with suppress(Unavailable):
            folder = Folder(Path(report.output), report.filename, None)
            return {each.url for each in read_articles(folder)}
    return None


def next_changes(sources: Iterable[Explained]) -> list[Explained]:
    """The next story to drop out and the next to fall due, the sooner first."""
    firsts: dict[bool, Explained] = {}
    for each in sorted(filter(attrgetter("changes"), sources), key=attrgetter("changes")):
        firsts.setdefault(each.status == "listed", each)
    return list(firsts.values())


def stop_in_words(stop: Stop, zone: str) -> tuple[str, str, str]:
    """What happened, why, and what to do."""
    happened = f"The last build stopped. It began at {in_words(stop.began, zone)}."
    cause = stop.error or "It gave no reason here: read its log. It may also still be running."
    return happened, cause, "Mend that, and build again."


def doubt_in_words(reports: Sequence[Report]) -> str:
    """Why the reports may not be the last build's, though we saw no build stop.

    A generator that can't read its settings stops before it loads us.
    """
    changed = sorted(
        path.name
        for last in reports[-1:]
        for path in map(Path, last.settings_files)
        if (file_time(path) or 0) > (last.file_time or math.inf)
    )
    if not changed:
        return ""
    return (
        f"{', '.join(changed)} changed after the build below. If you have built since, "
        "that build stopped while it read its settings: see its log."
    )


def _local(instant: float, zone: str) -> datetime:
    try:
        return utc(instant).astimezone(zone_or_utc(zone))
    except (ValueError, OverflowError):  # the calendar ends there
        return utc(instant)


def in_words(instant: float, zone: str) -> str:
    at = _local(instant, zone)
    return f"{at:%H:%M %Z} on {at.day} {at:%B %Y}"


def rebuild_time(instant: float, zone: str) -> str:
    """Rounded up to the minute, so that a build at that time sees the change."""
    return in_words(math.ceil(instant / 60) * 60, zone)


def short_date(row: Row, zone: str) -> str:
    if not row.date or row.instant is None:
        return ""
    if "T" not in row.date:
        day = date.fromisoformat(row.date)
        return f"{day.day} {day:%b %Y}"
    at = _local(row.instant, zone)
    return f"{at.day} {at:%b %Y, %H:%M %Z}"


def from_now(instant: float, now: float) -> str:
    seconds = abs(instant - now)
    if seconds < 2 * HOUR:
        span = counted(round(seconds / 60), "minute")
    else:
        hours = round(seconds / HOUR)
        span = counted(hours, "hour") if hours <= 72 else counted(hours // 24, "day")
    return f"in {span}" if instant >= now else f"{span} ago"

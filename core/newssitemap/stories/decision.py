"""What a build decides about each source, and why."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Literal, get_args

import msgspec
from msgspec.structs import replace

from newssitemap.findings import Finding, Level, new_finding
from newssitemap.rules.dates import w3c

Status = Literal[
    "draft",
    "opted-out",
    "excluded",
    "undated",
    "expired",
    "future",
    "no-page",
    "noindex",
    "redirect",
    "not-canonical",
    "invalid",
    "listed",
]
STATUSES: tuple[Status, ...] = get_args(Status)
"""In order: a source gets the first that applies."""


class Reason(msgspec.Struct, frozen=True, omit_defaults=True):
    """What keeps a source out, other than its age or a finding."""

    cause: str
    fix: str = ""
    change: str = ""
    """For a source that may be out on purpose: the change that would have it listed."""
    first_step: str = ""
    """Beside `change`: how to take down or retract its page, which is still public."""

    @property
    def advice(self) -> str:
        if not self.change:
            return self.fix
        if self.first_step:
            return f"{self.first_step} To list it, {self.change}."
        if_meant = f"If it is meant to stay out, nothing needs doing. If not, {self.change}."
        return f"{if_meant} {self.fix}".rstrip()


class PublicEarly(msgspec.Struct, frozen=True, omit_defaults=True):
    """A coming story whose page anyone can read already."""

    source: str
    date: str
    due: float
    level: Level
    embargo_setting: str
    is_embargo_broken: bool = False
    """Whether that setting is on, so that only the generator can hold the story back."""
    is_built_folder: bool = False
    zone_setting: str = ""
    """Where the story may only seem to lie ahead, since its time was read as UTC."""

    def finding(self, in_words: Callable[[float], str] | None = None) -> Finding:
        """The log gives its times in the W3C form. The editor's page gives them `in_words`."""
        date = in_words(self.due) if in_words and "T" in self.date else self.date
        if self.is_embargo_broken:
            outcome = f"{self.embargo_setting} let no sitemap be written"
            fix = "Have the generator hold it back, and don't deploy this build."
        else:
            outcome = "this build did not list it"
            fix = f"To hold it back until then, set {self.embargo_setting} to true."
            if self.is_built_folder:
                fix = (
                    "Only its generator can hold it back; "
                    f"to have such a page stop the deploy, set {self.embargo_setting} to true."
                )
        if self.zone_setting:
            fix = f"If that is local time, set {self.zone_setting}. {fix}"
        message = f"its page is public before its date, {date}, so {outcome}"
        fix = f"{fix} Rebuild at {(in_words or w3c)(self.due)}."
        return replace(new_finding("future-date", message, fix, self.source), level=self.level)


# A site has thousands, and none is part of a cycle, so the garbage collector may ignore them.
class Decision(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    status: Status
    reason: Reason | None = None
    findings: tuple[Finding, ...] = ()
    expires: float | None = None
    """When it grows, or grew, too old."""
    due: float | None = None
    """When its time comes."""
    is_held: bool = False
    """Whether the embargo kept it from the build."""
    public_early: PublicEarly | None = None
    foreseen_fault: Finding | None = None
    """What will keep it out once it is due. A story that is not yet due fails no build."""
    foreseen_notes: tuple[Finding, ...] = ()
    """What else the build will say of it then."""

    @property
    def logged(self) -> tuple[Finding, ...]:
        """All that the build says of it now."""
        return (*self.findings, self.public_early.finding()) if self.public_early else self.findings

    @property
    def breaks_the_embargo(self) -> bool:
        is_early = bool(self.public_early and self.public_early.is_embargo_broken)
        return is_early or any(each.code == "embargo-leak" for each in self.findings)

    @property
    def changes(self) -> float | None:
        """When time alone will take it out of the sitemap, let it in, or end its embargo."""
        if self.status == "listed":
            return self.expires
        return self.due if self.is_held or not (self.reason or self.foreseen_fault) else None


def invalid(*findings: Finding) -> Decision:
    return Decision("invalid", findings=findings)


def still_indexable(fix: str, problem: str = "its built page does not") -> Finding:
    return new_finding("still-indexable", f"its front matter forbids indexing, but {problem}", fix)


def count_statuses(statuses: Iterable[Status]) -> dict[Status, int]:
    counts = Counter(statuses)
    return {status: counts[status] for status in STATUSES if counts[status]}


def tally(statuses: Iterable[Status]) -> str:
    return ", ".join(f"{count:,} {status}" for status, count in count_statuses(statuses).items())

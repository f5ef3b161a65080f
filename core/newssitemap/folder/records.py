"""A built page as the core's record."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

from newssitemap.findings import Finding, new_finding
from newssitemap.folder.dating import IF_A_STORY, Dating, Notices
from newssitemap.folder.sources import PageFacts
from newssitemap.pages.tree import line_of_broken_json_ld
from newssitemap.records import Article, FolderArticle
from newssitemap.rules.dates import DateStyle, instant_of

STAMPED_WITHIN_SECONDS = 120


class BuiltArticle(FolderArticle, frozen=True, kw_only=True, gc=False):
    root: Path
    facts: PageFacts
    values: Mapping[str, object]
    """Each field, from the strongest source that has it."""
    dating: Dating
    style: DateStyle
    notices: Notices

    def fallbacks(self) -> Mapping[str, object]:
        return self.values

    def reason(self) -> tuple[str, str] | None:
        return self.dating.why_no_article, IF_A_STORY

    def plain_path(self, link: str) -> str:
        """A path was typed beside the source, which lay some folders above the page."""
        for above in () if link.startswith("/") else PurePosixPath(self.source).parents:
            if os.path.isfile(self.root / above / link):
                return f"/{above / link}"
        return link

    def translation_key(self) -> str | None:
        return self.facts.translations

    def faults(self) -> Iterator[Finding]:
        """A stray quote leaves the date as it was written, but a script of entities is no JSON."""
        facts = self.facts
        has_no_other = not (facts.tagged_date or facts.selected.date or facts.themes_date)
        if facts.is_json_ld_escaped and has_no_other and self.dating.source == "page":
            message = "its only date is in JSON-LD that is escaped as HTML, so it is not listed"
            yield new_finding("bad-front-matter", message, "Have the template print it unescaped.")

    def remarks(self) -> Iterator[Finding]:
        date, file = self.dating.date, self.root / self.source
        instant = instant_of(date, self.style)
        yield from self.notices.of(self.facts, self.dating, instant)
        if self.host_status:
            return
        if error := self.facts.json_ld_error:
            message = f"its JSON-LD does not parse ({error}), so Google can't read it"
            fix = "Have the template print each value with a JSON filter."
            line = line_of_broken_json_ld(file.read_bytes())
            yield new_finding("broken-markup", message, fix, line=line)
        # Jekyll gives an undated page the time of the build.
        if ":" in date and abs(instant - file.stat().st_mtime) <= STAMPED_WITHIN_SECONDS:
            fix = "If it is no story, exclude it; if it is one, give it a date of its own."
            yield new_finding("doubtful-date", f"its date, {date}, is the time of the build", fix)


class UnreadableFile(Article, frozen=True, kw_only=True):
    problem: str

    def remarks(self) -> Iterator[Finding]:
        yield passed_over(self.source, self.problem)


def passed_over(path: str, problem: str) -> Finding:
    fix = "If no story depends on it, name it in the setting exclude."
    return new_finding("unreadable-page", f"{problem}, so it was passed over", fix, path)


def unreadable(path: str, problem: str) -> Article:
    return UnreadableFile(
        source=path, url="", page=None, meta={}, host_status="invalid", problem=problem
    )

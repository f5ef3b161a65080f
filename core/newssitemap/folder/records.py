"""A built page as the core's record."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

from newssitemap import Article, Finding
from newssitemap.folder.dating import Dating
from newssitemap.folder.feed_items import instant_of

STAMPED_WITHIN_SECONDS = 120


class BuiltArticle(Article, frozen=True, kw_only=True, gc=False):
    root: Path
    values: Mapping[str, object]
    """Each field, from the strongest source that has it."""
    dating: Dating
    translations: str | None

    def fallbacks(self) -> Mapping[str, object]:
        return self.values

    def reason(self) -> tuple[str, str] | None:
        return self.dating.reason

    def plain_path(self, link: str) -> str:
        """A path was typed beside the source, which lay some folders above the page."""
        for above in () if link.startswith("/") else PurePosixPath(self.source).parents:
            if os.path.isfile(self.root / above / link):
                return f"/{above / link}"
        return link

    def translation_key(self) -> str | None:
        return self.translations

    def faults(self) -> Iterator[Finding]:
        if error := self.dating.markup_error:
            message = f"its date is in JSON-LD that does not parse ({error}), so it is not listed"
            yield Finding("bad-front-matter", message, "Print each value with a JSON filter.")

    def remarks(self) -> Iterator[Finding]:
        if self.dating.mismatch:
            yield self.dating.mismatch
        # Jekyll gives an undated page the time of the build.
        date = str(self.meta.get("date") or self.dating.date)
        file_time = (self.root / self.source).stat().st_mtime
        is_stamped = ":" in date and abs(instant_of(date) - file_time) <= STAMPED_WITHIN_SECONDS
        if is_stamped and not self.host_status:
            fix = "If it is no story, exclude it; if it is one, give it a date of its own."
            yield Finding("doubtful-date", f"its date, {date}, is the time of the build", fix)


class UnreadableFile(Article, frozen=True, kw_only=True):
    problem: str

    def remarks(self) -> Iterator[Finding]:
        fix = "If no story depends on it, name it in the setting exclude."
        yield Finding("unreadable-page", f"{self.problem}, so it was passed over", fix)


def unreadable(path: str, problem: str) -> Article:
    return UnreadableFile(
        source=path, url="", page=None, meta={}, host_status="invalid", problem=problem
    )

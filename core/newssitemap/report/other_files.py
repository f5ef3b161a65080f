"""The files that a build never took for sources, so that an editor can ask after those too."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count, islice
from pathlib import Path

from newssitemap import disk
from newssitemap.frontmatter.loose import headline_in
from newssitemap.phrasing import printable
from newssitemap.report.explain import Explained
from newssitemap.report.rows import Row
from newssitemap.report.store import Report, file_time
from newssitemap.stories.decision import Decision, Reason

_STORY_SUFFIX = re.compile(r"(?i)\.(md|markdown|mkd|mdown|mdx|rst|txt|rtf|docx?|odt|html?)$")
_NEVER_A_STORY = ("robots.txt", "ads.txt", "security.txt", "humans.txt", "404.html")
_MOVE_IT = "If it is a story, move it to the folder of your other stories."
_OTHERS_FOLDERS = ("node_modules", "site-packages")
_HEADLINE_WITHIN_BYTES = 2000
_MOST_FILES_ELSEWHERE = 20_000  # the working folder may be a whole home folder


def other_files(reports: Sequence[Report]) -> Iterator[Explained]:
    """Each of the content folder, and then each outside it that may be a story."""
    report = next((each for each in reversed(reports) if each.examined), None)
    if not (report and report.content) or report.content == report.output:
        return
    rows = (row for each in reports for row in each.rows)
    known = {path for row in rows for path in (row.source, *row.held_files)}
    for path in disk.files_below(Path(report.content)):
        if path not in known:
            row = _row(path, file := Path(report.content, path), _why_unread(file, report))
            yield Explained(row, report, is_last_resort=not _may_be_a_story(path, row.headline))

    here = Path.cwd().resolve()
    if Path(report.content).is_relative_to(here):
        cause = f"it lies outside the content folder, {os.path.relpath(report.content, here)}"
        outside = Decision("no-page", Reason(cause, _MOVE_IT))
        read = {report.content, report.output}
        paths = disk.files_below(here, lambda each: each in read or each.endswith(_OTHERS_FOLDERS))
        for path in filter(_may_be_a_story, islice(paths, _MOST_FILES_ELSEWHERE)):
            yield Explained(_row(path, here / path, outside), report, is_last_resort=True)


def _may_be_a_story(path: str, headline: str = "") -> bool:
    name = os.path.basename(path)
    is_bare = "." not in name and not name.startswith("_")  # and not a host's, such as _redirects
    return bool(headline if is_bare else _STORY_SUFFIX.search(name)) and name not in _NEVER_A_STORY


def _why_unread(file: Path, report: Report) -> Decision:
    if file.suffix not in (suffixes := report.source_suffixes):
        stem = Path(file.stem).stem if Path(file.stem).suffix in suffixes else file.stem
        # With any of the suffixes, another story of that name would have the same address.
        stems = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        free = (each for each in stems if not _is_a_sources_name(file.with_name(each), suffixes))
        ending = f"{file.suffix or 'no suffix'} at the end of its name"
        cause = f"the generator reads no story from a file with {ending}"
        fix = f"If it is a story, save it as plain text with the name {next(free)}.md."
        return Decision("no-page", Reason(cause, fix))
    if (file_time(file) or 0) > (report.file_time or 0) and report.written:
        return Decision("no-page", Reason("it was saved after the last build", "Build again."))
    cause = f"the generator did not take it for an article: {report.why_no_article}"
    return Decision("excluded", Reason(cause, _MOVE_IT))


def _is_a_sources_name(path: Path, suffixes: Sequence[str]) -> bool:
    return any(os.path.exists(f"{path}{suffix}") for suffix in suffixes)


def _row(path: str, file: Path, decision: Decision) -> Row:
    headline = ""
    if _may_be_a_story(path, "any"):
        with suppress(OSError):
            headline = headline_in(disk.read(file, _HEADLINE_WITHIN_BYTES).decode(errors="replace"))
    return Row(printable(path), decision, headline, has_page=False)

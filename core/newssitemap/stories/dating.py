"""An article's two dates, from its front matter."""

from collections.abc import Mapping

import msgspec

from newssitemap.errors import BadValue, TooLarge
from newssitemap.findings import Finding, Note, new_finding
from newssitemap.frontmatter.dates import DateStyle, read_date
from newssitemap.frontmatter.header import header_lines, why_unreadable
from newssitemap.frontmatter.lookup import FrontMatter, Given, note_too_large
from newssitemap.frontmatter.values import leaves, one_text
from newssitemap.phrasing import quoted
from newssitemap.rules.time import DAY, EASTMOST, GRACE, Moment


class UnreadableDate(msgspec.Struct, frozen=True):
    finding: Finding
    typed: str


def read_published(front: FrontMatter, style: DateStyle) -> Moment | UnreadableDate | None:
    """A date that the generator made up is the answer only where there is no other."""
    guess = None
    for given in front.all("date"):
        if isinstance(given.raw, Moment):
            if not given.raw.guessed:
                return given.raw
            guess = given.raw
            continue
        if isinstance(given.raw, Mapping) and given.inner("created").raw is not None:
            given = given.inner("created")
        try:
            return _moment(given, style)
        except TooLarge as error:
            message = f"{given.key} {error}, so it is not listed"
            return UnreadableDate(new_finding("bad-date", message, "Give one date."), "")
        except BadValue as error:
            typed = " ".join(leaves(given.value()))
            message = f"{given.key} {quoted(typed)} {error}, so it is not listed"
            return UnreadableDate(new_finding("bad-date", message, error.fix), typed)
    return guess


def read_lost_header(text: str, front: FrontMatter) -> tuple[FrontMatter, UnreadableDate] | None:
    """A header that the generator dropped matters only if it has a date line."""
    lines = header_lines(text)
    dates = [line for path in front.paths["date"] for line in lines.get(path[0], [])]
    if not dates:
        return None
    cause, fix = why_unreadable(text)
    message = f"its front matter was taken for text ({cause}), so it is not listed"
    finding = new_finding("bad-front-matter", message, fix)
    return front.updated_with(lines), UnreadableDate(finding, " ".join(dates))


def read_updated(
    front: FrontMatter, published: Moment, style: DateStyle, now: float, note: Note
) -> Moment | None:
    for given in front.all("updated"):
        try:
            if not (moment := _moment(given, style)).guessed:
                return _plausible_update(moment, published, style, now)
        except TooLarge as error:
            note_too_large(given, error, note)
            break
        except BadValue as error:
            message = f"{given.key} {quoted(one_text(given.value()))} {error}, and was left out"
            note(new_finding("bad-updated", message, error.fix))
            break
    return None


def _plausible_update(updated: Moment, published: Moment, style: DateStyle, now: float) -> Moment:
    fix = "Give the time of the last correction, or remove it."
    # A date alone stands for its whole day.
    last_instant = updated.instant + (DAY - 1 if updated.alone else 0)
    same_day = (updated.alone or published.alone) and updated.at.date() >= published.at.date()
    if last_instant < published.instant and not same_day:
        raise BadValue(f"is before the article's date, {published}", fix)
    first_instant = updated.instant - (EASTMOST if updated.alone and not style.zone else 0)
    if first_instant > max(now + GRACE, published.instant):
        raise BadValue("is still ahead", fix)
    return updated


def _moment(given: Given, style: DateStyle) -> Moment:
    return given.raw if isinstance(given.raw, Moment) else read_date(given.value(), style)

"""Whether an article is news now. This runs on the whole archive, so an old one costs little."""

from collections.abc import Mapping

import msgspec

from newssitemap.building.edition import Edition
from newssitemap.findings import Finding, quoted
from newssitemap.reading.dates import Unreadable, latest_year, read_date
from newssitemap.reading.front_matter import Found, FrontMatter
from newssitemap.reading.header import TypedHeader, header_lines, why_unreadable
from newssitemap.reading.values import Oversized, leaves
from newssitemap.records import Article
from newssitemap.report import Status
from newssitemap.rules.time import EASTMOST, GRACE, HOUR, Moment, Window, utc
from newssitemap.settings import setting_name

_MARGIN = 24 * HOUR  # more than reading the header again can move a date
_HOLDING_BACK = {"draft": True, "news_sitemap": False, "noindex": True, "private": True}


class Selection(msgspec.Struct, frozen=True):
    status: Status
    """`listed` where nothing but the built page or a field can still stand in the way."""
    front: FrontMatter
    moment: Moment | None = None
    instant: float | None = None
    changes: float | None = None
    cause: str | None = None
    fault: Finding | None = None

    def is_recent(self, window: Window) -> bool:
        return self.instant is not None and self.instant >= window.start - _MARGIN


class _NoDate(msgspec.Struct, frozen=True):
    """A date that was given, but can't be used."""

    fault: Finding
    shown: str


def select(article: Article, edition: Edition, *, closely: bool = False) -> Selection:
    """`closely` reads the header as typed even for an old article."""
    front = edition.front_matter(article)
    if lost := _lost_header(article, front):
        return _selection(article, edition, *lost)
    rough = _selection(article, edition, front, _date(front, edition))
    if not ((closely or rough.is_recent(edition.window)) and (text := article.text())):
        return rough
    front = front._replace(header=TypedHeader(text, article.inherited()))
    return _selection(article, edition, front, _date(front, edition))


def read_moment(found: Found, edition: Edition) -> Moment:
    """Raises `Unreadable` or `Oversized`."""
    if isinstance(found.raw, Moment):
        return found.raw
    return read_date(found.value(), edition.zone, edition.settings.date_format)


def _selection(
    article: Article, edition: Edition, front: FrontMatter, dated: Moment | _NoDate | None
) -> Selection:
    window = edition.window
    moment = dated if isinstance(dated, Moment) and not dated.guessed else None
    if held_back := _held_back(article, edition, front):
        status, cause = held_back
        return Selection(status, front, moment, moment.instant if moment else None, cause=cause)
    if isinstance(dated, _NoDate):
        year = latest_year(dated.shown)
        if year and year < utc(window.start).year:
            return Selection("expired", front, cause=f"its date can't be read, but shows {year}")
        return Selection("invalid", front, fault=dated.fault)
    if not moment:
        if dated and window.holds(dated.instant):
            message = f"it has no date of its own, only the made-up {dated}, so it is not listed"
            fault = Finding("guessed-date", message, "Give it a date.")
            return Selection("invalid", front, fault=fault)
        return Selection("undated", front)
    instant = moment.instant
    if instant < window.start:
        return Selection("expired", front, moment, instant, window.expiry(instant))
    in_any_zone = moment.alone and moment.local and not edition.has_zone
    due = instant - (EASTMOST if in_any_zone else GRACE)
    if window.now < due:
        return Selection("future", front, moment, instant, due)
    return Selection("listed", front, moment, instant, window.expiry(instant))


def _held_back(article: Article, edition: Edition, front: FrontMatter) -> tuple[Status, str] | None:
    if article.host_status == "draft":
        return "draft", "the site's generator holds it as a draft, or hides it"
    for key, answer in front.flags(_HOLDING_BACK):
        if answer is _HOLDING_BACK[key]:
            return "draft" if key == "draft" else "opted-out", f"it has {key}: {answer}".lower()
    if setting := edition.excluding_setting(article.source, front):
        return "excluded", f"the setting {setting_name(edition.site, setting)} leaves it out"
    if article.host_status == "invalid":
        return "invalid", "the site's generator could not read it, and said why in its own log"
    return None


def _date(front: FrontMatter, edition: Edition) -> Moment | _NoDate | None:
    guess = None
    for found in front.all("date"):
        if isinstance(found.raw, Moment):
            if not found.raw.guessed:
                return found.raw
            guess = found.raw
            continue
        if isinstance(found.raw, Mapping) and found.inner("created").raw is not None:
            found = found.inner("created")
        try:
            return read_moment(found, edition)
        except Unreadable as error:
            shown = " ".join(leaves(found.value()))
            message = f"{found.key} {quoted(shown)} {error.problem}, so it is not listed"
            return _NoDate(Finding("bad-date", message, error.fix), shown)
        except Oversized as error:
            message = f"{found.key} {error}, so it is not listed"
            return _NoDate(Finding("bad-date", message, "Give one date."), "")
    return guess


def _lost_header(article: Article, front: FrontMatter) -> tuple[FrontMatter, _NoDate] | None:
    if not (text := article.lost_header()):
        return None
    lines = header_lines(text)
    dates = [line for path in front.paths["date"] for line in lines.get(path[0], [])]
    if not dates:
        return None
    cause, fix = why_unreadable(text)
    message = f"its front matter was taken for text ({cause}), so it is not listed"
    fault = Finding("bad-front-matter", message, fix)
    return front._replace(own={**front.own, **lines}), _NoDate(fault, " ".join(dates))

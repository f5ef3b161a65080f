"""What an article's source says: its front matter as it was typed, and its date."""

import math
from collections.abc import Collection

import msgspec
from msgspec.structs import replace

from newssitemap.findings import Finding, new_finding
from newssitemap.frontmatter import values
from newssitemap.frontmatter.fields import (
    UnreadableDate,
    first_instant,
    read_published,
    read_time_of_change,
)
from newssitemap.frontmatter.header import TypedHeader
from newssitemap.frontmatter.lookup import FrontMatter
from newssitemap.frontmatter.loose import find_header
from newssitemap.frontmatter.mending import mend_header, whole_header
from newssitemap.frontmatter.opt_outs import read_cut_header
from newssitemap.records import Article
from newssitemap.rules.dates import DAY, EASTMOST, GRACE, Moment, instant_of, missing_parts
from newssitemap.sites import SourceRules
from newssitemap.stories.published import Published, refused, settle_date

# The most by which a generator misreads a date: the widest offset, with its sign turned round.
_LONGEST_CORRECTION = 2 * EASTMOST
_FARTHEST_CHANGE = 30 * DAY  # a later one is more likely a slip


class Reading(msgspec.Struct, frozen=True):
    article: Article
    front: FrontMatter
    date: Published
    notes: tuple[Finding, ...] = ()
    """What there is to say of its header, if it is listed."""
    cut_keys: Collection[str] = ()
    """The opt-outs that stood below a line at which the generator ended its header."""

    def generators_instant(self, rules: SourceRules) -> float:
        """That of the key `date`, by which a generator holds a story even beside a `news_date`."""
        own = replace(self.front, paths={"date": [("date",)]}, defaults=())
        date = read_published(own, rules.dates)
        return date.instant if isinstance(date, Moment) and not date.guessed else -math.inf


def read_source(article: Article, rules: SourceRules, *, at_any_age: bool) -> Reading:
    """Opening the source again is costly, so without `at_any_age` an old article goes without."""
    front = rules.front_matter(article)
    if article.lost_header and (lost := _read_lost_header(article, front, rules)):
        return lost
    if not at_any_age:
        date = settle_date(article, front, rules)
        if not date.fault and date.latest < rules.window.start - _LONGEST_CORRECTION:
            return Reading(article, front, date)

    header, corrected = TypedHeader.of(article.texts()), article.dates(reread=True)
    front = replace(front, header=header).updated_with(corrected)
    typed = {
        key: article.typed(key) or ""
        for key, value in corrected.items()
        if isinstance(value, Moment)
    }
    if missing_parts(modified := typed.get("modified", "")):
        front = front.updated_with({"modified": modified})  # the generator filled it from today
    date = settle_date(article, front, rules, typed.get("date", ""))
    opt_outs, note = read_cut_header(article.cut_header(), front)
    front = front.updated_with(opt_outs)
    notes = (note,) if note else ()
    return Reading(article, front, date, notes, opt_outs.keys())


def _read_lost_header(article: Article, front: FrontMatter, rules: SourceRules) -> Reading | None:
    """A header that the generator took for text matters only if it has a date line."""
    header = find_header(text := article.lost_header)
    lines, keys = header.values(), [path[0] for path in front.paths["date"]]
    typed = " ".join(line for key in keys for line in lines.get(key, [])).strip()
    # Below a heading, lines such as `Date: …` with no fences round them are part of the text.
    is_fenced = header.is_opened and header.is_closed
    is_text = "".join(header.lines[: header.start]).strip() and not is_fenced
    if is_text or lines.keys().isdisjoint(keys):
        return None

    def repair(key: str, value: str) -> str:
        is_unusable = key in keys and instant_of(values.unquoted(value), rules.dates) == math.inf
        return "{now}" if is_unusable and not value.startswith("{") else value

    mended = mend_header(text, "yaml", repair=repair)
    cause, fix = mended or ("we can't tell why", whole_header(header))
    message = f"its front matter was taken for text ({cause}), so it is not listed"
    finding = new_finding("bad-front-matter", message, fix)
    date = refused(UnreadableDate(finding, typed), rules.window)
    if date.fault and (instant := instant_of(values.unquoted(typed), rules.dates)) < math.inf:
        date = replace(date, latest=instant)
    return Reading(article, front.updated_with(lines), date)


def change_ahead(reading: Reading, rules: SourceRules) -> Finding | None:
    """An embargo can't hold back a change to a published story, so one dated ahead is a leak."""
    article, now = reading.article, rules.window.now
    if rules.given.is_built_folder or not (article.page and reading.front.first("updated")):
        return None
    if rules.filters.excluding_path(article.source) or article.host_status == "draft":
        return None
    updated = read_time_of_change(reading.front, rules.dates)
    if updated and updated.instant > now - _LONGEST_CORRECTION:  # so it is worth a second reading
        as_typed = read_source(article, rules, at_any_age=True).front
        updated = read_time_of_change(as_typed, rules.dates)
    if not (updated and GRACE < first_instant(updated, rules.dates) - now <= _FARTHEST_CHANGE):
        return None
    message = (
        f"it is published, but its change is dated {updated}. "
        "An embargo can't hold back a change, so no sitemap was written"
    )
    fix = "Don't deploy this build. Take the change out, and push it at that time."
    return new_finding("embargo-leak", message, fix)

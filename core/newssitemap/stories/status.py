"""An article's status: the first that applies, in the order of `STATUSES`.

Nothing here opens a page or changes anything. `by_source` needs the source alone. Where that
leaves the question open, `by_page` is given what was read of the built page.
"""

import math

from msgspec.structs import replace

from newssitemap.findings import Finding, new_finding
from newssitemap.frontmatter import values
from newssitemap.frontmatter.header import TypedHeader
from newssitemap.frontmatter.keys import DRAFT_FLAGS
from newssitemap.frontmatter.opt_outs import OptOut, find_opt_out
from newssitemap.phrasing import counted, printable, quoted
from newssitemap.rules import dates
from newssitemap.rules.dates import EASTMOST, USUAL_LEAD, Moment, with_blanks
from newssitemap.sites import ReadySite
from newssitemap.stories.built_page import Built
from newssitemap.stories.decision import Decision, PublicEarly, Reason, invalid
from newssitemap.stories.published import GREGORIAN_FIX
from newssitemap.stories.reading import Reading

_DRAFT = "the site's generator holds it as a draft", "When it is ready, publish it there."
_UNREADABLE = "the site's generator could not read it", "Mend what its log says of this file."
_DRAFT_UNTIL_ITS_DATE = Reason(
    "the site's generator holds it as a draft until its date",
    "Rebuild once that date has come, by the real clock.",
)
_HELD_TRANSLATION = Reason(
    "it has no date of its own, and the embargo holds it back with its original",
    "To have it listed too, give it that story's date.",
)


def by_source(reading: Reading, site: ReadySite) -> Decision | None:
    article, date, window = reading.article, reading.date, site.window
    if article.host_status == "draft":
        return Decision("draft", Reason(*article.reason() or _DRAFT))
    opt_out = find_opt_out(reading.front, window.now)
    is_held_but_no_draft = article.embargoed and not (opt_out and opt_out.is_draft)
    if is_held_but_no_draft and (held := _held_for_its_header(reading, site)):
        return held
    if opt_out:
        return _opted_out(opt_out, reading, site)
    if setting := site.filters.excluding_setting(article.source, reading.front):
        cause = f"the setting {site.names.ours(setting)} leaves it out"
        return Decision("excluded", Reason(cause, change="change that setting"))
    if article.host_status == "invalid":
        findings = tuple(article.findings())
        reason = None if findings else Reason(*article.reason() or _UNREADABLE)
        return Decision("invalid", reason, findings)
    if article.host_status == "undated":
        is_fresh = date.moment and window.holds(date.moment.instant)
        return _undated(reading, tuple(article.findings()) if is_fresh else ())
    if article.host_status == "held" and not (date.moment and date.latest > window.now):
        return Decision("draft", _DRAFT_UNTIL_ITS_DATE)
    if article.embargoed and date.latest == -math.inf:
        return Decision("future", _HELD_TRANSLATION)
    if date.fault or date.doubt or article.is_held:
        return None
    if not date.moment:
        old = Reason(f"its date can't be read, but shows {date.year}")
        return Decision("expired", old) if date.year else _undated(reading)
    return _out_of_the_window(reading, date.moment, site) if date.latest < window.start else None


def by_page(reading: Reading, built: Built, site: ReadySite) -> Decision:
    article, date, obstacle = reading.article, reading.date, built.obstacle
    if not date.moment:
        # A date is not worth a finding on a page that would stay out with any other date.
        if obstacle and obstacle.status != "invalid" and not article.embargoed:
            return obstacle
        fault = date.fault
        if fault and article.embargoed:
            fault = replace(fault, fix=with_blanks(fault.fix))
        return invalid(*filter(None, [fault]), *built.notes)
    if date.latest < site.window.start:
        decision = _out_of_the_window(reading, date.moment, site)
        is_worth_asking = date.doubt and (not obstacle or obstacle.status == "invalid")
        return replace(decision, findings=(date.doubt,)) if is_worth_asking else decision
    if article.is_held or _is_early(date.moment, site):
        return _coming(reading, date.moment, built, site)
    if obstacle:
        return obstacle
    findings = (*built.notes, *_listed_early(date.moment, site))
    return Decision("listed", findings=findings, expires=site.window.expiry(date.moment.instant))


def release_time(reading: Reading, site: ReadySite) -> float | None:
    """When a build will publish a held story as it stands, if one ever will."""
    date, now = reading.date, site.window.now
    due = date.latest if date.latest > now else reading.generators_instant(site)
    return due if now < due < math.inf and reading.article.host_status != "invalid" else None


def _held_for_its_header(reading: Reading, site: ReadySite) -> Decision | None:
    """The generator never sees a held story, so we must say that it would refuse this one."""
    article, fault = reading.article, reading.date.fault
    if article.host_status == "invalid":
        cause, fix = article.reason() or ("the generator would refuse it", "Check its header.")
    elif fault and fault.code == "bad-front-matter":
        cause, fix = fault.message, fault.fix
    else:
        return None
    if reading.date.latest <= site.window.now and reading.front.own.keys().isdisjoint(DRAFT_FLAGS):
        return invalid(new_finding("bad-front-matter", f"it is held back, since {cause}", fix))
    # Logs are often public, and the mended header may show a coming story's headline.
    message = "its header has a fault, so it is held back"
    finding = new_finding("bad-front-matter", message, "Ask newssitemap explain for the fix.")
    return Decision("invalid", Reason(cause, with_blanks(fix)), (finding,))


def _opted_out(opt_out: OptOut, reading: Reading, site: ReadySite) -> Decision:
    cause, change = _where_it_has(opt_out, reading, site)
    way, is_public = site.phrases.draft, reading.article.page
    if opt_out.is_draft:
        first_step = f"To take the page down, use {way}." if is_public else ""
        return Decision("draft", Reason(cause, change=change, first_step=first_step))
    fix = f"To take its page down, use {way}." if is_public else ""
    return Decision("opted-out", Reason(cause, fix, change))


def _where_it_has(opt_out: OptOut, reading: Reading, site: ReadySite) -> tuple[str, str]:
    """The cause, and the change that would have it listed."""
    article, key, line = reading.article, opt_out.key, opt_out.words
    if key in reading.cut_keys:
        cause = f"it has {line}, but below a line at which the generator ended its header"
        return cause, "take that out of its header"
    if values.is_blank(reading.front.own.get(key)):
        pattern = quoted(site.lookup.pattern_that_gives(key, article.source) or "")
        cause = f"the pattern {pattern} in the setting {site.names.ours('defaults')} gives it"
        return f"{cause} {line}", "change that setting"
    if (header := TypedHeader.of(article.texts())) and header.only_inherits(key):
        cause = f"it inherits {line} from a folder's front matter, such as .meta.yml"
        return cause, "take that out of the folder's file"
    if article.typed(key) == "":
        cause = f"it gets {line} from {site.phrases.default_front_matter}"
        return cause, "change that, or give it a line of its own"
    return f"it has {line}", "take that out of its front matter"


def _undated(reading: Reading, findings: tuple[Finding, ...] = ()) -> Decision:
    key = ".".join(reading.front.paths["date"][1])  # the first is news_date
    cause = "it has no date of its own, so it is not taken for news"
    fix = f"If it is a story, give its front matter a line like {key}: {{now}}."
    return Decision("undated", Reason(*reading.article.reason() or (cause, fix)), findings)


def _out_of_the_window(reading: Reading, date: Moment, site: ReadySite) -> Decision:
    if not (year := reading.date.year):
        return Decision("expired", expires=site.window.expiry(reading.date.latest))
    reason = Reason(f"its year, {year}, can't be a story's", "Correct the year.")
    if dates.may_be_of_another_calendar(year):
        reason = Reason(f"its year, {year}, seems to be of another calendar", GREGORIAN_FIX)
    return Decision("expired" if date.instant < site.window.start else "future", reason)


def _is_early(date: Moment, site: ReadySite) -> bool:
    """With no zone set, a date alone is due once that day has begun anywhere."""
    in_any_zone = date.alone and date.local and not site.dates.zone
    lead = 0 if site.settings.embargo else max(site.window.early, EASTMOST if in_any_zone else 0)
    return site.window.now < date.instant - lead


def _coming(reading: Reading, date: Moment, built: Built, site: ReadySite) -> Decision:
    article, obstacle = reading.article, built.obstacle
    coming = Decision("draft" if article.host_status == "held" else "future", due=date.instant)
    if not obstacle:
        coming = replace(coming, foreseen_notes=built.notes)
    elif obstacle.findings:
        coming = replace(coming, foreseen_fault=obstacle.findings[0])
    else:
        coming = replace(coming, reason=obstacle.reason)
    if doubt := reading.date.doubt:  # so its date is no reason to rebuild
        coming = replace(coming, due=None, findings=(doubt,))

    # A site that makes `future-date` a failure relies on it to stop every leak.
    stops_leaks = site.finding_levels.get("future-date") in ("warning", "error")
    is_worth_saying = stops_leaks or not (obstacle or doubt)
    has_page = article.page and not (obstacle and obstacle.status == "no-page")
    if not (has_page and is_worth_saying):
        return coming
    return replace(coming, public_early=_public_early(article.source, date, site))


def _public_early(source: str, date: Moment, site: ReadySite) -> PublicEarly:
    in_utc = date.local and str(date.at.tzinfo).endswith("UTC")
    may_be_local = in_utc and date.instant - site.window.now <= EASTMOST
    zone_setting = site.names.in_force("timezone", site.settings.timezone)
    return PublicEarly(
        printable(source),
        str(date),
        date.instant,
        site.finding_levels.get("future-date", "notice"),
        site.names.ours("embargo"),
        is_embargo_broken=bool(site.settings.embargo),
        is_built_folder=site.given.is_built_folder,
        zone_setting=zone_setting if may_be_local else "",
    )


def _listed_early(date: Moment, site: ReadySite) -> tuple[Finding, ...]:
    lead = date.instant - site.window.now
    may_have_begun = date.alone and not site.dates.zone  # its day, in the author's zone
    if lead <= USUAL_LEAD or may_have_begun:
        return ()
    message = f"it is listed {counted(round(lead / 60), 'minute')} before its date, {date}"
    lower, embargo = site.names.ours("early_minutes"), site.names.ours("embargo")
    fix = f"If it must wait, lower {lower}, or set {embargo} to true to hold its page back too."
    return (new_finding("listed-early", message, fix),)

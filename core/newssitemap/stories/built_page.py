"""An article's built page: whether it lets the article be listed, and if so its story."""

import os.path
from urllib.parse import unquote

import msgspec

from newssitemap import disk
from newssitemap.errors import Fault
from newssitemap.findings import BUILD_LEVELS, Finding, new_finding
from newssitemap.frontmatter.opt_outs import original_elsewhere
from newssitemap.pages.facts import Page, find_obstacle
from newssitemap.phrasing import quoted
from newssitemap.records import Article
from newssitemap.rules import urls
from newssitemap.sites import ReadySite
from newssitemap.stories.decision import Decision, Reason, invalid
from newssitemap.stories.reading import Reading
from newssitemap.stories.story import Story, read_story


class Built(msgspec.Struct, frozen=True):
    page: Page | None = None
    obstacle: Decision | None = None
    """What keeps the article out whatever its date: its page, its address or a bad value."""
    story: Story | None = None
    notes: tuple[Finding, ...] = ()
    """The findings that cost it a detail, but not its place."""


def read_built(reading: Reading, site: ReadySite) -> Built:
    """A held story has no page yet, so it is judged as if its page had no tags."""
    article, date = reading.article, reading.date.moment
    url = urls.join(site.url, article.url)
    page = None if article.is_held else read_page(article, url, site)
    judged = Page(b"", url or site.url) if article.is_held else page
    if obstacle := _obstacle(reading, url, judged, site):
        return Built(page, obstacle, notes=reading.notes)
    has_a_drafts_address = article.is_held and article.page
    own = [] if has_a_drafts_address else list(article.findings())
    if any(BUILD_LEVELS.get(each.code, each.level) != "notice" for each in own):
        return Built(page, invalid(*own), notes=reading.notes)
    if not (judged and date):
        return Built(page, notes=reading.notes)
    notes = list(reading.notes)
    try:
        story = read_story(article, reading.front, date, judged, site, notes.append)
    except Fault as fault:
        needs_its_page = article.is_held and site.publication.asks_pages
        return Built(page, None if needs_its_page else invalid(fault.finding), notes=tuple(notes))
    return Built(page, None, story, (*notes, *own))


def read_page(article: Article, url: str | None, site: ReadySite) -> Page | None:
    """None where the output folder has no page that is this article's own."""
    if article.page is None or article.overwritten_by:
        return None
    try:
        data = disk.read(f"{site.output}/{article.page}", Page.MAX_BYTES)
    except (FileNotFoundError, IsADirectoryError, NotADirectoryError):
        return None
    # An earlier run's tags are about to be replaced, so what they say no longer counts.
    return Page(
        data,
        url or site.url,
        site_url=site.url,
        as_its_theme_wrote_it=site.settings.robots_meta is not False,
        only_to_read=not site.marks_every_story,
    )


def own_urls(article: Article, url: str | None, site: ReadySite) -> list[str]:
    """`url`; and the address that the theme gives it, where `site_url` has replaced that."""
    themes = site.generators_url
    if not themes or themes == site.url:
        return [url or site.url]
    return [url or site.url, urls.join(themes, article.url) or themes]


def _obstacle(
    reading: Reading, url: str | None, page: Page | None, site: ReadySite
) -> Decision | None:
    article = reading.article
    if article.overwritten_by:
        return invalid(duplicate_url(url or article.url, article.overwritten_by))
    if not page:
        missing = f"the output folder has no {article.page}"
        cause = "the build wrote no page for it" if article.page is None else missing
        return Decision("no-page", Reason(cause, change="have the generator write its page"))
    if not url:
        return invalid(_bad_url(article.url, "is not a valid address"))
    if left_out := _left_out_by_markup(reading, page, site):
        return left_out
    has_no_address_yet = article.is_held and not article.url
    fault = None if has_no_address_yet else _address_fault(url, site)
    return invalid(fault) if fault else None


def duplicate_url(url: str, other: str) -> Finding:
    message = f"{other} has the same address, {quoted(url)}, so this one is not listed"
    return new_finding("duplicate-url", message, "Give one of them another slug.")


def _left_out_by_markup(reading: Reading, page: Page, site: ReadySite) -> Decision | None:
    article, addresses = reading.article, own_urls(reading.article, page.url, site)
    obstacle = find_obstacle(page, site.window.now, *addresses)
    if obstacle and obstacle.kind != "not-canonical":
        return Decision(obstacle.kind, _since_its_page(obstacle.problem))
    if article.host_status == "redirect":
        return Decision("redirect", _since_its_page("redirects to another"))
    if original := original_elsewhere(reading.front, addresses):
        cause = f"its front matter names {original} as canonical"
        return Decision("not-canonical", Reason(cause, change="remove that line"))
    if _is_escaped_copy(article.page or "", page, site):
        cause = f"it is a copy of {page.canonical} under an escaped name"
        return Decision("not-canonical", Reason(cause, "Nothing needs doing."))
    if not (obstacle and page.canonical):
        return None
    reason = _since_its_page(obstacle.problem)
    is_syndicated = not any(urls.same_site(page.canonical, url) for url in addresses)
    if is_syndicated or page.has("html[amp], html[⚡]"):  # neither copy is a mistake
        return Decision("not-canonical", reason)
    message = f"its built page {obstacle.problem}, so it is not listed"
    fix = f"Correct the link, or the site's address, so that it is {page.url}."
    return Decision("not-canonical", reason, (new_finding("not-canonical", message, fix),))


def _since_its_page(does: str) -> Reason:
    return Reason(f"its built page {does}", change="take that tag out of its template or its text")


def _is_escaped_copy(path: str, page: Page, site: ReadySite) -> bool:
    """Exporters save `café/` as `caf%c3%a9/` too, for servers that don't decode an address."""
    if (original := unquote(path)) == path or not page.canonical:
        return False
    names_the_original = urls.key_of(page.canonical).endswith(urls.page_key(path))
    return names_the_original and os.path.isfile(site.output / original)


def _address_fault(url: str, site: ReadySite) -> Finding | None:
    scope = site.scope
    if problem := urls.length_problem(url):
        return _bad_url(url, problem)
    if urls.covers(scope, url):
        return None
    if urls.differ_in_host(url, scope):
        setting = f"{site.names.to_set('site_url')} to {urls.resolve(url, '/')}"
        fix = (
            f"If the site is served there, set {setting}. If not, give it an address on this site."
        )
        return _bad_url(url, "is on another host", fix)
    problem = f"is outside {scope}, which is all that the sitemap may cover"
    return _bad_url(url, problem, "Move the sitemap up, or exclude this source.")


def _bad_url(url: str, problem: str, fix: str = "Give it a shorter, plainer slug.") -> Finding:
    return new_finding("bad-url", f"address {quoted(url)} {problem}, so it is not listed", fix)

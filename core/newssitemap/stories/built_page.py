"""The statuses that an article's built page and its address decide."""

import os.path
from urllib.parse import unquote

from newssitemap import disk
from newssitemap.findings import Finding, new_finding
from newssitemap.frontmatter.lookup import FrontMatter, canonical_named
from newssitemap.pages.facts import Page, find_obstacle
from newssitemap.phrasing import quoted
from newssitemap.records import Article
from newssitemap.rules import urls
from newssitemap.sites import ReadySite
from newssitemap.stories.decision import IF_MEANT, Decision, invalid

_NO_PAGE_FIX = f"{IF_MEANT} have the generator write its page."
_PAGE_FIX = f"{IF_MEANT} take that tag out of its template or its text."


def read_page(article: Article, url: str | None, site: ReadySite) -> Page | None:
    """None where the output folder has no page that is this article's own."""
    if article.page is None or article.overwritten_by:
        return None
    try:
        data = disk.read(f"{site.output}/{article.page}", Page.MAX_BYTES)
    except (FileNotFoundError, IsADirectoryError, NotADirectoryError):
        return None
    # An earlier run's robots tag is about to be replaced, so what it says no longer counts.
    is_replaced = site.settings.robots_meta
    return Page(data, url or site.url, site_url=site.url, skip_our_robots_tag=is_replaced)


def left_out_by_page(
    article: Article, front: FrontMatter, url: str | None, page: Page | None, site: ReadySite
) -> Decision | None:
    if article.overwritten_by:
        return invalid(duplicate_url(url or article.url, article.overwritten_by))
    if article.page is None:
        return Decision("no-page", "the build wrote no page for it", _NO_PAGE_FIX)
    if not page:
        return Decision("no-page", f"the output folder has no {article.page}", _NO_PAGE_FIX)
    if not url:
        return invalid(_bad_url(article.url, "is not a valid address"))
    if left_out := _left_out_by_markup(article, front, page, site):
        return left_out
    faults = [fault] if (fault := _address_fault(url, site)) else list(article.faults())
    return invalid(*faults) if faults else None


def duplicate_url(url: str, other: str) -> Finding:
    message = f"{other} has the same address, {quoted(url)}, so this one is not listed"
    return new_finding("duplicate-url", message, "Give one of them another slug.")


def _left_out_by_markup(
    article: Article, front: FrontMatter, page: Page, site: ReadySite
) -> Decision | None:
    own_urls = [page.url]
    if site.generators_url and site.generators_url != site.url:
        own_urls += filter(None, [urls.join(site.generators_url, article.url)])
    obstacle = find_obstacle(page, site.window.now, *own_urls)
    if obstacle and obstacle.kind != "not-canonical":
        return Decision(obstacle.kind, f"its built page {obstacle.problem}", _PAGE_FIX)
    if article.host_status == "redirect":
        return Decision("redirect", "its built page redirects to another", _PAGE_FIX)
    named = canonical_named(front, page.url)
    if named and not any(urls.same_site(named, url) for url in own_urls):
        cause = f"its front matter names {named} as canonical"
        return Decision("not-canonical", cause, f"{IF_MEANT} remove that line.")
    if _is_escaped_copy(article.page or "", page, site):
        cause = f"it is a copy of {page.canonical} under an escaped name"
        return Decision("not-canonical", cause, "Nothing needs doing.")
    if not (obstacle and page.canonical):
        return None
    cause = f"its built page {obstacle.problem}"
    is_syndicated = not any(urls.same_site(page.canonical, url) for url in own_urls)
    if is_syndicated or page.has("html[amp], html[⚡]"):  # neither copy is a mistake
        return Decision("not-canonical", cause, _PAGE_FIX)
    fix = f"Correct the link, or the site's address, so that it is {page.url}."
    finding = new_finding("not-canonical", f"{cause}, so it is not listed", fix)
    return Decision("not-canonical", cause, findings=(finding,))


def _is_escaped_copy(path: str, page: Page, site: ReadySite) -> bool:
    """Exporters save `café/` as `caf%c3%a9/` too, for servers that don't decode an address."""
    if (original := unquote(path)) == path or not page.canonical:
        return False
    names_the_original = urls.key_of(page.canonical).endswith(urls.page_key(path))
    return names_the_original and os.path.isfile(site.output / original)


def _address_fault(url: str, site: ReadySite) -> Finding | None:
    scope = site.scope
    if problem := urls.url_problem(url):
        return _bad_url(url, problem)
    if urls.covers(scope, url):
        return None
    if urls.host_of(url) != urls.host_of(scope):
        setting = f"{site.names.to_set('site_url')} to {urls.resolve(url, '/')}"
        fix = (
            f"If the site is served there, set {setting}. If not, give it an address on this site."
        )
        return _bad_url(url, "is on another host", fix)
    problem = f"is outside {scope}, which is all that the sitemap may cover"
    return _bad_url(url, problem, "Move the sitemap up, or exclude this source.")


def _bad_url(url: str, problem: str, fix: str = "Give it a shorter, plainer slug.") -> Finding:
    return new_finding("bad-url", f"address {quoted(url)} {problem}, so it is not listed", fix)

"""The statuses that an article's built page and its address decide."""

from newssitemap import disk
from newssitemap.findings import Finding, new_finding
from newssitemap.frontmatter.lookup import FrontMatter
from newssitemap.pages.facts import Page
from newssitemap.pages.obstacles import find_obstacle
from newssitemap.phrasing import quoted
from newssitemap.records import Article
from newssitemap.rules import urls
from newssitemap.stories.opting_out import canonical_named
from newssitemap.stories.output import Output
from newssitemap.stories.rules import SiteRules
from newssitemap.stories.status import IF_MEANT, LeftOut, invalid

_NO_PAGE_FIX = f"{IF_MEANT} have the generator write its page."
_PAGE_FIX = f"{IF_MEANT} take that tag out of its template or its text."


def read_page(article: Article, url: str | None, rules: SiteRules) -> Page | None:
    """None where the output folder has no page that is this article's own."""
    if article.page is None or article.overwritten_by:
        return None
    try:
        data = disk.read(f"{rules.output.folder}/{article.page}", Page.MAX_BYTES)
    except (FileNotFoundError, IsADirectoryError, NotADirectoryError):
        return None
    site_url = rules.output.url
    # An earlier run's robots tag is about to be replaced, so what it says no longer counts.
    return Page(data, url or site_url, site_url=site_url, skip_our_robots_tag=rules.robots_meta)


def left_out_by_page(
    article: Article, front: FrontMatter, url: str | None, page: Page | None, rules: SiteRules
) -> LeftOut | None:
    if article.overwritten_by:
        return invalid(duplicate_url(url or article.url, article.overwritten_by))
    if article.page is None:
        return LeftOut("no-page", "the build wrote no page for it", _NO_PAGE_FIX)
    if not page:
        return LeftOut("no-page", f"the output folder has no {article.page}", _NO_PAGE_FIX)
    if not url:
        return invalid(_bad_url(article.url, "is not a valid address"))
    if left_out := _left_out_by_markup(article, front, page, rules.output, rules.window.now):
        return left_out
    faults = [fault] if (fault := _address_fault(url, rules.scope)) else list(article.faults())
    return invalid(*faults) if faults else None


def duplicate_url(url: str, other: str) -> Finding:
    message = f"{other} has the same address, {quoted(url)}, so this one is not listed"
    return new_finding("duplicate-url", message, "Give one of them another slug.")


def _left_out_by_markup(
    article: Article, front: FrontMatter, page: Page, output: Output, now: float
) -> LeftOut | None:
    own_urls = [page.url]
    if output.generators_url and output.generators_url != output.url:
        own_urls += filter(None, [urls.join(output.generators_url, article.url)])
    obstacle = find_obstacle(page, now, *own_urls)
    if obstacle and obstacle.kind != "not-canonical":
        return LeftOut(obstacle.kind, f"its built page {obstacle.problem}", _PAGE_FIX)
    if article.host_status == "redirect":
        return LeftOut("redirect", "its built page redirects to another", _PAGE_FIX)
    named = canonical_named(front, page.url)
    if named and not any(urls.same_site(named, url) for url in own_urls):
        cause = f"its front matter names {named} as canonical"
        return LeftOut("not-canonical", cause, f"{IF_MEANT} remove that line.")
    if not (obstacle and page.canonical):
        return None
    cause = f"its built page {obstacle.problem}"
    is_syndicated = not any(urls.same_site(page.canonical, url) for url in own_urls)
    if is_syndicated or page.has("html[amp], html[⚡]"):  # neither copy is a mistake
        return LeftOut("not-canonical", cause, _PAGE_FIX)
    fix = f"Correct the link, or the site's address, so that it is {page.url}."
    finding = new_finding("not-canonical", f"{cause}, so it is not listed", fix)
    return LeftOut("not-canonical", cause, findings=(finding,))


def _address_fault(url: str, scope: str) -> Finding | None:
    if problem := urls.url_problem(url):
        return _bad_url(url, problem)
    if urls.covers(scope, url):
        return None
    if urls.host_of(url) != urls.host_of(scope):
        return _bad_url(url, "is on another host", "Give it an address on this site.")
    problem = f"is outside {scope}, which is all that the sitemap may cover"
    return _bad_url(url, problem, "Move the sitemap up, or exclude this source.")


def _bad_url(url: str, problem: str, fix: str = "Give it a shorter, plainer slug.") -> Finding:
    return new_finding("bad-url", f"address {quoted(url)} {problem}, so it is not listed", fix)

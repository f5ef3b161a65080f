"""The built page is the judge: it must exist, want to be indexed, and be where we say it is."""

from newssitemap.building.edition import Edition
from newssitemap.findings import Fault, Finding, quoted
from newssitemap.records import Article
from newssitemap.report import Status
from newssitemap.rules import urls
from newssitemap.rules.head import MAX_HEAD_BYTES, Head, read_head


class Refusal(Exception):
    """Raised where the page itself keeps an article out."""

    def __init__(self, status: Status, cause: str, finding: Finding | None = None) -> None:
        super().__init__(status, cause, finding)
        self.status, self.cause, self.finding = status, cause, finding


def admit(article: Article, edition: Edition, url: str | None) -> tuple[str, str | None]:
    """The page's address and its og:image. Raises `Refusal` or `Fault`."""
    if article.overwritten_by:
        raise duplicate(url or article.url, article.overwritten_by)
    head = _read(article, edition, url or edition.url)
    if head.noindex:
        raise Refusal("noindex", "its built page tells search engines not to index it")
    if head.redirect or article.host_status == "redirect":
        raise Refusal("redirect", f"its built page redirects to {head.redirect or 'another'}")
    loc = _listable(article, edition, url)
    if head.canonical and not _is_own(head.canonical, article, edition, loc):
        cause = f"its built page names {head.canonical} as canonical"
        fix = f"Correct the link, or the site's address, so that it is {loc}."
        fault = Finding("not-canonical", f"{cause}, so it is not listed", fix)
        syndicated = _site_of(head.canonical) not in map(_site_of, (loc, edition.host_url or loc))
        raise Refusal("not-canonical", cause, None if syndicated else fault)
    image = head.image and _public(head.image, edition)
    return loc, image if image and not urls.url_problem(image) else None


def duplicate(url: str, other: str) -> Fault:
    message = f"{other} has the same address, {quoted(url)}, so this one is not listed"
    return Fault("duplicate-url", message, "Give one of them another slug.")


def _read(article: Article, edition: Edition, url: str) -> Head:
    if article.page is None:
        raise Refusal("no-page", "the build wrote no page for it")
    try:
        with (edition.site.output / article.page).open("rb") as page:
            return read_head(page.read(MAX_HEAD_BYTES), url)
    except (FileNotFoundError, IsADirectoryError, NotADirectoryError):
        raise Refusal("no-page", f"the output folder has no {article.page}") from None


def _listable(article: Article, edition: Edition, url: str | None) -> str:
    problem = urls.url_problem(url) if url else "is not a valid address"
    if problem or not url:
        fix = "Give it a shorter, plainer slug."
    elif not urls.covers(edition.scope, url):
        problem = f"is outside {edition.scope}, which is all that the sitemap may cover"
        fix = "Move the sitemap up, or exclude this source."
        if urls.host_of(url) != urls.host_of(edition.scope):
            problem, fix = "is on another host", "Give it an address on this site."
    elif fault := next(iter(article.faults()), None):
        raise Fault(fault.code, fault.message, fault.fix)
    else:
        return url
    message = f"address {quoted(url or article.url)} {problem}, so it is not listed"
    raise Fault("bad-url", message, fix)


def _is_own(canonical: str, article: Article, edition: Edition, loc: str) -> bool:
    if canonical == loc:
        return True
    hosts_own = edition.host_url and urls.join(edition.host_url, article.url)
    return any(urls.is_canonical(url, canonical) for url in (loc, hosts_own) if url)


def _site_of(url: str) -> str:
    return (urls.host_of(url)[0] or "").removeprefix("www.")


def _public(url: str, edition: Edition) -> str:
    """An address that a theme made from the host's, moved to where the site really is."""
    if edition.host_url and url.startswith(edition.host_url) and not url.startswith(edition.url):
        return edition.url + url.removeprefix(edition.host_url)
    return url

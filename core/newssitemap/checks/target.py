"""One run of `check`, over any number of targets."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import msgspec

from newssitemap.checks.against import Edition, deploy_faults
from newssitemap.checks.files import Checker, Tally
from newssitemap.checks.pages import Pages, Progress
from newssitemap.errors import Absent, Elsewhere, Unavailable
from newssitemap.findings import Finding
from newssitemap.origins.choose import choose_origin, is_url
from newssitemap.origins.folder import Folder
from newssitemap.origins.origin import Origin
from newssitemap.pages.facts import Page
from newssitemap.rules.dates import Window
from newssitemap.rules.format import DIALECTS
from newssitemap.sitemap.entries import Listing, read_articles


class Check(msgspec.Struct, kw_only=True):
    window: Window
    dialect: str
    pages: bool
    markup: bool
    filename: str
    site_url: str | None
    allowed: Sequence[str] = ()
    progress: Progress | None = None
    tally: Tally = msgspec.field(default_factory=Tally)
    remarks: list[str] = []
    """What could not be looked at, through no fault of the site's."""
    unread_pages: int = 0
    """Those of the live site that could not be compared."""

    def findings_of(self, target: str) -> list[Finding]:
        """Raises `OSError` if the target can't be read."""
        with closing(choose_origin(target, self.filename, self.site_url)) as origin:
            pages = None
            if self.pages or self.markup:
                pages = Pages(origin, self.window.now, self.progress, markup=self.markup)
            checker = Checker(origin, DIALECTS[self.dialect], self.window, pages, self.tally)
            findings = checker.run()
        if checker.lists_local_urls and not is_url(target):
            self.remarks.append(f"{target} lists addresses on this machine, so don't deploy it.")
        self.remarks += pages.remarks if pages else []
        return findings

    def compare(self, targets: Sequence[str], live: str) -> list[Finding]:
        """Raises `OSError` if the live sitemap is there, but can't be read."""
        with ExitStack() as origins:
            try:
                deployed = self._edition([live], None, origins)
            except Absent:
                if not (is_url(live) or Path(live).is_dir()):
                    raise  # more likely a slip in the path
                self.remarks.append(f"{live} has no sitemap yet, as before a first deploy.")
                return []
            try:
                new = self._edition(targets, self.site_url, origins)
            except Unavailable as error:  # which is a finding already
                self.remarks.append(f"Nothing was compared with the live sitemap, since {error}.")
                return []
            return list(deploy_faults(new, deployed, self.window, targets[0], self.allowed))

    def _edition(self, targets: Sequence[str], site_url: str | None, opened: ExitStack) -> Edition:
        origins = [choose_origin(target, self.filename, site_url) for target in targets]
        articles: dict[str, tuple[str, Listing]] = {}
        for origin in origins:
            opened.callback(origin.close)
            own = read_articles(origin)
            origin.locate(own)
            articles |= own
        folders = [each for each in origins if isinstance(each, Folder)]
        return Edition(
            articles,
            partial(self._page, origins),
            lambda url: any(each.redirects(url) for each in folders),
        )

    def _page(self, origins: Sequence[Origin], url: str) -> Page | None:
        for origin in origins:
            try:
                origin.locate([url])  # for a folder whose sitemap has no article to place it by
                return origin.page(url)
            except (Absent, Elsewhere):
                continue
            except Unavailable as error:
                self.remarks.append(f"{url} was not compared, since it {error}.")
                self.unread_pages += 1
        return None

"""One run of `check`, over any number of targets."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path

import msgspec

from newssitemap.checks.against import Comparison
from newssitemap.checks.editions import read_edition
from newssitemap.checks.files import Checker, Tally
from newssitemap.checks.pages import Pages, Progress
from newssitemap.errors import Absent, Unavailable
from newssitemap.findings import Finding
from newssitemap.origins.choose import choose_origin, is_url
from newssitemap.rules.dates import Window
from newssitemap.rules.format import DIALECTS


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
    unread_pages: dict[str, str] = {}
    """For each page of the live site that could not be compared, why."""
    has_lasting_change: bool = False
    """Whether the deploy would break a live story's address, or move its date."""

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

    def live_address(self, target: str) -> str:
        """Where a built sitemap will be served. Raises `OSError`."""
        with closing(choose_origin(target, self.filename, self.site_url)) as origin:
            read_edition([origin])
            if not origin.address:
                problem = f"{target} holds none of the pages that its sitemap lists"
                raise Unavailable(f"{problem}, so its address is unknown. Give --site-url")
            return origin.address

    def compare(self, targets: Sequence[str], live: str) -> list[Finding]:
        """Raises `OSError` if the live sitemap is there, but can't be read."""
        with ExitStack() as opened:
            built = [choose_origin(each, self.filename, self.site_url) for each in targets]
            deployed = choose_origin(live, self.filename, follows_a_move=True)
            for origin in (*built, deployed):
                opened.callback(origin.close)
            try:
                new = read_edition(built)
            except Unavailable as error:  # which is a finding already
                self.remarks.append(f"Nothing was compared with the live sitemap, since {error}.")
                return []
            try:
                old = read_edition([deployed], new.home)
            except Absent:
                if not (is_url(live) or Path(live).is_dir()):
                    raise  # more likely a slip in the path
                self.remarks.append(f"{live} has no sitemap yet, as before a first deploy.")
                return []
            comparison = Comparison(new, old, self.window, targets[0])
            changes = list(comparison.changes(self.allowed))
        self.unread_pages |= comparison.unread_pages
        self.remarks += (
            f"{url} was not compared, since it {why}."
            for url, why in comparison.unread_pages.items()
        )
        self.has_lasting_change |= any(each.is_lasting for each in changes)
        return [each.finding for each in changes]

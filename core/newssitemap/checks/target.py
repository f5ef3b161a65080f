"""One run of `check`, over any number of targets."""

import os
from collections.abc import Sequence
from contextlib import ExitStack, closing

import msgspec

from newssitemap.checks.against import Comparison
from newssitemap.checks.editions import Edition, read_edition
from newssitemap.checks.files import Checker, Tally
from newssitemap.checks.last_build import LastBuild
from newssitemap.checks.pages import Pages, Progress
from newssitemap.errors import Absent, Unavailable
from newssitemap.findings import Finding
from newssitemap.origins.choose import choose_origin, is_url
from newssitemap.origins.folder import Folder
from newssitemap.origins.origin import Origin
from newssitemap.rules.dates import Window
from newssitemap.rules.format import DIALECTS


class Check(msgspec.Struct, kw_only=True):
    now: float
    dialect: str
    pages: bool
    markup: bool
    filename: str | None
    max_age_hours: float | None
    site_url: str | None
    allowed: Sequence[str] = ()
    progress: Progress | None = None
    tally: Tally = msgspec.field(default_factory=Tally)
    remarks: list[str] = []
    """What could not be looked at, through no fault of the site's."""
    unread_pages: dict[str, Unavailable] = {}
    """For each page of the live site that could not be compared, why."""
    has_lasting_change: bool = False
    """Whether the deploy would break a live story's address, or move its date."""
    builds: dict[str, LastBuild] = {}

    def build_of(self, target: str) -> LastBuild:
        if target not in self.builds:
            self.builds[target] = LastBuild(target, self.filename, self.max_age_hours)
        return self.builds[target]

    def window_of(self, target: str) -> Window:
        return Window(self.now, self.build_of(target).max_age_hours)

    def _origin(self, target: str) -> Origin:
        return choose_origin(target, self.build_of(target).filename, self.site_url)

    def findings_of(self, target: str) -> list[Finding]:
        """Raises `OSError` if the target can't be read."""
        with closing(self._origin(target)) as origin:
            pages = None
            if self.pages or self.markup:
                pages = Pages(origin, self.now, self.progress, markup=self.markup)
            window = self.window_of(target)
            checker = Checker(origin, DIALECTS[self.dialect], window, pages, self.tally)
            findings = checker.run()
        if checker.lists_local_urls and not is_url(target):
            self.remarks.append(f"{target} lists addresses on this machine, so don't deploy it.")
        self.remarks += pages.remarks if pages else []
        return findings

    def live_address(self, target: str) -> str:
        """Where a built sitemap will be served. Raises `OSError`."""
        with closing(self._origin(target)) as origin:
            return _address_of(read_edition([origin]), target)

    def compare(self, targets: Sequence[str], live: str | None) -> list[Finding]:
        """With no `live`, it is the site that the targets were built for.

        Raises `OSError` if the live sitemap is there, but can't be read.
        """
        build, window = self.build_of(targets[0]), self.window_of(targets[0])
        with ExitStack() as opened:
            built = [opened.enter_context(closing(self._origin(each))) for each in targets]
            try:
                new = read_edition(built)
            except Unavailable as error:  # which is a finding already
                if not live:
                    raise
                self.remarks.append(f"Nothing was compared with the live sitemap, since {error}.")
                return []
            live = live or _address_of(new, targets[0])
            deployed = choose_origin(live, build.filename, follows_a_move=True)
            opened.callback(deployed.close)
            has_archive = os.path.isdir(live)
            try:
                old = read_edition([deployed], new.home)
            except Absent:
                if not (is_url(live) or has_archive):
                    raise  # more likely a slip in the path
                self.remarks.append(f"{live} has no sitemap yet, as before a first deploy.")
                if not has_archive:
                    return []
                old = Edition([deployed], {}, new.home)
            if has_archive and isinstance(deployed, Folder) and not deployed.site_url:
                deployed.site_url = next(iter(new.site_urls), None)
            comparison = Comparison(new, old, build, window, targets[0], has_archive=has_archive)
            changes = list(comparison.changes(self.allowed))
        self.unread_pages |= comparison.unread_pages
        self.remarks += (
            f"{url} was not compared, since it {why}."
            for url, why in comparison.unread_pages.items()
        )
        self.has_lasting_change |= any(each.is_lasting for each in changes)
        return [each.finding for each in changes]


def _address_of(edition: Edition, target: str) -> str:
    if not (address := edition.origins[0].address):
        problem = f"{target} holds none of the pages that its sitemap lists"
        raise Unavailable(f"{problem}, so its address is unknown. Give --site-url")
    return address

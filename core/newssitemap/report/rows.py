"""What the report keeps of each source."""

from collections.abc import Iterable

import msgspec

from newssitemap.phrasing import printable
from newssitemap.rules import urls
from newssitemap.rules.text import plain_text
from newssitemap.sitemap.render import written_values
from newssitemap.stories.decision import Decision
from newssitemap.stories.examine import Examined

_DEAD_LINKS = ("bad-url", "duplicate-url")


class Row(msgspec.Struct, frozen=True, omit_defaults=True):
    source: str
    decision: Decision
    headline: str = ""
    title_markup: str = ""
    """In place of `headline` where it is not listed. `explain` cleans it, to spare the build."""
    own_title: str = ""
    """Beside a `news_title`, the one that its page shows, to find it by."""
    date: str | None = None
    dated_by: str = ""
    """In a built folder, which rule took it for an article."""
    site_url: str = ""
    link: str | None = None
    """Its address as the generator gave it. To join the two for a whole archive would be slow."""
    has_page: bool = True
    """Whether its URL leads to a page, and to its own."""
    written: dict[str, str] = {}
    """What the sitemap has of it beside its date and headline, by field."""
    held_files: list[str] = []
    instant: float | None = None
    """That of its date. Like `headline`, it is worked out when the report is loaded."""

    @property
    def url(self) -> str | None:
        return None if self.link is None else urls.join(self.site_url, self.link)

    @property
    def titles(self) -> list[str]:
        return list(filter(None, [self.headline, self.own_title]))


def row_of(examined: Examined, held_files: Iterable[str], *, is_written: bool) -> Row:
    """`is_written` says whether the sitemap was."""
    article, decision, story = examined.article, examined.decision, examined.story
    link = article.url if article.url.isascii() else article.url.encode(errors="replace").decode()
    is_dead = decision.findings and any(each.code in _DEAD_LINKS for each in decision.findings)
    title = "" if story else examined.title
    return Row(
        printable(article.source),
        decision,
        headline=story.title if story else "",
        title_markup=title if title.isprintable() else plain_text(title),  # JSON takes no surrogate
        own_title=examined.own_title,
        date=str(examined.date) if examined.date else None,
        dated_by=article.dated_by,
        site_url=examined.site.url,
        link=link if link or article.page else None,
        has_page=article.page is not None and decision.status != "no-page" and not is_dead,
        written=written_values(story, examined.site.owner) if story and is_written else {},
        held_files=sorted(map(printable, held_files)),
    )

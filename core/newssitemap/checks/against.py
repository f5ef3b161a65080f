"""What a deploy would do to the stories that are live."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from newssitemap.findings import Finding, new_finding
from newssitemap.rules.time import Moment, Window
from newssitemap.sitemap.entries import Listing

Articles = Mapping[str, tuple[str, Listing]]
"""By URL, each with its file's name."""

_KEEP_THE_ADDRESS = "Keep the old address, with a slug of its own, or redirect it."


def deploy_faults(new: Articles, live: Articles, window: Window, target: str) -> Iterator[Finding]:
    """`target` is the source of a finding about what the new sitemap lacks."""
    added = [placed for url, placed in new.items() if url not in live]
    by_story = {(each.title, each.instant): (name, each) for name, each in added if each.title}
    by_time = {
        each.instant: each for _, each in added if each.published and not each.published.alone
    }
    for url, (_, old) in live.items():
        if not old.published or old.has_expired(window):
            continue
        if url in new:
            name, same = new[url]
            if same.published and not _is_same_date(old.published, same.published):
                message = (
                    f"{url} is live with the date {old.published}, and now has {same.published}"
                )
                fix = "Keep the date of first publication, and put the later one in updated."
                yield new_finding("date-moved", message, fix, name, same.line)
        elif moved := by_story.get((old.title, old.instant)):
            name, same = moved
            message = f"{url} is now {same.url}, which Google News takes for a new story"
            yield new_finding("url-changed", message, _KEEP_THE_ADDRESS, name, same.line)
        elif window.fresh_everywhere(old.published):  # else it may just have expired
            message = f"{url} is live and still fresh, but is no longer listed"
            gone = new_finding(
                "article-gone", message, "If that is not meant, ask explain why.", target
            )
            if retitled := by_time.get(old.instant):
                gone = replace(gone, fix=f"It may have become {retitled.url}. {_KEEP_THE_ADDRESS}")
            yield gone


def _is_same_date(one: Moment, other: Moment) -> bool:
    """To give a date alone its time is no move."""
    if one.alone or other.alone:
        return one.at.date() == other.at.date()
    return one.instant == other.instant

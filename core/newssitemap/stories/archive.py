"""What expired articles give a sitemap: a URL for each file that has nothing fresh."""

from collections.abc import Callable, Iterable, Sequence

from newssitemap.errors import Fault
from newssitemap.rules.format import Label
from newssitemap.stories.decision import Decision, examine
from newssitemap.stories.reading import read_label


def find_stand_ins(
    decisions: Sequence[Decision], file_label: Callable[[Label], Label] | None
) -> dict[Label | None, str | None]:
    """For each label with nothing listed, its newest article that only age keeps out, if any.

    Without `file_label` the whole site is one file, whose label is None.
    """
    stories = [decision.story for decision in decisions if decision.story]
    if stories and not file_label:
        return {}
    expired = [each for each in decisions if each.status == "expired" and each.published]
    expired.sort(
        key=lambda each: (-each.published.instant if each.published else 0, each.article.url)
    )

    archives: dict[Label | None, list[Decision]] = {} if file_label else {None: expired}
    if file_label:
        busy = {file_label(story.label) for story in stories}
        for decision in expired:
            if (label := _label(decision)) and file_label(label) not in busy:
                archives.setdefault(file_label(label), []).append(decision)
    taken = {story.url for story in stories}
    return {label: _take_url(archive, taken) for label, archive in archives.items()}


def _label(decision: Decision) -> Label | None:
    article, rules = decision.article, decision.rules
    if rules.publication.asks_pages and not article.language:
        story = examine(article, rules, at_any_age=True).story
        return story.label if story else None
    try:
        return read_label(rules.lookup.front_matter(article), article.language, rules.publication)
    except Fault:
        return None


def _take_url(archive: Iterable[Decision], taken: set[str]) -> str | None:
    for decision in archive:
        story = examine(decision.article, decision.rules, at_any_age=True).story
        if story and story.url not in taken:
            taken.add(story.url)
            return story.url
    return None

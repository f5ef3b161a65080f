"""What is decided across all articles: repeats, robots.txt, translations and a quiet day's URL."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from newssitemap.errors import Fault
from newssitemap.findings import new_finding
from newssitemap.rules import urls
from newssitemap.rules.crawlers import NEWS_CRAWLER, WEB_CRAWLER, Robots
from newssitemap.rules.format import Label
from newssitemap.sites import ReadySite
from newssitemap.stories.built_page import duplicate_url
from newssitemap.stories.decision import invalid, still_indexable
from newssitemap.stories.examine import Examined, story_of_expired
from newssitemap.stories.story import Story, read_label

Translations = Mapping[str, Mapping[str, str]]
"""For each translation key, the URL in each language."""


def without_duplicates(articles: Iterable[Examined]) -> Iterator[Examined]:
    """Of two listed pages that claim one address, the first keeps it."""
    owners: dict[str, str] = {}
    for each in articles:
        if each.story and each.decision.status == "listed":
            if owner := owners.get(url := each.story.url):
                lost = replace(each, decision=invalid(), title=each.story.title, story=None)
                each = lost.with_finding(duplicate_url(url, owner))
            owners.setdefault(url, each.article.source)
        yield each


def with_repeats_noted(articles: Sequence[Examined]) -> Iterator[Examined]:
    """Listed articles with one headline and one instant are likely to be one story."""
    alike: dict[tuple[str, float], list[tuple[str, Story]]] = defaultdict(list)
    for each in articles:
        if story := each.story:
            alike[story.title, story.date.instant].append((each.article.source, story))
    for each in articles:
        story = each.story
        twins = alike[story.title, story.date.instant] if story and story.title else []
        if story and (twin := next((pair for pair in twins if pair[1] is not story), None)):
            message = f"{twin[0]} has the same headline and date, and both are listed"
            fix = "If they are one story, delete the spare page or name it in the setting exclude."
            if twin[1].language != story.language:
                fix = "If one was never translated, translate it or name it in the setting exclude."
            each = each.with_finding(new_finding("same-story", message, fix))
        yield each


def with_blocks_noted(articles: Iterable[Examined], robots: Robots) -> Iterator[Examined]:
    message = f"it is listed, but the site's robots.txt closes it to {NEWS_CRAWLER}"
    finding = new_finding("blocked-page", message, "Allow it there, or exclude the article.")
    for each in articles:
        if each.story and not robots.allows(each.story.url, NEWS_CRAWLER):
            each = each.with_finding(finding)
        elif each.asked.is_retracted:
            url = urls.join(each.site.url, each.article.url)
            if url and not robots.allows(url, WEB_CRAWLER):
                problem = "robots.txt keeps Google from reading that in its page"
                fix = "For Google to drop its page, allow that address in robots.txt."
                each = each.left_in_the_index(still_indexable(fix, problem))
        yield each


def find_translations(stories: Iterable[Story]) -> Translations:
    groups: dict[str, dict[str, str]] = defaultdict(dict)
    for story in stories:
        if story.translation_key is not None:
            groups[story.translation_key].setdefault(story.language.tag, story.url)
    return groups


def with_translations(story: Story, translations: Translations) -> Story:
    """Link a listed story with its listed translations, itself included."""
    if story.translation_key is None:
        return story
    group = translations[story.translation_key]
    if len(group) < 2 or group[story.language.tag] != story.url:
        return story
    return replace(story, translations=tuple(sorted(group.items())))


def find_stand_ins(
    articles: Sequence[Examined], owner: ReadySite
) -> dict[Label | None, str | None]:
    """For each file with nothing listed, its newest article that only age keeps out, if any."""
    stories = [each.story for each in articles if each.story]
    if stories and not owner.splits_by_label:
        return {}
    expired = [each for each in articles if each.decision.status == "expired" and each.date]
    expired.sort(key=lambda each: (-(each.decision.expires or -math.inf), each.article.url))

    archives: dict[Label | None, list[Examined]] = {} if owner.splits_by_label else {None: expired}
    if owner.splits_by_label:
        busy = {owner.file_label(story.label) for story in stories}
        for each in expired:
            if (label := _label(each)) and owner.file_label(label) not in busy:
                archives.setdefault(owner.file_label(label), []).append(each)
    taken = {story.url for story in stories}
    return {label: _take_url(archive, taken) for label, archive in archives.items()}


def _label(expired: Examined) -> Label | None:
    article, site = expired.article, expired.site
    if site.publication.asks_pages and not article.language:
        story = story_of_expired(article, site)
        return story.label if story else None
    try:
        return read_label(site.front_matter(article), article.language, site.publication)
    except Fault:
        return None


def _take_url(archive: Iterable[Examined], taken: set[str]) -> str | None:
    for each in archive:
        story = story_of_expired(each.article, each.site)
        if story and story.url not in taken:
            taken.add(story.url)
            return story.url
    return None

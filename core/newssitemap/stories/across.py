"""What can be decided only across all articles: repeats, robots.txt and translations."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from newssitemap.findings import Finding, new_finding
from newssitemap.rules.crawlers import NEWS_CRAWLER, Robots
from newssitemap.stories.built_page import duplicate_url
from newssitemap.stories.decision import Decision, Examined, placed

Translations = Mapping[str, Mapping[str, str]]
"""For each translation key, the URL in each language."""


def without_duplicates(articles: Iterable[Examined]) -> Iterator[Examined]:
    """Of two pages that claim one address, the first keeps it."""
    owners: dict[str, Decision] = {}
    for examined in articles:
        decision, story = examined.decision, examined.decision.story
        if story and (owner := owners.setdefault(story.url, decision)) is not decision:
            finding = duplicate_url(story.url, owner.article.source)
            findings = placed([finding], decision.article, decision.rules)
            lost = replace(decision, status="invalid", changes=None, findings=findings, story=None)
            examined = replace(examined, decision=lost, story=None)
        yield examined


def with_repeats_noted(decisions: Sequence[Decision]) -> Iterator[Decision]:
    """Listed articles with one headline and one instant are likely to be one story."""
    alike: dict[tuple[str, float], list[str]] = defaultdict(list)
    for each in decisions:
        if each.story:
            alike[each.title, each.story.published.instant].append(each.article.source)
    for each in decisions:
        sources = (
            alike[each.title, each.story.published.instant] if each.story and each.title else []
        )
        if other := next((source for source in sources if source != each.article.source), None):
            message = f"{other} has the same headline and date, and both are listed"
            fix = "If they are one story, delete the spare page or name it in the setting exclude."
            each = _with(new_finding("same-story", message, fix), each)
        yield each


def with_blocks_noted(decisions: Iterable[Decision], robots: Robots) -> Iterator[Decision]:
    message = f"it is listed, but the site's robots.txt closes it to {NEWS_CRAWLER}"
    finding = new_finding("blocked-page", message, "Allow it there, or exclude the article.")
    for each in decisions:
        is_closed = each.story and not robots.allows(each.story.url, NEWS_CRAWLER)
        yield _with(finding, each) if is_closed else each


def _with(finding: Finding, decision: Decision) -> Decision:
    added = placed([finding], decision.article, decision.rules)
    return replace(decision, findings=decision.findings + added)


def find_translations(decisions: Iterable[Decision]) -> Translations:
    groups: dict[str, dict[str, str]] = defaultdict(dict)
    for story in (decision.story for decision in decisions):
        if story and story.translation_key is not None:
            groups[story.translation_key].setdefault(story.language.tag, story.url)
    return groups


def with_translations(decision: Decision, translations: Translations) -> Decision:
    """Link a listed article with its listed translations, itself included."""
    story = decision.story
    if not story or story.translation_key is None:
        return decision
    group = translations[story.translation_key]
    if len(group) < 2 or group[story.language.tag] != story.url:
        return decision
    return replace(decision, story=replace(story, translations=tuple(sorted(group.items()))))

"""What can be decided only across all articles: one URL twice, and translations."""

import html
from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from newssitemap.stories.built_page import duplicate_url
from newssitemap.stories.decision import Decision, placed


def without_duplicates(decisions: Iterable[Decision]) -> Iterator[Decision]:
    """Of two pages that claim one address, the first keeps it."""
    owners: dict[str, Decision] = {}
    for decision in decisions:
        story = decision.story
        if story and (owner := owners.setdefault(story.url, decision)) is not decision:
            finding = duplicate_url(story.url, owner.article.source)
            findings = placed([finding], decision.article, decision.rules)
            title = html.escape(story.title)
            decision = replace(
                decision,
                status="invalid",
                changes=None,
                findings=findings,
                story=None,
                typed_title=title,
            )
        yield decision


def with_translations(decisions: list[Decision]) -> list[Decision]:
    """Link each listed article with its listed translations, itself included."""
    groups: dict[str, dict[str, str]] = defaultdict(dict)
    for story in (decision.story for decision in decisions):
        if story and story.translation_key is not None:
            groups[story.translation_key].setdefault(story.language.tag, story.url)

    def linked(decision: Decision) -> Decision:
        story = decision.story
        if not story or story.translation_key is None:
            return decision
        group = groups[story.translation_key]
        if len(group) < 2 or group[story.language.tag] != story.url:
            return decision
        return replace(decision, story=replace(story, translations=tuple(sorted(group.items()))))

    return [linked(decision) for decision in decisions] if groups else decisions

"""What a page's robots tag should say."""

from collections.abc import Sequence

from newssitemap.pages.facts import Page

_PREVIEW = "max-image-preview"


def missing_directives(page: Page, asked_for: Sequence[str], *, is_story: bool) -> list[str]:
    """Those that front matter asks for and the theme did not print; for a story, large previews."""
    printed = {each.strip() for tag in page.meta.get("robots", ()) for each in tag.split(",")}
    missing = [each for each in asked_for if each not in printed]
    has_a_size = any(_PREVIEW in each.lower() for each in (*asked_for, *page.directives()))
    return [*missing, f"{_PREVIEW}:large"] if is_story and not has_a_size else missing

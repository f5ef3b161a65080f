"""What a build says of a story that is dated ahead."""

import pytest


@pytest.mark.parametrize(("level", "codes"), [("notice", []), ("warning", ["future-date"])])
def test_a_leak_is_reported_despite_another_fault_where_it_is_to_stop_the_build(site, level, codes):
    site.add("a", "date: 2026-03-11\nlang: zz").add("b")
    assert site.build(timezone="UTC", finding_levels={"future-date": level}).codes == codes


def test_a_coming_story_with_no_page_is_no_leak(site):
    site.add("a", "date: 2026-03-12", page=None).add("b")
    assert site.build(finding_levels={"future-date": "warning"}).codes == []


def test_a_coming_story_with_a_fault_is_no_reason_to_rebuild(site):
    site.add("a", "date: 2026-03-10T15:00:00Z\nlang: zz").add("b").build()
    assert "when b.md expires" in "".join(site.outcome.summary)

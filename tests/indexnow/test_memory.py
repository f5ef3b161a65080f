"""What `notify` remembers, and so which stories it sends."""

import json
from datetime import timedelta

from newssitemap.indexnow import protocol
from support.sitemaps import NOW, OLD, article


def updated(story, lastmod):
    return story.replace("</loc>", f"</loc><lastmod>{lastmod}</lastmod>")


def test_each_new_changed_or_withdrawn_story_is_sent_once(notify, server, tmp_path):
    same, aging = article("same/"), article("aging/", "2026-03-08T12:30:00Z")
    plain = f"<url><loc>{server.url}/</loc></url>"
    first = [same, aging, article("edited/"), article("retitled/"), article("pulled/")]
    assert notify(*first, article("stale/", OLD), plain).exit_code == 0
    assert server.posted == [["/same/", "/aging/", "/edited/", "/retitled/", "/pulled/"]]
    assert notify().exit_code == 0
    assert server.posted == []

    later = NOW + timedelta(hours=1)
    retitled = article("retitled/").replace("A title", "Another")
    second = [same, updated(article("edited/"), "2026-03-10"), retitled, article("new/")]
    result = notify(*second, flags="--format json", now=later)
    assert list(result.json["changes"].values()) == ["changed", "changed", "new", "withdrawn"]
    assert server.posted == [["/edited/", "/retitled/", "/new/", "/pulled/"]]
    assert notify(now=later).exit_code == 0
    assert server.posted == []

    (memory,) = tmp_path.glob(".cache/newssitemap/*.json")
    assert len(json.loads(memory.read_bytes())) == 4
    assert memory.with_name(".gitignore").exists()
    notify(now=NOW + timedelta(days=3))
    assert server.posted == []
    assert json.loads(memory.read_bytes()) == {}


def test_a_story_that_expired_by_a_shorter_window_or_in_its_own_zone_is_not_withdrawn(
    notify, server
):
    notify(article("a/"), article("day/", "2026-03-09"), article("b/", "2026-03-09T11:00:00Z"))
    notify(article("a/"), article("b/", "2026-03-09T11:00:00Z"))
    assert server.posted == []
    notify(article("a/"), flags="--max-age-hours 24")
    assert server.posted == []


def test_since_picks_by_date_and_lastmod(notify, server):
    late = "2026-03-10T11:00:00Z"
    stories = article("early/"), article("late/", late), updated(article("fixed/"), late)
    notify(*stories, article("day/", "2026-03-10"), flags=f"--since {late}")
    assert server.posted == [["/late/", "/fixed/", "/day/"]]


def test_a_live_story_is_sent_once_whatever_its_date(notify, server):
    notify(article("odd/", "soon"), article("day/", "2026-03-09"))
    assert server.posted == [["/odd/", "/day/"]]
    notify()
    assert server.posted == []


def test_a_damaged_memory_is_an_empty_one_and_none_at_all_is_said(notify, server, tmp_path):
    notify(article())
    next(tmp_path.glob(".cache/newssitemap/*.json")).write_text('{"x": [')
    assert notify().exit_code == 0
    assert server.posted == [["/a/"]]
    (tmp_path / "file").touch()
    assert "could not be remembered" in notify(flags="--report-dir file/x").output


def test_a_remembered_key_that_is_no_address_is_forgotten(notify, tmp_path):
    notify(article())
    (memory,) = tmp_path.glob(".cache/newssitemap/*.json")
    memory.write_text(
        json.dumps({"http://a:b/": {"date": "2026-03-10", "title": "", "lastmod": ""}})
    )
    assert list(notify(flags="--format json").json["changes"].values()) == ["new"]


def test_each_sitemap_has_a_memory_of_its_own(notify, server):
    notify(article("a/"))
    notify(article("fr/b/"), at="/fr/")
    assert server.posted == [["/fr/b/"]]
    notify()
    assert server.posted == []


def test_a_slow_run_keeps_what_an_overlapping_one_remembered(notify, server, monkeypatch):
    submit = protocol.submit

    def overtaken(*arguments):
        monkeypatch.setattr(protocol, "submit", submit)
        notify(article("a/"), article("b/"))
        return submit(*arguments)

    monkeypatch.setattr(protocol, "submit", overtaken)
    notify(article("a/"))
    notify(article("a/"))
    assert server.posted == [["/b/"]]

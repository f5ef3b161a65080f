"""Whatever stops a build, every sitemap stays whole and no index names a missing file."""

import os
import signal
import sys
import tempfile
from pathlib import Path

import pytest
from lxml import etree

from support import sitemaps
from support.plain import PlainSite
from support.processes import NOBODY, limit_file_size, started, status_of


def assert_whole(site, count):
    for path in site.output.glob("*.xml"):
        etree.parse(path)
    assert sum(part.is_file() for part in sitemaps.parts(site.output)) in count
    assert all(part.is_file() for part in sitemaps.parts(site.output))


def filled(site):
    for number in range(6):
        site.add(f"s{number}")
    return site


def test_a_full_disk(site):
    before = filled(site).build(urls_per_file=2).files()
    site.add("z", f"keywords: {'k' * 4000}")  # so the last part fails, after others are written

    def with_little_room():
        limit_file_size(3000)
        site.build(urls_per_file=3)
        return 0 if site.codes == ["write-failed"] and site.outcome.failed else 1

    assert status_of(with_little_room) == 0
    assert site.files() == before


def test_a_folder_without_permission():
    with tempfile.TemporaryDirectory() as folder:  # pytest's own are closed to other users
        Path(folder).chmod(0o755)
        site = filled(PlainSite(Path(folder)))
        before = site.build(urls_per_file=2).files()
        site.output.chmod(0o555)

        def without_rights():
            if os.getuid() == 0:
                os.setuid(NOBODY)
            return 0 if site.build(urls_per_file=3).codes == ["write-failed"] else 1

        assert status_of(without_rights) == 0
        assert site.files() == before


@pytest.mark.parametrize(("before", "after"), [(2, 3), (3, 1), (6, 2), (2, 6)])
def test_a_build_killed_at_any_step_of_writing(site, before, after):
    filled(site)
    clean = site.build(urls_per_file=after, report_dir=False).files()

    def killed_at(step):
        steps = iter(range(1000))

        def watch(event, arguments):
            writing = event in ("os.rename", "os.remove", "os.chmod")
            if writing and next(steps) == step:
                os.kill(os.getpid(), signal.SIGKILL)

        sys.addaudithook(watch)
        site.build(urls_per_file=after, report_dir=False)

    for step in range(1000):
        site.build(urls_per_file=before, report_dir=False)
        status = status_of(lambda step=step: killed_at(step))
        assert_whole(site, (6 // before, 6 // after))
        assert site.build(urls_per_file=after, report_dir=False).files() == clean
        if status == 0:
            break
        assert status == -signal.SIGKILL
    assert step > 2


def test_two_builds_racing_for_one_folder(site):
    filled(site).build()

    def building(size):
        return any(site.build(urls_per_file=size).codes for _ in range(40))

    def watching():
        from newssitemap import disk

        for _ in range(200):
            with disk.writing(site.output):  # so that it sees the folder between two writers
                assert_whole(site, (1, 2, 6))

    racers = [started(lambda: building(1)), started(lambda: building(3)), started(watching)]
    for racer in racers:
        racer.join(60)
    assert [racer.exitcode for racer in racers] == [0, 0, 0]
    assert len(site.listed) == 6
    assert len(site.files()) == len(sitemaps.parts(site.output)) + 1

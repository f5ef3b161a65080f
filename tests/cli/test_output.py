"""Options, exit statuses and output, which the commands share."""

import os
import re
import subprocess
from pathlib import Path

import click
import pytest

from newssitemap.cli import main
from support.processes import COMMAND, on_a_terminal
from support.sitemaps import OLD, article, urlset, write

GOOD = urlset(article())


def test_a_target_that_cannot_be_read_is_exit_2_and_the_others_are_still_checked(run, tmp_path):
    write(tmp_path, {"old.xml": urlset(article(date=OLD))})
    result = run("check nowhere.xml . old.xml")
    assert result.exit_code == 2
    assert result.output.count("can't be read") == 2
    assert "old.xml:2: " in result.output


@pytest.mark.parametrize(
    "option", ["--now noon", "--site-url /a", "--filename ../a", "--dialect 1"]
)
def test_a_wrong_option_is_exit_2(run, tmp_path, option):
    write(tmp_path, {"news-sitemap.xml": GOOD})
    assert run("check .").exit_code == 0
    assert run(f"check . {option}").exit_code == 2


def test_users_text_stays_text_in_a_terminal_and_in_annotations(run, tmp_path):
    name = "[red]&#10;::error::100% ##[group] &#x9b;2J (x)"
    write(tmp_path, {"a,b:c.xml": urlset(article(name=name))})
    text, github = (run(f"check a,b:c.xml --format {form}").output for form in ("text", "github"))
    assert "[red]" in text
    assert github.startswith("::warning file=a%2Cb%3Ac.xml,line=2,title=bad-name::")
    assert "100%25" in github
    for output in (text, github):
        assert [line.isprintable() for line in output.splitlines()] == [True, True]
        assert "##[" not in output


@pytest.mark.parametrize("command", ["", *main.list_commands(None)])
def test_help_has_an_example(run, command):
    assert f"newssitemap {command}" in run(f"{command} --help").output.partition("Example")[2]


def test_ci_commands_are_defused_in_json_and_on_a_terminal(site, run):
    title = "##vso[task.x] ##[group]"
    site.add("a", f"title: '{title}'", source="::error::a.md").build()
    result = run("explain --format json")
    assert result.json["articles"][0]["title"] == title
    plain = click.unstyle(on_a_terminal("explain"))
    assert not re.search(r"##(vso)?\[|(?m:^\s*::)", result.output + plain)


@pytest.mark.parametrize("arguments", ["check .", "--help", "check --help"])
def test_output_that_cannot_be_written_is_exit_2_without_a_traceback(tmp_path, arguments):
    write(tmp_path, {"news-sitemap.xml": GOOD})
    closed, pipe = os.pipe()
    os.close(closed)
    with Path("/dev/full").open("w") as full, os.fdopen(pipe) as pipe:
        for stdout, said in ((full, "error: No space left on device.\n"), (pipe, "")):
            command = [*COMMAND, *arguments.split()]
            done = subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, text=True)
            assert done.returncode == 2
            assert done.stderr == said

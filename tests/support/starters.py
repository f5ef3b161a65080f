"""The starters in examples/, copied outside the checkout as a newcomer would."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from support import manual

SITE = "https://gazette.example/"
PATH = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


class Starter(NamedTuple):
    build: str
    output: str
    content: str
    section: str
    """Where its README puts a story, inside the content folder."""


STARTERS = {
    "pelican": Starter("pelican -s publishconf.py --fatal warnings", "output", "content", "world"),
    "mkdocs": Starter("mkdocs build --strict", "site", "docs", "press/posts"),
    "eleventy": Starter("npm run build", "_site", "src", "stories"),
}


def link_node_modules(folder):
    """In place of `npm install`."""
    if not (link := folder / "node_modules").exists():
        link.symlink_to(Path(shutil.which("eleventy")).parents[1])


def with_samples(name, parent):
    folder = copy_of(name, parent)
    shutil.copytree(folder / "samples", folder / STARTERS[name].content, dirs_exist_ok=True)
    return folder


def copy_of(name, parent, address=SITE):
    built = shutil.ignore_patterns(
        "output", "site", "_site", "node_modules", ".cache", "__pycache__"
    )
    folder = shutil.copytree(manual.ROOT / "examples" / name, parent / name, ignore=built)
    for path in filter(Path.is_file, folder.rglob("*")):
        path.write_text(
            path.read_text("utf-8").replace(SITE.rstrip("/"), address.rstrip("/")), "utf-8"
        )
    if name == "eleventy":
        link_node_modules(folder)
    return folder


def shell(line, folder, **variables):
    """Its output. A failure raises `CalledProcessError`, which has the output too."""
    quiet = {"NO_MKDOCS_2_WARNING": "1", "ASTRO_TELEMETRY_DISABLED": "1", "NO_UPDATE_NOTIFIER": "1"}
    environment = os.environ | quiet | {"PATH": PATH} | variables
    done = subprocess.run(
        ["bash", "-ec", line],
        cwd=folder,
        env=environment,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    print(done.stdout)
    done.check_returncode()
    return done.stdout

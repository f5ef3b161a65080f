"""The starters in examples/: as they are built, and as their own workflows deploy them."""

import json
import shutil
import subprocess
from datetime import UTC, datetime

import pytest
import yaml

from support import manual, sitemaps
from support.pages import articles_in
from support.starters import SITE, STARTERS, copy_of, shell

NAMES = ["pelican", "mkdocs", pytest.param("eleventy", marks=pytest.mark.generators)]


@pytest.mark.parametrize("name", NAMES)
def test_by_its_readme_a_starter_lists_its_story_and_passes_every_check(name, tmp_path, run):
    folder, starter = copy_of(name, tmp_path), STARTERS[name]
    assert f"    {starter.build}\n" in manual.text(folder / "README.md")
    shell(starter.build, folder, NEWS_SITEMAP_NOW=sitemaps.NOW.isoformat())
    output = folder / starter.output
    assert run(f"check {output} --markup --strict --format json").codes == []
    (url,) = (
        url
        for url in sitemaps.entries(output)
        if url.endswith("/ferry-merger/") and "/fr/" not in url
    )
    assert sitemaps.entries(output)[url]["stock_tickers"] == "LON:EXFY, EPA:EXMR"
    page = output / url.removeprefix(SITE) / "index.html"
    assert articles_in(page)[0]["headline"] == "Ferry lines agree to merge"
    assert "max-image-preview:large" in page.read_text()
    files = (path for path in output.rglob("*") if path.is_file())
    assert [path for path in files if b"reports its results" in path.read_bytes()] == []


def test_the_markup_that_the_manual_shows_is_the_pelican_starters(tmp_path):
    folder = copy_of("pelican", tmp_path)
    shell(STARTERS["pelican"].build, folder)
    (shown,) = manual.blocks("json", "docs/structured-data.md")
    assert articles_in(folder / "output/business/ferry-merger/index.html") == [json.loads(shown)]


class Actions:
    """Runs a workflow's shell steps, with a local server for GitHub Pages and a local remote."""

    def __init__(self, name, tmp_path, server):
        self.server, self.starter = server, STARTERS[name]
        self.folder, self.remote = copy_of(name, tmp_path, server.url), tmp_path / "remote.git"
        self.workflow = yaml.safe_load(manual.text(self.folder / ".github/workflows/publish.yml"))
        (self.job,) = self.workflow["jobs"].values()
        commit = "git -c user.name=Desk -c user.email=desk@news.example commit -qm Start"
        shell(
            f"git init -q --bare {self.remote} && git init -q && git add . && {commit}", self.folder
        )
        shell(f"git remote add origin {self.remote}", self.folder)

    def add_story(self, slug):
        for old in (self.folder / self.starter.stories).glob("breaking-*.md"):
            old.rename(old.with_stem(slug))
            return
        header = f"title: Pier reopens\ndate: {datetime.now(UTC).isoformat(timespec='seconds')}"
        (self.folder / self.starter.stories / f"{slug}.md").write_text(
            f"---\n{header}\n---\nText.\n"
        )

    def run(self, allow=""):
        shutil.rmtree(
            self.folder / self.starter.output, ignore_errors=True
        )  # a new runner has none
        for step in self.job["steps"]:
            line = step.get("run", "")
            if line and not line.startswith(("pip install", "npm install")):
                given = {
                    name: text.replace("${{ inputs.allow }}", allow).replace(
                        "${{ github.actor }}", "desk"
                    )
                    for name, text in step.get("env", {}).items()
                }
                shell(line, self.folder, **self.workflow["env"] | given)
            if "gh-deploy" in line:
                self.serve(self.branch("gh-pages"))
            elif step.get("uses", "").startswith("actions/deploy-pages"):
                self.serve(self.folder / self.starter.output)

    def branch(self, name):
        shutil.rmtree(checkout := self.folder.with_name(name), ignore_errors=True)
        shell(f"git clone -q --branch {name} {self.remote} {checkout}", self.folder)
        return checkout

    def serve(self, folder):
        files = (path for path in folder.rglob("*") if path.suffix in (".html", ".xml", ".txt"))
        self.server.routes = {
            f"/{path.relative_to(folder)}".removesuffix("index.html"): path.read_text()
            for path in files
        }

    @property
    def live(self):
        return self.server.routes["/news-sitemap.xml"]


@pytest.mark.parametrize("name", NAMES)
def test_its_workflow_gates_the_deploy_but_never_blocks_it(name, tmp_path, server):
    actions = Actions(name, tmp_path, server)
    assert actions.workflow[True]["schedule"]  # YAML reads the key `on` as True
    actions.add_story("breaking-one")
    actions.run()
    (first,) = (f"{server.url}{path}" for path in server.routes if "breaking-one" in path)
    assert f"<loc>{first}</loc>" in actions.live

    actions.add_story("breaking-two")
    with pytest.raises(subprocess.CalledProcessError) as stopped:
        actions.run()
    assert ("title=url-changed::" in stopped.value.output, first in actions.live) == (True, True)
    actions.run(allow=f"/another/ {first}")
    assert "breaking-two" in actions.live

    server.routes = {"*": (503, {}, "")}
    actions.add_story("breaking-three")
    actions.run()
    assert "breaking-three" in actions.live


def test_the_manuals_further_steps_tell_indexnow(tmp_path, server):
    actions = Actions("pelican", tmp_path, server)
    (steps,) = manual.blocks("yaml", "docs/keeping-fresh.md", "IndexNow")
    # Nothing may reach the real endpoint.
    steps = steps.replace(" notify ", f" notify --endpoint {server.url}/in ")
    assert steps.count("run:") == steps.count("run: newssitemap notify --endpoint") == 1
    actions.job["steps"] += yaml.safe_load(steps)
    with (actions.folder / "publishconf.py").open("a") as settings:
        settings.write(f'NEWS_SITEMAP_INDEXNOW_KEY = "{sitemaps.KEY}"\n')
    actions.add_story("breaking-one")
    actions.run()
    assert server.posted == [["/world/breaking-one/"]]

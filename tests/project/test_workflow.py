"""The manual's GitHub Actions workflow, and our own."""

import os
import re
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import pytest
import yaml

from support import manual
from support.hosts import MKDOCS
from support.sitemaps import FRESH, NOW, OLD, article, urlset

(WORKFLOW,) = manual.blocks("yaml", "docs/keeping-fresh.md", "GitHub Actions")
KEY = "0123-4567-89ab"
PATH = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


@pytest.mark.generators
def test_actionlint_passes_both(tmp_path):
    (tmp_path / "news.yml").write_text(WORKFLOW)
    subprocess.run(["actionlint", "news.yml", *manual.ROOT.glob(".github/workflows/*")], check=True)


@pytest.mark.parametrize(("date", "calls"), [(FRESH, 0), (OLD, 1)])
def test_the_build_hook_is_called_only_for_an_expired_story(server, date, calls):
    (script,) = manual.blocks("sh", "docs/keeping-fresh.md", "Netlify")
    server.routes["/news-sitemap.xml"] = urlset(article(f"{server.url}/a/", date))
    variables = {"SITE": f"{server.url}/", "HOOK_URL": f"{server.url}/hook"}
    environment = os.environ | variables | {"PATH": PATH, "NEWS_SITEMAP_NOW": NOW.isoformat()}
    subprocess.run(["bash", "-eo", "pipefail", "-c", script], env=environment, check=True)
    assert server.asked.count("/hook") == calls


@pytest.mark.mkdocs
def test_its_shell_steps_build_check_and_announce(mkdocs, server):
    def run_workflow():
        (job,) = yaml.safe_load(WORKFLOW)["jobs"].values()
        environment = os.environ | {"PATH": PATH, "SITE": f"{server.url}/", "INDEXNOW_KEY": KEY}
        log = ""
        for step in job["steps"]:
            if step.get("uses", "").startswith("actions/deploy-pages"):
                files = (
                    path
                    for path in (mkdocs.folder / "site").rglob("*")
                    if path.suffix in (".xml", ".txt")
                )
                server.routes = {f"/{path.name}": path.read_text() for path in files}
            elif "run" in step and not step["run"].startswith("pip install"):
                # Nothing may reach the real endpoint.
                line = step["run"].replace(" notify ", f" notify --endpoint {server.url}/in ")
                assert "notify" not in line or "--endpoint" in line
                command = ["bash", "-ec", line.replace("mkdocs build", f"{MKDOCS} build")]
                log += subprocess.check_output(
                    command, cwd=mkdocs.folder, env=environment, text=True
                )
        return log

    mkdocs.config |= {"site_url": server.url, "site_dir": "site"}
    mkdocs.settings["indexnow_key"] = KEY
    mkdocs.configure()
    mkdocs.articles({"a": f"date: {datetime.now(UTC).isoformat()}"})
    assert "first deploy" in run_workflow()
    (mkdocs.folder / "content/a.md").rename(mkdocs.folder / "content/b.md")
    assert "title=url-changed::" in run_workflow()
    assert server.posted == [["/a/"], ["/b/", "/a/"]]


def test_our_own_workflow_has_a_job_for_each_stage():
    (job,) = yaml.safe_load(manual.text(".github/workflows/checks.yml"))["jobs"].values()
    stages = re.findall(r"(?m)^stage_(\w+)\(\)", manual.text(".ci/run"))
    assert job["strategy"]["matrix"]["stage"] == stages

"""A stand-in for GitHub, which runs a starter's workflows with a local remote and server."""

import re
import shutil
import subprocess
from datetime import timedelta

import yaml

from support import sitemaps
from support.starters import STARTERS, copy_of, link_node_modules, shell

GIT = "git -c user.name=Desk -c user.email=desk@news.example"
# The programs that would reach GitHub or the real clock. Each call is noted in the file $CALLS.
STAND_INS = """
gh() {
  if [ "$1" = api ]; then git --git-dir "$REMOTE" log -1 --format=%B "${2##*/}"
  else echo "gh $*" >> "$CALLS"; fi
}
sleep() { echo "sleep $1" >> "$CALLS"; }
date() { [ "$1" != +%s ] || set -- -d "$NEWS_SITEMAP_NOW" +%s; command date "$@"; }
pip() { :; }
npm() { [ "$1" = install ] || command npm "$@"; }
"""


class GitHub:
    def __init__(self, name, parent, server):
        self.name, self.starter, self.server = name, STARTERS[name], server
        self.desk, self.parent = copy_of(name, parent, server.url), parent
        self.remote, self.now, self.is_private = parent / "remote.git", sitemaps.NOW, True
        self.extra_steps = []
        (parent / "stand-ins.sh").write_text(STAND_INS)
        (self.desk / "node_modules").unlink(missing_ok=True)
        shell(f"git init -q --bare -b main {self.remote} && git init -q -b main", self.desk)
        server.software = "GitHub.com"

    def story_file(self, slug):
        return self.desk / self.starter.content / self.starter.section / f"{slug}.md"

    def write(self, slug, header, text="Text."):
        self.story_file(slug).parent.mkdir(parents=True, exist_ok=True)
        self.story_file(slug).write_text(f"---\n{header.strip()}\n---\n\n{text}\n")

    def path_of(self, slug):
        return f"/{self.starter.section.removesuffix('/posts')}/{slug}/"

    def push(self, **inputs):
        shell(f"git add -A && {GIT} commit -qm News && git push -q {self.remote} main", self.desk)
        return self.run("publish", **inputs)

    def run(self, workflow, **inputs):
        """The name of the step that failed the run, if one did."""
        flow = yaml.safe_load((self.desk / f".github/workflows/{workflow}.yml").read_text())
        (job,) = flow["jobs"].values()
        shutil.rmtree(runner := self.parent / "runner", ignore_errors=True)
        runner.mkdir()
        (self.parent / "calls").write_text("")
        self.log, self.artifacts, failed = "", {}, None
        context = {"inputs.allow": "", "inputs.repair": False, "steps.faults.outcome": "skipped"}
        context |= {f"inputs.{name}": value for name, value in inputs.items()}
        context |= {f"github.{name}": "desk" for name in ("actor", "token", "repository")}
        context |= {"github.event.repository.private": self.is_private, "cancelled()": False}
        for step in job["steps"] + self.extra_steps * (workflow == "publish"):
            condition = step.get("if", "")
            if (failed and "cancelled()" not in condition) or not value_of(condition, context):
                continue
            given = flow.get("env", {}) | job.get("env", {}) | step.get("env", {})
            variables = {name: value_of(text, context) for name, text in given.items()}
            has_passed = self._step(step, runner, variables)
            context[f"steps.{step.get('id')}.outcome"] = "success" if has_passed else "failure"
            if not (has_passed or step.get("continue-on-error")):
                failed = failed or step.get("name", step["run"])
        return failed

    def _step(self, step, runner, variables):
        action = step.get("uses", "").partition("@")[0]
        if action == "actions/checkout":
            shell(f"git clone -q --depth 1 --branch main file://{self.remote} .", runner)
            if self.name == "eleventy":
                link_node_modules(runner)
        elif action == "actions/upload-artifact":
            self.artifacts[step["with"]["path"]] = (runner / step["with"]["path"]).read_text()
        elif not action:
            variables |= {
                "BASH_ENV": str(self.parent / "stand-ins.sh"),
                "CALLS": str(self.parent / "calls"),
                "REMOTE": str(self.remote),
                "NEWS_SITEMAP_NOW": self.now.isoformat(),
            }
            try:
                self.log += shell(f"set -o pipefail\n{step['run']}", runner, **variables)
            except subprocess.CalledProcessError as error:
                self.log += error.output
                return False
            if "ghp-import " in step["run"]:
                self.deployed = files_in(runner / self.starter.output)
                self._serve_the_branch()
        return True

    def _serve_the_branch(self):
        shutil.rmtree(pages := self.parent / "pages", ignore_errors=True)
        shell(f"git clone -q --branch gh-pages {self.remote} {pages}", self.parent)
        self.branch = files_in(pages)
        self.server.routes = {
            f"/{path}".removesuffix("index.html"): data for path, data in self.branch.items()
        }

    def set_custom_domain(self, host):
        (self.parent / "pages/CNAME").write_text(host)
        shell(f"git add CNAME && {GIT} commit -qm Domain && git push -q", self.parent / "pages")

    def tick(self, **later):
        """Run the timer so much later, and any run that it starts. The seconds that it slept."""
        self.now += timedelta(**later)
        assert self.run("timer") is None
        calls = self.calls
        slept = sum(int(call.split()[1]) for call in calls if call.startswith("sleep"))
        self.now += timedelta(seconds=slept)
        if "gh workflow run publish.yml" not in calls:
            return None
        assert self.run("publish") is None
        return slept

    @property
    def calls(self):
        return (self.parent / "calls").read_text().splitlines()

    @property
    def listed(self):
        """By slug, the entries of the live sitemap."""
        entries = sitemaps.entries(self.parent / "pages").items()
        return {url.split("/")[-2]: values for url, values in entries if values}

    def page(self, slug):
        return self.server.routes[self.path_of(slug)].decode()


def value_of(text, context):
    """Of as much of GitHub's expressions as the workflows use: names, `!` and `&&`."""
    if not re.fullmatch(r"\$\{\{[^}]*\}\}", text):
        return re.sub(r"\$\{\{ (\S+) \}\}", lambda name: context[name[1]], text) or True
    terms = [term.strip() for term in text.strip("${} ").split("&&")]
    values = [not context[term[1:]] if term[0] == "!" else context[term] for term in terms]
    return values[0] if len(values) == 1 else all(values)


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}

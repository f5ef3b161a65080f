import ast
import re
import subprocess
import sys
from collections import defaultdict
from graphlib import TopologicalSorter

import pytest

import newssitemap
from support.manual import ROOT

CORE = ROOT / "core/newssitemap"


def nodes(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            yield path, node


def imported(node):
    if isinstance(node, ast.ImportFrom):
        return [f"{node.module}.{alias.name}" for alias in node.names]
    return [alias.name for alias in node.names] if isinstance(node, ast.Import) else []


def imports(folder):
    return [name for _, node in nodes(folder) for name in imported(node)]


def test_imports_run_one_way_between_the_cores_folders():
    needs = defaultdict(set)
    for path, node in nodes("core"):
        part = path.relative_to(CORE).parts[0].removesuffix(".py")
        ours = (name.split(".") for name in imported(node) if name.startswith("newssitemap."))
        needs[part] |= {steps[1] for steps in ours} - {part}
    assert needs["build"] >= {"stories", "sitemap"}
    TopologicalSorter(needs).prepare()  # raises on a cycle, and names it


def test_no_code_of_ours_escapes_the_type_checker():
    calls = (node for _, node in nodes("core") if isinstance(node, ast.Call))
    made = (call for call in calls if ast.unparse(call.func) == "Finding" and call.args)
    assert [ast.unparse(call) for call in made if isinstance(call.args[0], ast.Constant)] == []


def test_the_core_imports_no_host():
    assert [name for name in imports("core") if name.startswith(("pelican", "mkdocs"))] == []


@pytest.mark.parametrize("adapter", ["pelican_newssitemap", "mkdocs_newssitemap"])
def test_an_adapter_uses_the_public_names_alone(adapter):
    used = {name for name in imports(adapter) if re.match(r"newssitemap\.", name)}
    assert used
    assert used <= {f"newssitemap.{name}" for name in newssitemap.__all__}


def test_an_ordinary_build_imports_nothing_slow():
    build = """
import pathlib, sys, newssitemap as n
pathlib.Path("a.html").touch()
meta = {"title": "T", "date": "2026-03-10 09:00", "keywords": "a, b"}
article = n.Article(source="a", url="a.html", page="a.html", meta=meta)
site = n.Site(output=pathlib.Path(), url="https://a.example", name="N", language="en",
              articles=[article], options={"max_age_hours": 1e6})
print(n.build(site).summary[0], *sys.modules)
"""
    output = subprocess.check_output([sys.executable, "-c", build], text=True)
    slow = "newssitemap.checks.target newssitemap.cli newssitemap.folder "
    slow += "click dateparser requests jinja2 langcodes dateutil yaml pathspec idna"
    assert "1 article listed" in output
    assert set(output.split()) & set(slow.split()) == set()

import ast
import subprocess
import sys

import pytest

import newssitemap
from support.manual import ROOT


def imports(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_the_core_imports_no_host():
    assert [name for name in imports("core") if name.startswith(("pelican", "mkdocs"))] == []


@pytest.mark.parametrize("adapter", ["pelican_newssitemap", "mkdocs_newssitemap"])
def test_an_adapter_uses_the_public_names_alone(adapter):
    used = {name for name in imports(adapter) if name.startswith("newssitemap.")}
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
    slow = "newssitemap.command click rich requests jinja2 langcodes dateutil yaml pathspec idna"
    assert "1 article listed" in output
    assert set(output.split()) & set(slow.split()) == set()

"""The real Zensical and Hugo, with and without the manual's template lines."""

import subprocess

import pytest

from support import manual, sitemaps
from support.sitemaps import URL, write

pytestmark = pytest.mark.generators

PAGE = "docs/template-lines.md"
ZENSICAL_LINES = {"overrides/main.html": manual.blocks("jinja", PAGE)[0]}


def build(run, generator, output):
    subprocess.run(generator.split(), check=True)
    result = run(f"build {output} --strict --format json")
    assert result.exit_code == 0
    assert run(f"check {output} --pages --strict").exit_code == 0
    return result.codes


@pytest.mark.parametrize("with_lines", [False, True])
def test_zensicals_blog(run, tmp_path, with_lines):
    theme = "theme: {custom_dir: overrides}" if with_lines else ""
    plugins = "plugins: [meta, {blog: {post_url_format: '{file}'}}]"
    post = "---\n{}\ncategories: [Port]\n---\n# Q&A: {}\n".format
    write(
        tmp_path,
        {
            **ZENSICAL_LINES,
            "mkdocs.yml": f"site_name: Times - Daily\nsite_url: {URL}\n{plugins}\n{theme}",
            "docs/index.md": "Welcome.\n",
            "docs/blog/index.md": "---\ndate: 2026-03-10\n---\n# Blog\n",
            "docs/blog/posts/a.md": post(
                "date: 2026-03-10T09:30:00+01:00\nimage: img/a.png", "one"
            ),
            "docs/blog/posts/b.md": post("date: {created: 2026-03-09, updated: 2026-03-10}", "two"),
            "docs/blog/posts/img/a.png": "",
        },
    )
    assert build(run, "zensical build", "site") == []
    found = sitemaps.entries(tmp_path / "site")
    assert ("image" in found["blog/a/"]) == with_lines
    columns = ("name", "title", "publication_date", "lastmod")
    assert [[entry.get(name) for name in columns] for entry in found.values()] == [
        ["Times - Daily", "Q&A: one", "2026-03-10T09:30:00+01:00", None],
        ["Times - Daily", "Q&A: two", "2026-03-09", "2026-03-10"],
    ]


@pytest.mark.parametrize("with_lines", [False, True])
def test_hugo(run, tmp_path, with_lines):
    lines = manual.blocks("go-html-template", PAGE)[0] if with_lines else ""
    layout = (
        '<!doctype html><html lang="{{ site.Language.Lang }}"><head><title>{{ .Title }}</title>'
        '{{ template "_internal/opengraph.html" . }}{{ template "_internal/schema.html" . }}'
        f"{lines}</head><body></body></html>"
    )
    merger = (
        "title: Q&A\ndate: 2026-03-10T09:30:00+01:00\ntags: [ferries]\ntickers: ['LON:EXFY']\n"
        "geo_locations: {city: Dover, country: UK}\naccess: Subscription\naliases: [/old/]"
    )
    write(
        tmp_path,
        {
            "hugo.toml": f'baseURL = "{URL}paper/"\ntitle = "The Times"\n',
            "layouts/_default/single.html": layout,
            "layouts/_default/list.html": layout,
            "content/about.md": "---\ntitle: About\n---\n",
            "content/posts/merger.md": f"---\n{merger}\n---\n",
            "content/posts/scheduled.md": (
                "---\ntitle: Scheduled\ndate: 2026-02-01\npublishDate: 2026-03-10T08:00:00Z\n---\n"
            ),
            "content/posts/out.md": "---\ntitle: Out\ndate: 2026-03-10\nnews_sitemap: false\n---\n",
        },
    )
    assert build(run, "hugo --buildFuture --minify", "public") == []
    found = sitemaps.entries(tmp_path / "public")
    usual = {"name": "The Times", "language": "en", "title": "Q&A"}
    usual["publication_date"] = "2026-03-10T09:30:00+01:00"
    printed = {"stock_tickers": "LON:EXFY", "geo_locations": "Dover, UK", "access": "Subscription"}
    rest = printed | {"keywords": "ferries"} if with_lines else {"keywords": "Ferries"}
    assert found.pop("paper/posts/merger/") == usual | rest
    assert found.pop("paper/posts/scheduled/")["publication_date"] == "2026-03-10T08:00:00Z"
    assert list(found) == ([] if with_lines else ["paper/posts/out/"])

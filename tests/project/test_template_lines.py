"""The manual's recipes with each real generator, through the manual's very template lines."""

import re
import shutil
from pathlib import Path

import pytest

from newssitemap.frontmatter.opt_outs import OPT_OUT_KEYS
from newssitemap.rules.format import FIELDS
from support import manual, sitemaps
from support.pages import articles_in
from support.sitemaps import FRESH, URL, write
from support.starters import shell

PAGE = "docs/template-lines.md"
LAYOUT = '<!doctype html><html lang="en"><head><meta charset="utf-8">{}</head><body></body></html>'


def hugo(stories):
    (lines,) = manual.blocks("go-html-template", PAGE)
    files = {
        "hugo.toml": f'baseURL = "{URL}"',
        "layouts/_default/single.html": LAYOUT.format(lines),
    }
    return "hugo --destination out", files | {
        f"content/{name}.md": stories[name] for name in stories
    }


def zensical(stories):
    blog = "{blog_dir: ., post_url_format: '{file}', draft_if_future_date: true}"
    config = f"site_name: T\nsite_url: {URL}\nsite_dir: out\nplugins: [blog: {blog}]\n"
    files = {
        "mkdocs.yml": f"{config}theme: {{custom_dir: overrides}}",
        "overrides/main.html": manual.blocks("jinja", PAGE, "Zensical")[0],
        "docs/index.md": "# Home\n",
    }
    return "zensical build", files | {f"docs/posts/{name}.md": stories[name] for name in stories}


def eleventy(stories):
    computed, hold = manual.blocks("js", PAGE, "Eleventy")
    files = {
        "package.json": '{"type": "module"}',
        "eleventy.config.js": f"export default function (eleventyConfig) {{\n{hold}}}",
        "_data/eleventyComputed.js": computed,
        "_data/layout.json": '"page.njk"',
        "_includes/page.njk": LAYOUT.format(*manual.blocks("jinja", PAGE, "Eleventy")),
    }
    return "eleventy --output out", files | {f"{name}.md": stories[name] for name in stories}


def astro(stories):
    component, page = manual.blocks("astro", PAGE)
    Path("node_modules").symlink_to(Path(shutil.which("astro")).parents[1])
    loader = 'glob({ pattern: "*.md", base: "./stories" })'
    files = {
        "package.json": '{"type": "module"}',
        "astro.config.js": 'export default { outDir: "out", cacheDir: ".cache/astro" };',
        "src/components/NewsTags.astro": component,
        "src/pages/[id].astro": page,
        "src/content.config.js": (
            'import { defineCollection } from "astro:content";\n'
            'import { glob } from "astro/loaders";\n'
            f"export const collections = {{ stories: defineCollection({{ loader: {loader} }}) }};"
        ),
    }
    return "astro build", files | {f"stories/{name}.md": stories[name] for name in stories}


def jekyll(stories):
    files = {
        "_config.yml": "permalink: /:title/\ntimezone: UTC\ndefaults: [values: {layout: post}]",
        "_layouts/post.html": LAYOUT.format(*manual.blocks("liquid", PAGE)),
    }
    return "jekyll build --destination out", files | {
        f"_posts/2026-03-01-{name}.md": stories[name] for name in stories
    }


def story(name, header):
    usual = {"title": f"Q&A on the {name}", "date": FRESH}
    added = (f"{key}: {value}\n" for key, value in usual.items() if f"{key}:" not in header)
    return f"---\n{''.join(added)}{header.strip()}\n---\n\nText.\n"


@pytest.mark.generators
@pytest.mark.parametrize("generator", [hugo, zensical, eleventy, astro, jekyll])
def test_the_recipes(generator, run, tmp_path):
    recipes = ["A retraction", "A correction", "Wire copy", "An embargo", "A news agency as author"]
    headers = {
        name.split()[1]: manual.blocks("yaml", "docs/recipes.md", name)[0] for name in recipes
    }
    headers |= {
        "held": "date: 2099-01-01T07:00:00Z",
        "free": "access: open\nrobots: noarchive\nnews_title: '\"Free\", at last'",
        "markets": "tickers: [LON:EXFY]\ngeo_locations: {city: Dover, country: UK}",
    }
    command, files = generator({name: story(name, header) for name, header in headers.items()})
    settings = (
        f'site_url = "{URL}"\npublication_name = "T"\nstructured_data = true\nrobots_meta = true\n'
    )
    settings += "".join(
        manual.blocks("toml", "docs/recipes.md", name)[0] for name in ("An embargo", "A paywall")
    )
    write(tmp_path, files | {"newssitemap.toml": settings})
    shell(command, tmp_path)

    # The recipe's embargo is ahead by the tests' clock alone, so its page leaks. `held` has none.
    result = run("build out --strict --format json")
    leaks = [each["source"] for each in result.json["findings"] if each["code"] == "future-date"]
    assert (result.exit_code, leaks, Path("out/held").exists()) == (
        1,
        ["embargo/index.html"],
        False,
    )
    assert set(result.codes) <= {"future-date", "unused-setting"}
    found = sitemaps.entries(tmp_path / "out")
    (correction,) = found.keys() - {"news/", "free/", "markets/"}  # some generators obey its slug
    dates = found[correction]["publication_date"], found[correction]["lastmod"]
    assert dates == ("2026-03-10T08:00:00Z", "2026-03-10T11:15:00Z")
    assert (
        found["markets/"].items()
        >= {
            "title": "Q&A on the markets",
            "access": "Subscription",
            "stock_tickers": "LON:EXFY",
            "geo_locations": "Dover, UK",
        }.items()
    )
    assert (found["free/"]["title"], "access" in found["free/"]) == ('"Free", at last', False)
    assert articles_in(Path("out/news/index.html"))[0]["author"] == [
        {"@type": "Organization", "name": "Harbour Wire"}
    ]
    tags = {
        name: re.findall(
            'name="robots" content="(.*?)"', Path(f"out/{name}/index.html").read_text()
        )
        for name in ("retraction", "free", "copy")
    }
    assert tags == {
        "retraction": ["noindex"],
        "free": ["noarchive, max-image-preview:large"],
        "copy": [],
    }


@pytest.mark.parametrize("generator", ["Hugo", "Zensical", "Eleventy", "Astro", "Jekyll"])
def test_no_front_matter_key_is_missing_from_the_lines(generator):
    lines = manual.blocks(r"[\w-]+", PAGE, generator)[0]
    keys = {key for field in FIELDS.values() for key in field.keys} | OPT_OUT_KEYS
    keys |= {f"news_{field}" for field in FIELDS}
    keys -= {
        "password",
        "date.updated",
        *["date"] * (generator == "Hugo"),
    }  # which prints .PublishDate
    if '"news_"' in lines:  # it prints every key that begins so
        keys = {key for key in keys if not key.startswith("news_")}
    assert keys - set(re.findall(r"\w+", lines)) == set()


def test_the_eleventy_starter_has_the_manuals_lines():
    starter = manual.text("examples/eleventy/src/_data/eleventyComputed.js")
    assert starter == manual.blocks("js", PAGE, "Eleventy")[0]

"""What newssitemap costs, beside its peers. Prints the table in the README here. Linux only."""

import compileall
import json
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import workloads

HERE = Path(__file__).resolve().parent
RUNS = 5


def run_once(folder, probe):
    environment = os.environ | {"NEWS_SITEMAP_NOW": workloads.NOW.isoformat()}
    command = [sys.executable, HERE / "probes.py", *map(str, probe)]
    return json.loads(
        subprocess.check_output(command, cwd=folder, env=environment).splitlines()[-1]
    )


def medians(results):
    """The ratio is each run's own, since a slow spell of the machine falls on both of its times."""
    if "peer" in results[0]:
        results = [each | {"ratio": each["ours"] / each["peer"]} for each in results]
    if "build" in results[0]:
        results = [each | {"share": each["ours"] / each["build"]} for each in results]
    return {key: median(result[key] for result in results) for key in results[0]}


def measure(folder, *probe, runs=RUNS):
    return medians([run_once(folder, probe) for _ in range(runs)])


def row(work, figure, target=None, met=True):
    verdict = "" if not target else "met" if met else "missed"
    print(f"| {work} | {figure} | {target or 'none'} | {verdict} |", flush=True)
    return met


def compared(work, result, peer, share=None):
    ours, theirs, ratio = result["ours"], result["peer"], result["ratio"]
    figure = f"{ours * 1000:,.0f} ms against {peer} {theirs * 1000:,.0f} ms: {ratio:.2f}"
    if "build" in result:
        figure += f"; {result['share']:.1%} of the build"
    return row(work, figure, share and f"at most {share:.2f}", not share or ratio <= share)


def pelican(folder):
    workloads.pelican_site(folder, 2000, 50)
    result = measure(folder, "pelican_hooks", runs=3 * RUNS)
    assert result["listed"] == 50
    yield compared("Pelican, 2,000 articles, 50 fresh", result, "pelican-sitemap's", 1.1)


def mkdocs(folder):
    workloads.mkdocs_site(folder, 500, 50)
    result = measure(folder, "mkdocs_hooks", runs=3 * RUNS)
    assert result["listed"] == 50
    yield compared("Material's blog, 500 posts, 50 fresh", result, "mkdocs-rss-plugin's", 0.2)


def whole_build(folder, host, embargo):
    """The processor time of a build as users start it."""
    output = f"output-{embargo}"
    shutil.rmtree(folder / output, ignore_errors=True)
    environment = os.environ | {"NEWS_SITEMAP_NOW": workloads.NOW.isoformat(), "EMBARGO": embargo}
    options = ["build", "--site-dir"] if host == "mkdocs" else ["--output"]
    command = [sys.executable, "-m", host, *options, output]
    with subprocess.Popen(
        command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as build:
        log, usage = build.stdout.read().decode(), os.wait4(build.pid, 0)[2]
    assert "articles listed" in log, log
    assert ("Held back" in log) is (embargo == "true")
    return usage.ru_utime + usage.ru_stime


def with_and_without_embargo(folder, host):
    """At the same time, so that a slow spell of the machine falls on both."""
    with ThreadPoolExecutor() as pool:
        ours, peer = pool.map(lambda each: whole_build(folder, host, each), ("true", "false"))
    return {"ours": ours, "peer": peer}


def embargo(folder):
    for host, name in (("pelican", "Pelican"), ("mkdocs", "Material's blog")):
        times = {}
        for count, held in ((3000, 1), (3000, 50), (300, 5)):
            site = folder / f"{host}-{count}-{held}"
            workloads.stories_with_covers(site, host, count)
            for number in range(count - held, count):
                workloads.write_story_with_cover(site, host, number, "2026-03-11 09:00:00")
            runs = [with_and_without_embargo(site, host) for _ in range(3)]
            times[count] = result = medians(runs)
            if count == 3000:
                work = f"{name}, 3,000 stories with a `cover.jpg` each, {held} held"
                yield compared(work, result, "no embargo,", 1.15)
        growth = times[3000]["ours"] / times[300]["ours"]
        work = "the same, against 300 stories with 5 held"
        yield row(work, f"{growth:.1f} times", "at most 12 times", growth <= 12)


def imports(folder):
    # What each host has imported by the time that it loads plugins.
    hosts = {
        "Pelican": ["pelican_newssitemap", "pelican"],
        "MkDocs": [
            "mkdocs_newssitemap",
            "mkdocs.__main__",
            "mkdocs.commands.build",
            "mkdocs.config.defaults",
        ],
    }
    for host, modules in hosts.items():
        result = measure(folder, "imports", *modules, runs=3 * RUNS)
        yield compared(f"importing the {host} adapter", result, f"{host}'s own")


def scaling(folder):
    small, large = (measure(folder, "core", count, count // 40)["ours"] for count in (2000, 20_000))
    figure = f"{small * 1000:.0f} ms, then {large * 1000:.0f} ms: {large / small:.1f} times"
    work = "the core, 2,000 then 20,000 articles, 1 in 40 fresh"
    yield row(work, figure, "at most 12 times", large <= 12 * small)


def volume(folder):
    count = 100_000
    ours = measure(folder, "core", count, count, runs=3)
    ours["peer"] = measure(folder, "bare_writer", count, runs=3)["ours"]
    ours["ratio"] = ours["ours"] / ours["peer"]
    assert ours["listed"] == count
    work, megabytes = "the core, 100,000 fresh articles", ours["megabytes"]
    yield compared(work, ours, "a bare lxml writer's")
    yield row("the same, its memory", f"{megabytes:.0f} MB", "under 250 MB", megabytes < 250)

    one = measure(folder, "check", "output/news-sitemap-1.xml", runs=1)
    whole = measure(folder, "check", "output", runs=1)
    figure = (
        f"{whole['megabytes']:.0f} MB and {whole['ours']:.0f} s; "
        f"{one['megabytes']:.0f} MB for one file"
    )
    met = whole["megabytes"] < 100
    yield row("`check`, an index of 100 full files", figure, "under 100 MB", met)


def markup(folder):
    more = (
        "PLUGINS, THEME = ['pelican_newssitemap'], 'notmyidea'\n"
        "NEWS_SITEMAP_STRUCTURED_DATA = NEWS_SITEMAP_ROBOTS_META = True\n"
    )
    workloads.pelican_site(folder / "site", 2000, 50, more)
    result = measure(folder / "site", "pelican_hooks", runs=3 * RUNS)
    pages = (folder / "site/output").glob("harbour-*.html")
    assert sum("NewsArticle" in page.read_text() for page in pages) == 2000
    work = "Pelican, 2,000 articles, with `structured_data` and `robots_meta`"
    share = result["share"]
    yield row(
        work, f"{result['ours']:.2f} s, {share:.1%} of the build", "at most 15%", share <= 0.15
    )

    small, large = (measure(folder, "markup", 2000, size, runs=1)["megabytes"] for size in (2, 200))
    figure, work = f"{small:.0f} MB, then {large:.0f} MB", "its memory, pages of 2 kB then 200 kB"
    yield row(work, figure, "at most 1.1 times", large <= 1.1 * small)


def built_pages(folder):
    results = []
    for count in (1000, 10_000):
        size = workloads.zensical_pages(folder / str(count), count, count // 40)
        results.append(measure(folder / str(count), "folder", f"site-{count}", runs=3 * RUNS))
        assert results[-1]["listed"] == count // 40
    small, large = results
    work = f"`build FOLDER`, 10,000 posts of {size / 1000:.0f} kB, 250 fresh, and 1,001 feeds"
    yield compared(work, large, "lxml's mere parsing,", 1.5)
    megabytes, growth = large["megabytes"], large["ours"] / small["ours"]
    yield row("the same, its memory", f"{megabytes:.0f} MB", "under 200 MB", megabytes < 200)
    yield row(
        "the same, against 1,000 posts", f"{growth:.1f} times", "at most 12 times", growth <= 12
    )


def gate(folder):
    workloads.zensical_pages(folder, 10_000, 250)
    run_once(folder, ["folder", "site-10000"])
    shutil.copytree(folder / "site-10000", folder / "live")
    result = measure(folder, "gate", "site-10000", "live")
    added = result["ours"] - result["peer"]
    work = "`check --against` a folder of 10,000 unchanged pages"
    yield row(work, f"{added:.1f} s more than against its sitemap alone", "under 2 s", added < 2)


def main(names):
    # An installed package has its bytecode; a checkout may not.
    for package in ("core", "pelican_newssitemap", "mkdocs_newssitemap"):
        compileall.compile_dir(HERE.parents[1] / package, quiet=1)
    print("| work | measured | target | |\n|---|---|---|---|")
    met = []
    for benchmark in (
        pelican,
        mkdocs,
        embargo,
        imports,
        scaling,
        volume,
        markup,
        built_pages,
        gate,
    ):
        if benchmark.__name__ in names or not names:
            with tempfile.TemporaryDirectory() as folder:
                met += benchmark(Path(folder))
    return 0 if met and all(met) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

"""One measurement a process, so that no import or cache is warm. Prints its figures as JSON."""

import gc
import importlib
import json
import logging
import re
import sys
from collections import Counter
from pathlib import Path
from time import process_time

import workloads

spent, collecting, collections = Counter(), Counter(), Counter()
running = ["host"]


def timed(hook):
    owner = "ours" if "newssitemap" in hook.__module__ else "peer"

    def wrapper(*args, **kwargs):
        running.append(owner)
        start = process_time()
        try:
            return hook(*args, **kwargs)
        finally:
            spent[running.pop()] += process_time() - start

    return wrapper


def note_collection(phase, _info):
    collecting[running[-1]] += process_time() * (1 if phase == "stop" else -1)
    collections[running[-1]] += phase == "stop"


def times_of(build):
    """The build's time, and each plugin's.

    A full garbage collection takes as long as all our hooks, in whichever code it happens to
    begin. Every 700 new objects set off a collection, so their time is shared out by that count.
    """
    gc.callbacks.append(note_collection)
    start = process_time()
    build()
    whole = process_time() - start
    gc.callbacks.remove(note_collection)
    mean = collecting.total() / collections.total()
    plugins = {each: spent[each] - collecting[each] + mean * collections[each] for each in spent}
    return {**plugins, "build": whole}


def listed(output):
    return sum(path.read_text().count("<news:news>") for path in output.glob("news-sitemap*.xml"))


def peak_megabytes():
    # Not ru_maxrss, which a process inherits from its parent.
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def pelican_hooks():
    import blinker
    from pelican import Pelican, read_settings, signals

    site = Pelican(read_settings("pelicanconf.py"))
    for signal in vars(signals).values():
        for hook in list(signal.receivers_for(None)) if isinstance(signal, blinker.Signal) else ():
            signal.disconnect(hook)
            signal.connect(timed(hook), weak=False)
    return {**times_of(site.run), "listed": listed(Path("output"))}


def mkdocs_hooks():
    from mkdocs.commands.build import build
    from mkdocs.config import load_config

    from mkdocs_newssitemap import NewsSitemapPlugin

    logging.disable(logging.WARNING)
    NewsSitemapPlugin.load_config = timed(NewsSitemapPlugin.load_config)
    config = load_config()
    config.plugins.on_startup(command="build", dirty=False)
    for hooks in config.plugins.events.values():
        hooks[:] = [
            timed(hook) if re.search("newssitemap|rss", hook.__module__) else hook for hook in hooks
        ]
    return {**times_of(lambda: build(config)), "listed": listed(Path("site"))}


def imports(adapter, *host):
    start = process_time()
    for name in host:
        importlib.import_module(name)
    middle = process_time()
    importlib.import_module(adapter)
    return {"peer": middle - start, "ours": process_time() - middle}


def core(count, fresh):
    from newssitemap import Site, build

    output = Path("output")
    articles = workloads.plain_articles(output, int(count), int(fresh))
    site = Site(output=output, url=workloads.URL, name="News", language="en", articles=articles)
    start = process_time()
    build(site, now=workloads.NOW)
    return {"ours": process_time() - start, "megabytes": peak_megabytes(), "listed": listed(output)}


def bare_writer(count):
    """The least that writes the same entries. It checks no value, and reads no page."""
    from lxml.etree import Element, SubElement, tostring

    from newssitemap.rules.format import NEWS, NEWS_NS, SITEMAP_NS, URLSET, S

    tags = ("title", "publication_date", "keywords", "stock_tickers", "geo_locations")
    metas = [workloads.front_matter(number, int(count)) for number in range(int(count))]
    start = process_time()
    for first in range(0, len(metas), 1000):
        root = Element(URLSET, nsmap={None: SITEMAP_NS, "news": NEWS_NS})
        for number, meta in enumerate(metas[first : first + 1000], first):
            url = SubElement(root, f"{S}url")
            SubElement(url, f"{S}loc").text = f"{workloads.URL}/story-{number}.html"
            news = SubElement(url, f"{NEWS}news")
            publication = SubElement(news, f"{NEWS}publication")
            SubElement(publication, f"{NEWS}name").text = "News"
            SubElement(publication, f"{NEWS}language").text = "en"
            for tag, value in zip(tags, meta.values(), strict=True):
                SubElement(news, NEWS + tag).text = value
        Path(f"bare-{first}.xml").write_bytes(tostring(root, pretty_print=True))
    return {"ours": process_time() - start}


def markup(count, kilobytes):
    from newssitemap import Site, build

    output = Path(f"output-{kilobytes}")
    articles = workloads.plain_articles(output, int(count), int(count), int(kilobytes))
    options = {"structured_data": True}
    site = Site(
        output=output,
        url=workloads.URL,
        name="News",
        language="en",
        articles=articles,
        options=options,
    )
    assert f"in {int(count):,} pages" in build(site, now=workloads.NOW).summary[-1]
    return {"megabytes": peak_megabytes()}


def folder(name):
    """Beside it, lxml merely reads and parses the same pages and feeds."""
    from lxml import etree

    from newssitemap.cli.build import build

    start = process_time()
    build([name], standalone_mode=False)
    middle, megabytes = process_time(), peak_megabytes()
    for path in Path(name).rglob("*.html"):
        etree.fromstring(path.read_bytes(), etree.HTMLParser())
    for path in Path(name).rglob("index.xml"):
        etree.fromstring(path.read_bytes())
    times = {"ours": middle - start, "peer": process_time() - middle}
    return {**times, "megabytes": megabytes, "listed": listed(Path(name))}


def check(target):
    import newssitemap

    start = process_time()
    findings = newssitemap.check(target, now=workloads.NOW)
    assert not findings, findings[:3]
    return {"ours": process_time() - start, "megabytes": peak_megabytes()}


def gate(target, live):
    import newssitemap

    times = []
    for against in (f"{live}/news-sitemap.xml", f"{live}/news-sitemap.xml", live):  # one to warm up
        start = process_time()
        assert not newssitemap.check(target, now=workloads.NOW, against=against)
        times.append(process_time() - start)
    return {"peer": times[1], "ours": times[2]}


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))

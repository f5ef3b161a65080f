"""One article, saved as different people and editors save it."""

import re

import pytest

from support.pages import png

ARTICLE = """---
title: Ferry lines agree to merge
news_title: Ferries to merge
date: 2026-03-10 09:30:00
modified: 2026-03-10 11:05:00
keywords: [ferries, mergers]
tickers: LON:EXFY, EPA:EXMR
geo_locations: Dover, Kent, United Kingdom
genres: OpEd
access: Subscription
image: images/ferry.png
---

Text.
"""
SAVED_AS = {
    "as it is": lambda text: text,
    "by Notepad": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "with keys in capitals": lambda text: re.sub(
        r"(?m)^\w+:", lambda key: key[0].upper().replace("_", "-"), text
    ),
    "with dates in words": lambda text: text.replace("2026-03-10", "10 March 2026"),
    "with dates as ISO": lambda text: re.sub(r"(2026-03-\d\d) (\d\d:\d\d):00", r"\1T\2Z", text),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_each_host_gives_one_entry_however_the_article_is_saved(host, how):
    host.write({"content/a.md": SAVED_AS[how](ARTICLE), "content/images/ferry.png": png(300, 200)})
    built = host.build(strict=True)
    assert built.status == 0
    assert built.codes == []
    assert host.entries()["a/"] == {
        "lastmod": "2026-03-10T11:05:00Z",
        "name": "The Times",
        "language": "en",
        "access": "Subscription",
        "genres": "OpEd",
        "publication_date": "2026-03-10T09:30:00Z",
        "title": "Ferries to merge",
        "geo_locations": "Dover, Kent, United Kingdom",
        "keywords": "ferries, mergers",
        "stock_tickers": "LON:EXFY, EPA:EXMR",
        "image": "images/ferry.png",
    }

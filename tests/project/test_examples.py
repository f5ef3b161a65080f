import re

import pytest

from support.hosts import build_example

SAVED_AS = {
    "as they are": lambda text: text,
    "by Notepad": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "with keys in capitals": lambda text: re.sub(
        r"(?m)^\w+:", lambda key: key[0].upper().replace("_", "-"), text
    ),
    "with dates in words": lambda text: re.sub(r"2026-03-0?(\d+)", r"\1 March 2026", text),
    "with dates as ISO": lambda text: re.sub(r"(2026-03-\d\d) (\d\d:\d\d):00", r"\1T\2Z", text),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_each_host_gives_one_sitemap_however_the_articles_are_saved(host, how):
    site = "https://gazette.example/"
    english, french = f"{site}business/ferry-merger/", f"{site}fr/business/ferry-merger/"
    found = build_example(host, SAVED_AS[how])
    assert found[english] == {
        "lastmod": "2026-03-10T11:05:00Z",
        "name": "The Harbour Gazette",
        "language": "en",
        "access": "Subscription",
        "publication_date": "2026-03-10T09:30:00Z",
        "title": "Ferry lines agree to merge",
        "geo_locations": "Dover, Kent, United Kingdom",
        "keywords": "ferries, mergers",
        "stock_tickers": "LON:EXFY, EPA:EXMR",
        "image": f"{site}images/ferry.svg",
        "hreflang": {"en": english, "fr": french},
    }
    columns = ("name", "publication_date", "title", "genres")
    del found[english]
    assert [" | ".join(entry.get(key, "-") for key in columns) for entry in found.values()] == [
        "La Gazette du Port | 2026-03-10T10:00:00Z | Deux compagnies de ferries vont fusionner | -",
        "Gazette Press Room | 2026-03-09 | The Gazette adds a weekend edition | PressRelease",
        "The Harbour Gazette | 2026-03-08T18:45:00Z | Sea wall repairs can't wait | OpEd, Opinion",
    ]

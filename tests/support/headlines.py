"""Searches that the terminal and the report's page must answer alike."""

from support.sitemaps import OLD

SEARCHES = [
    ("cafe", ["1.md", "2.md"]),
    ("STRIKE owners'", ["1.md"]),
    ('"owners" café', ["1.md"]),
    ("tromso strasse", ["3.md"]),
    ("q&a", ["4.md"]),
    ("مدرسة", ["5.md"]),
    ("4.md", ["4.md"]),
    ("Café owners’ strike – The Times", ["1.md"]),
    ("https://news.example/2/", ["2.md"]),
    ("https://news.example/2/index.html?utm_source=chat#top", ["2.md"]),
    ("news.example/2", ["2.md"]),
    ("http://localhost:8000/%32/", ["2.md"]),
    ("https://news.example/elsewhere/2/", []),
    ("content/4.md", ["4.md"]),
    ("content\\4.md", ["4.md"]),
    ("strike, café.", ["1.md"]),
    ("example", []),
    ("https://news.example/", []),
    ("100%", []),
    ("window", []),
    ("’", []),
    ("cafe bridge", []),
    ("five reasons", ["2.md"]),
    ("wall sea", ["world/sea-wall.md"]),
]


def with_headlines(site):
    site.add("1", "title: Café owners’ strike").add(
        "2", f"title: Five reasons\nnews_title: <b>Cafe</b> opens\ndate: {OLD}"
    )
    site.add("3", "title: Tromsø’s Straße\ndate:").add("4", "title: Q&amp;A\nlang: zzzz")
    site.add("world/sea-wall", "title: Repairs")
    return site.add("5", 'title: "\\u202bمَدْرَسَة جديدة\\u202c"')

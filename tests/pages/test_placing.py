"""Wherever a page's head ends, our script is inside it, by an independent parser's reading."""

import re
import tempfile
from pathlib import Path

import html5lib
from hypothesis import given, settings
from hypothesis import strategies as st

from support.plain import PlainSite

OURS = re.compile(rb"<script [^>]*data-newssitemap[^>]*>[^<]*</script>")
PAGE = ["<!doctype html>", "<html lang=fr>", "<head>", "<title>é</title>", "</head>", "<body>", "x"]
TRAPS = [
    *PAGE,
    *("\r\n", " ", "<!-- </head> -->", "<![if !IE]>", "<?xml version='1.0'?>", "<!--", "</p>"),
    *("<meta content='</head>'>", "<link href=a>", "<style>/*</head>*/</style>", "<div>"),
    *("<script><!--\ndocument.write('<script></script>')\n--></script>", "<script>", "<title>"),
    *("<noscript><img src=a></noscript>", "</html>", "</br>", "<frameset>", "<svg>", "&amp;", "<a"),
]
edits = st.lists(
    st.tuples(st.integers(0, len(PAGE)), st.sampled_from([*TRAPS, "", ""])), max_size=5
)


def tree(page):
    return html5lib.parse(page, namespaceHTMLElements=False, scripting=True)


@settings(max_examples=300)
@given(edits, st.sets(st.sampled_from(PAGE)), st.sampled_from(["utf-8", "utf-8-sig", "cp1252"]))
def test_it_is_in_the_head_and_nothing_else_changes_and_a_second_run_is_idle(edits, cut, codec):
    pieces = [piece for piece in PAGE if piece not in cut]
    for position, piece in edits:
        pieces.insert(position, piece)
    before = "".join(pieces).encode(codec)
    with tempfile.TemporaryDirectory() as folder:
        site = PlainSite(Path(folder)).add()
        path = site.output / "a/index.html"
        path.write_bytes(before)
        site.build(structured_data=True, report_dir=False)
        after, file = path.read_bytes(), path.stat().st_ino
        site.build(structured_data=True, report_dir=False)
        assert path.read_bytes() == after
        assert path.stat().st_ino == file
    assert OURS.sub(b"", after) == before
    marked = tree(after)
    (script,) = marked.findall("head/script[@data-newssitemap]")
    marked.find("head").remove(script)
    assert [each.tag for each in marked.iter() if isinstance(each.tag, str)] == [
        each.tag for each in tree(before).iter() if isinstance(each.tag, str)
    ]
    assert marked.attrib == tree(before).attrib


def test_a_page_that_is_cut_off_inside_its_doctype_is_not_marked(site):
    page = site.add().output / "a/index.html"
    page.write_text("<!doctype ht")
    summary = site.build(structured_data=True).outcome.summary
    assert page.read_text() == "<!doctype ht"
    assert summary[-1].endswith("1 could not be written")

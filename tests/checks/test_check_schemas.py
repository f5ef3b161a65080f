"""`check` states Google's rules in code. This holds it against the schemas themselves."""

import re
from copy import deepcopy
from pathlib import Path

import pytest
from lxml import etree

import newssitemap
from support.sitemaps import FRESH, NOW, URL, article, index, urlset

SCHEMA = Path(__file__).resolve().parents[3] / "shared/acceptance/schemas/all.xsd"
pytestmark = pytest.mark.skipif(not SCHEMA.exists(), reason="Google's schemas can't be shipped")

FULL = urlset(
    article(
        before="<news:access>Subscription</news:access><news:genres>Blog, OpEd</news:genres>",
        after="<news:keywords>a</news:keywords><news:stock_tickers>A:B, C:D</news:stock_tickers>",
        beside=f"<image:image><image:loc>{URL}a.png</image:loc><image:title>T</image:title>"
        f'</image:image><xhtml:link rel="alternate" hreflang="en" href="{URL}a/"/>',
    ).replace(
        "</loc>",
        f"</loc><lastmod>{FRESH}</lastmod><changefreq>daily</changefreq><priority>0.5</priority>",
    )
)
INDEX = index("part.xml").replace("</loc>", f"</loc><lastmod>{FRESH}</lastmod>")
VALUES = ("", " ", "x", "-1", "2", "%", "2026", "2026-03", "2026-13-01", "http://a.b", "A:B," * 6)
INSERTIONS = " ,;:%[#_é\u00a00T"


def texts(text):
    yield from (*VALUES, text.upper(), text.lower(), text * 2, text * 200)
    for position in range(len(text) + 1):
        yield text[:position] + text[position + 1 :]
        yield from (text[:position] + each + text[position:] for each in INSERTIONS)


def changes(element, tags):
    """Functions that each change the element in one small way."""
    if element.getparent() is not None:
        yield lambda each: each.getparent().remove(each)
        yield lambda each: each.addnext(deepcopy(each))
        yield lambda each: each.getparent().insert(0, each)
        yield lambda each: each.getparent().append(each)
        yield lambda each: setattr(each, "tail", "stray")
    for tag in (*tags, "plain", f"{{urn:other}}{etree.QName(element).localname}"):
        yield lambda each, tag=tag: setattr(each, "tag", tag)
        yield lambda each, tag=tag: etree.SubElement(each, tag)
    for name in ("id", "other", "{http://www.w3.org/XML/1998/namespace}lang"):
        yield lambda each, name=name: each.set(name, "1 2")
    for text in texts(element.text.strip() if element.text else ""):
        yield lambda each, text=text: setattr(each, "text", text)
    for name, value in element.items():
        yield from (lambda each, n=name, t=text: each.set(n, t) for text in texts(value))


def with_known_differences_removed(document):
    root = etree.fromstring(document)
    for element in root.iter():
        if not len(element) and element.text:  # white space round a value is fine
            element.text = element.text.strip(" ") or None
    for tickers in root.iter("{*}stock_tickers"):  # real symbols have dots and hyphens
        tickers.text = re.sub(r"[.-]", "", tickers.text or "")
    return root


@pytest.mark.parametrize("document", [FULL, INDEX], ids=["urlset", "index"])
def test_check_finds_fault_with_all_that_the_schemas_reject(document, tmp_path):
    schema = etree.XMLSchema(file=str(SCHEMA))
    original = etree.fromstring(document)
    target = tmp_path / "news-sitemap.xml"
    (tmp_path / "part.xml").write_text(FULL)

    def findings(root):
        target.write_bytes(etree.tostring(root))
        return newssitemap.check(target, now=NOW)

    assert schema.validate(original)
    assert findings(original) == []
    tags = sorted({element.tag for element in original.iter()})
    rejected, missed = 0, []
    for position, element in enumerate(original.iter()):
        for change in changes(element, tags):
            root = deepcopy(original)
            change(list(root.iter())[position])
            if not schema.validate(with_known_differences_removed(etree.tostring(root))):
                rejected += 1
                if not findings(root):
                    missed.append(schema.error_log[0].message)
    assert rejected > 300
    assert missed == []

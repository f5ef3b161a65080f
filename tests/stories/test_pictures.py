"""A story's picture: which one is chosen, and which formats Google reads."""

import struct

from support import sitemaps
from support.pages import png
from support.tables import cases

# Its two fields are a width and a height of 1,200.
TIFF = b"II*\0" + struct.pack("<IH" + "HHII" * 2 + "I", 8, 2, 256, 3, 1, 1200, 257, 3, 1, 1200, 0)


@cases(
    ("body", "head", "image"),
    {
        "the first that is large enough": (
            '<img src="/icon.png"><img src="../p%20q.png">',
            "",
            "p%20q.png",
        ),
        "og:image comes first": (
            '<img src="/p q.png">',
            '<meta property=og:image content="/o">',
            "o",
        ),
        "another site's can't be measured": ('<img src="https://cdn.example/p q.png">', "", None),
        "one that is missing": ('<img src="/gone.png">', "", None),
        "in a format that Google does not read": ('<img src="/scan.tif">', "", None),
        "outside the folder": ('<img src="/%2e%2e%2foutside.png">', "", None),
        "with no text, the page's own article": (
            "",
            '<img src=/logo.png><article><aside><img src=/logo.png></aside><img src="/p q.png">',
            "p%20q.png",
        ),
        "outside any article": (
            "",
            "<header><img src=/logo.png></header><a href=/><img src=/logo.png></a>"
            '<img src="/p q.png">',
            "p%20q.png",
        ),
        "not an avatar, however large its file": (
            '<img src=/logo.png width=32><img src=/logo.png style="height: 32px">'
            '<img src="/p q.png">',
            "",
            "p%20q.png",
        ),
        "not a teaser's": ("", '<article><h1>A</h1></article><article><img src="/logo.png">', None),
    },
)
def test_a_picture_in_the_text_stands_in_for_an_image(site, body, head, image):
    large = dict.fromkeys(["p q.png", "logo.png", "../outside.png"], png(250, 200))
    sitemaps.write(site.output, large | {"icon.png": png(249, 200), "scan.tif": TIFF})
    assert site.add("a", head=head, html=body).build().entries["a/"].get("image") == image


@cases(
    "content",
    {
        "a TIFF": TIFF,
        "a PDF": "%PDF-1.7",
        "an empty file": "",
        "a Git LFS pointer": "version https://git-lfs.github.com/spec/v1",
        "an error page with an icon": "<html><body><svg></svg>",
    },
)
def test_check_refuses_an_image_that_google_cannot_read(site, run, content):
    sitemaps.write(site.output, {"photo.jpg": content})
    site.add("a", "image: photo.jpg", html="<h1>Story a</h1>").build(structured_data=True)
    assert run("check out --markup --format json").codes == ["missing-image"]


@cases(
    "start",
    {
        "BMP": b"BM",
        "GIF": b"GIF89a",
        "JPEG": b"\xff\xd8\xff\xe0",
        "WebP": b"RIFF\n\0\0\0WEBPVP8 ",
        "AVIF": b"\0\0\0\x1cftypmif1\0\0\0\0avif",
        "SVG": b'<?xml version="1.0"?>\n<!-- a map -->\n<svg width="9" height="9"/>',
    },
)
def test_check_takes_each_format_that_google_reads(site, run, start):
    sitemaps.write(site.output, {"photo": start})
    site.add("a", "image: photo", html="<h1>Story a</h1>").build(structured_data=True)
    assert run("check out --markup --format json").codes == []

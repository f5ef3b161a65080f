"""What Google's guide to Article markup asks of a picture."""

import re
from typing import BinaryIO

MIN_PIXELS = 50_000
FORMATS = "BMP, GIF, JPEG, PNG, WebP, SVG or AVIF"

_SIGNATURE = re.compile(rb"(?s)BM|GIF8|\xff\xd8\xff|\x89PNG|RIFF....WEBP|....ftyp.{0,64}avi[fs]")
_SVG = re.compile(rb"(?is)(?!.*?<html.*<svg).*?<(svg\b|!DOCTYPE svg)")  # not one inside a page
_VIEW_BOX = re.compile(rb"""viewBox=["']\s*(?:[-\d.]+[ ,]+){2}(\d{1,6})[\d.]*[ ,]+(\d{1,6})""")
_START_BYTES = 4096


def is_svg(start: bytes) -> bool:
    return not _SIGNATURE.match(start) and bool(_SVG.match(start[:_START_BYTES]))


def is_readable(start: bytes) -> bool:
    """Whether a file that begins so is in one of the formats that Google reads."""
    return bool(_SIGNATURE.match(start)) or is_svg(start)


def pixels(file: BinaryIO) -> int:
    """0 where its size can't be told, or Google does not read its format."""
    import imagesize

    if not is_readable(start := file.read(_START_BYTES)):
        return 0
    file.seek(0)
    width, height = imagesize.get(file)
    if width < 0 and (box := _VIEW_BOX.search(start)):  # an SVG that fills whatever holds it
        width, height = map(int, box.groups())
    return int(max(width, 0) * max(height, 0))

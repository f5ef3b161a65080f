"""Whether a page has an image that Google can use. Each message follows the page's address."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from io import BytesIO

from msgspec.structs import replace

from newssitemap.errors import Busy, Elsewhere, Unavailable
from newssitemap.findings import Finding, new_finding
from newssitemap.origins.origin import Origin
from newssitemap.pages.facts import Page
from newssitemap.rules import pictures, urls
from newssitemap.rules.crawlers import IMAGE_CRAWLER, Robots
from newssitemap.rules.pictures import MIN_PIXELS

MAX_IMAGES_A_PAGE = 5
MAX_IMAGE_BYTES = 256 * 1024  # a photo's size comes after its camera's metadata


class Images:
    def __init__(self, origin: Origin, robots: Robots) -> None:
        self._origin, self._robots = origin, robots
        self._pixels = lru_cache(maxsize=1024)(self._read_pixels)  # pages often share a logo

    def faults(self, page: Page, links: Iterable[str]) -> Iterator[Finding]:
        named = list(dict.fromkeys(filter(None, map(page.resolve, links))))
        if not named:
            fix = "Give the article an image, for its markup or its og:image."
            # A story may well have no picture.
            yield replace(new_finding("missing-image", "names no image", fix), level="notice")
            return
        sizes: list[int | None] = []
        for url in named[:MAX_IMAGES_A_PAGE]:
            is_own = not urls.differ_in_host(url, page.url)
            try:
                sizes.append(self._pixels(url) if is_own else None)
            except Unavailable as error:
                fix = "Publish the picture where crawlers may read it, or correct the address."
                yield new_finding("missing-image", f"names the image {url}, which {error}", fix)
                return
        known = [size for size in sizes if size]
        if len(known) == len(named) and max(known) < MIN_PIXELS:
            message = f"has no image of {MIN_PIXELS:,} pixels; its largest has {max(known):,}"
            yield new_finding("small-image", message, "Give it one that is 1,200 pixels wide.")

    def _read_pixels(self, url: str) -> int | None:
        """None where that can't be told. Raises `Unavailable`."""
        if not self._robots.allows(url, IMAGE_CRAWLER):
            raise Unavailable(f"is closed to {IMAGE_CRAWLER} by robots.txt")
        try:
            data = self._origin.file(url, MAX_IMAGE_BYTES)
        except (Busy, Elsewhere):
            return None
        if not pictures.is_readable(data):
            raise Unavailable(f"is not a {pictures.FORMATS} file")
        # An SVG can be drawn at any size.
        return None if pictures.is_svg(data) else pictures.pixels(BytesIO(data)) or None

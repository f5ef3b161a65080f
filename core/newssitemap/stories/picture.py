"""A story's picture: from its front matter, else its page's og:image, else its own text."""

from contextlib import suppress

from newssitemap.findings import Note, new_finding
from newssitemap.frontmatter import images
from newssitemap.frontmatter.lookup import FrontMatter, value_if_small
from newssitemap.pages.facts import Page
from newssitemap.pages.tree import pictures_in
from newssitemap.phrasing import quoted
from newssitemap.records import Article
from newssitemap.rules import pictures, urls
from newssitemap.stories.output import Output


def read_image(
    article: Article, front: FrontMatter, page: Page, output: Output, note: Note
) -> str | None:
    if url := _named_in_front_matter(article, front, page, output, note):
        return url
    url = output.public_url(page.image or "")
    if url and not (urls.url_problem(url) or images.is_no_image(url, output.url)):
        return url
    body = article.body()
    for link in filter(None, map(page.resolve, pictures_in(body) if body else page.pictures)):
        if not urls.url_problem(url := output.public_url(link)) and _is_large(url, output):
            return url
    return None


def _named_in_front_matter(
    article: Article, front: FrontMatter, page: Page, output: Output, note: Note
) -> str | None:
    for given in front.all("image"):
        for link in images.image_links(value_if_small(given, note)):
            url: str | None
            if urls.is_remote(link):
                url = output.public_url(urls.resolve(page.url, link) or "")
            else:
                paths = images.candidate_paths(article.plain_path(link), article.source)
                url = output.file_url(paths)
            if images.is_no_image(link, output.url) or images.is_no_image(url or "", output.url):
                message = f"{given.key} {quoted(link)} is not an image and was left out"
                note(new_finding("bad-image", message, "Give the address of a picture."))
                continue
            if url and not urls.url_problem(url):
                return url
            message = f"{given.key} {quoted(link)} is not in the built site and was left out"
            fix = "Give the path of a file that the build copies, or a full address."
            note(new_finding("missing-image", message, fix))
    return None


def _is_large(url: str, output: Output) -> bool:
    """Only a file of the site can be measured, since a build never uses the network."""
    if path := output.file_at(url):
        with suppress(OSError), open(path, "rb") as file:
            return pictures.pixels(file) >= pictures.MIN_PIXELS
    return False

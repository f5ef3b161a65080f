"""From an article's front matter and built page to its `Story`."""

from collections.abc import Collection

from newssitemap.errors import Fault, TooLarge
from newssitemap.findings import Note, new_finding
from newssitemap.frontmatter import images, titles, values
from newssitemap.frontmatter.lookup import FrontMatter, note_too_large, value_if_small
from newssitemap.frontmatter.names import read_authors, read_names
from newssitemap.frontmatter.places import read_place
from newssitemap.frontmatter.vocabulary import read_access, read_genres, read_tickers
from newssitemap.pages.facts import Page
from newssitemap.pages.tree import first_heading
from newssitemap.phrasing import quoted
from newssitemap.records import Article
from newssitemap.rules import urls
from newssitemap.rules.format import Label
from newssitemap.rules.text import without_trailing_brackets
from newssitemap.rules.time import Moment
from newssitemap.stories.dating import read_updated
from newssitemap.stories.output import Output
from newssitemap.stories.publication import Publication
from newssitemap.stories.rules import SiteRules
from newssitemap.stories.story import Author, Story


def read_story(
    article: Article,
    front: FrontMatter,
    published: Moment,
    page: Page,
    rules: SiteRules,
    note: Note,
) -> Story:
    """A fault that leaves the article out is raised; one that costs a detail is noted."""
    fields, publication = rules.fields, rules.publication

    def wanted(field: str) -> object:
        return front.list_value(field, note) if field in fields else None

    page_language = article.language or (page.language if publication.asks_pages else None)
    language = publication.language(front, page_language, note)
    full_name = publication.name(front, language, note)
    name = without_trailing_brackets(full_name)
    names = (full_name, name, publication.site_name)
    if rules.structured_data:
        front = front.updated_with(article.credits())
    return Story(
        url=page.url,
        published=published,
        publication=name,
        language=language,
        access=read_access(front.value("access", note), note) if "access" in fields else "",
        genres=read_genres(wanted("genres"), note),
        title=_title(article, front, page, names, required="title" in rules.dialect.elements),
        place=read_place(wanted("geo_locations"), note),
        keywords=_keywords(front, note) if "keywords" in fields else (),
        tickers=read_tickers(wanted("tickers"), note, strict=rules.dialect.strict_tickers),
        updated=read_updated(front, published, rules.dates, rules.window.now, note),
        image=_image(article, front, page, rules.output, note) if "image" in fields else None,
        authors=_authors(front, names, rules.output, note) if "authors" in fields else (),
        sections=_sections(front, note) if "section" in fields else (),
        translation_key=article.translation_key() if "translations" in fields else None,
    )


def read_label(front: FrontMatter, page_language: str | None, publication: Publication) -> Label:
    """The little of a story that says which file it belongs in. Raises `Fault`."""
    language = publication.language(front, page_language, ignore)
    return Label.of(
        without_trailing_brackets(publication.name(front, language, ignore)),
        language.code,
        read_access(front.value("access", ignore), ignore),
        read_genres(front.list_value("genres", ignore), ignore),
    )


def remembered_title(article: Article, front: FrontMatter, publication: Publication) -> str:
    """What an editor calls an article that is not listed. Neither its text nor its page is read."""
    try:
        given = front.first("title")
        markup = titles.typed_title(given) if given else article.shown_title()
        return titles.read_title(markup, publication.names)
    except Fault:
        return ""


def ignore(_finding: object) -> None:
    """The `Note` for an article that is not listed, which never has findings."""


def _title(
    article: Article, front: FrontMatter, page: Page, names: Collection[str], *, required: bool
) -> str:
    try:
        if given := front.first("title"):
            return titles.read_title(titles.typed_title(given), names)
        markup = ""
        if "title" not in front.fallbacks:
            markup = first_heading(article.body()) or article.shown_title() or page.title
        return titles.read_title(markup, names)
    except Fault:
        if required:
            raise
        return ""


def _keywords(front: FrontMatter, note: Note) -> tuple[str, ...]:
    if not (given := front.first("keywords")):
        return ()
    if isinstance(given.raw, dict):
        note_too_large(given, TooLarge(), note)
        return ()
    return tuple(values.items(value_if_small(given.with_repeats(), note)))


def _authors(
    front: FrontMatter, publications: Collection[str], output: Output, note: Note
) -> tuple[Author, ...]:
    if not (given := front.first("authors")):
        return ()
    own_names = {name.casefold() for name in publications}
    authors = read_authors(given.key, value_if_small(given.with_repeats(), note))
    return tuple(
        Author(name, output.link_url(link), name.casefold() in own_names)
        for name, link in authors.items()
    )


def _sections(front: FrontMatter, note: Note) -> tuple[str, ...]:
    given = front.first("section")
    return tuple(read_names(given.key, value_if_small(given.with_repeats(), note))) if given else ()


def _image(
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
    url = output.public_url(page.image or "")
    return (
        url if url and not (urls.url_problem(url) or images.is_no_image(url, output.url)) else None
    )

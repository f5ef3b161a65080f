"""One pass over the finished output: for what is left of a held story, and for links to its files.

It removes nothing. A file that a built page links to is put back, and a leak stops the build.
"""

import hashlib
import os
import posixpath
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from urllib.parse import quote, unquote

import msgspec

from newssitemap import disk
from newssitemap.embargo.files import FileFinder, address_of, files_of_each, with_all_they_name
from newssitemap.embargo.holding import rules_of
from newssitemap.embargo.words import Phrase, Text, opening, without_links_to
from newssitemap.findings import Finding, new_finding, with_build_level
from newssitemap.pages.facts import Page
from newssitemap.phrasing import counted, printable
from newssitemap.records import Article, Site
from newssitemap.rules.format import SIGNATURE
from newssitemap.rules.text import as_headline
from newssitemap.sitemap.publish import write_failed
from newssitemap.stories.reading import read_source
from newssitemap.stories.titles import typed_titles

_SIGNED_WITHIN = 200
_FIX = (
    "Don't deploy this build. If an earlier build left {0}, empty the output folder and build "
    "again. If not, take the story out of the link, template or plugin that wrote {0}."
)


class Look(msgspec.Struct):
    leaks: dict[str, str] = {}
    """For each file of the output that gives a held story away, what it has."""
    files: dict[str, set[str]] = {}
    """For each held source, its files that stay held."""
    failures: list[Finding] = []

    def for_the_log(self) -> list[Finding]:
        """Logs are often public, so this counts the files and names none."""
        message = (
            f"a held story shows in {counted(len(self.leaks), 'file')} of the output, "
            "so no sitemap was written"
        )
        fix = f"{_FIX.format('them')} newssitemap explain names the files."
        return [_leak(message, fix)] if self.leaks else []

    def for_the_report(self) -> list[Finding]:
        return [
            _leak(f"this file of the output {what}", _FIX.format("it"), path)
            for path, what in sorted(self.leaks.items())
        ]


def _leak(message: str, fix: str, path: str = "") -> Finding:
    return with_build_level(new_finding("embargo-leak", message, fix, printable(path)), {})


def take_last_look(sites: Sequence[Site]) -> Look:
    """A subsite inside the main site's output folder is read with that."""
    look, outputs = Look(), {site.output.resolve() for site in sites}
    held = [_HeldStory(each, site) for site in sites for each in site.articles if each.embargoed]
    for output in sorted(outputs):
        if held and outputs.isdisjoint(output.parents):
            inside = [site for site in sites if site.output.resolve().is_relative_to(output)]
            _Output(output, inside, held).read(look)
    return look


class _HeldStory:
    def __init__(self, article: Article, site: Site) -> None:
        self.source, self.text, self.site = article.source, article.source_text(), site
        address = unquote(article.url).strip("/")
        spellings = (address, f"{address}/index.html", f"{address}.html")
        self.pages = spellings if address and ".." not in address.split("/") else ()
        """The files with which a server may answer its address."""
        rules = rules_of(site)
        headlines, names = [str(article.meta.get("title") or "")], rules.publication.names
        with suppress(Exception):  # the build reports a bug of ours, and that title will do
            front = read_source(article, rules, at_any_age=False).front
            headlines = [*typed_titles(article, front)] or headlines
        phrases = {Phrase(as_headline(each, names)): "headline" for each in set(headlines)}
        phrases[Phrase(opening(self.text))] = "first words"
        self.phrases = {phrase: what for phrase, what in phrases.items() if phrase.is_telling}
        self.names_in_a_link = list(filter(None, [posixpath.basename(self.source), address]))


class _Output:
    def __init__(self, folder: Path, sites: Sequence[Site], held: Sequence[_HeldStory]) -> None:
        self._folder, self._sites, self._held = folder, sites, held
        self._site = site = sites[0]
        self._content = (site.content or folder / "-").resolve()
        self._files = {path: self._content / path for each in sites for path in each.held_files}
        self._finder = FileFinder(self._files, site)
        self._by_digest = {_digest(file): path for path, file in self._files.items()}
        self._by_digest.pop(b"", None)
        self._sizes = {_size(file) for file in self._files.values()} - {0}
        self._phrases = {phrase: story for story in held for phrase in story.phrases}
        self._secret: set[Phrase] = set()
        """The phrases that we have looked for in all that is published, in vain."""

    def read(self, look: Look) -> None:
        leaks, copies, linked = dict(self._pages_of_held_stories()), {}, set[str]()
        for path in disk.files_below(self._folder, skips=str(self._content).__eq__):
            file = f"{self._folder}/{path}"
            try:
                if original := self._original_of(file):
                    copies[path] = original
                    continue
                text = disk.read_text(file, or_fail=True)
            except FileNotFoundError:  # a link that leads nowhere
                continue
            except OSError as error:
                leaks[path] = f"can't be read ({error.strerror}), so it may have a held story"
                continue
            if not text or SIGNATURE in text[:_SIGNED_WITHIN]:  # we are about to replace a sitemap
                continue
            if what := self._words_in(searchable := Text(text)):
                leaks.setdefault(path, what)
            if self._files and path not in leaks:
                linked.update(self._finder.linked_by(path, searchable))

        linked = with_all_they_name(linked, self._finder.surely_named_by, self._files)
        linked |= self._files.keys() & {path + suffix for path in linked for suffix in disk.TWINS}
        leaks |= {
            path: f"is a copy of {held}" for path, held in copies.items() if held not in linked
        }
        if not leaks:  # else a page that is left of a held story may be what links to them
            look.failures += self._put_back(linked)
        look.leaks |= leaks
        kept = {path: file for path, file in self._files.items() if path not in linked}
        texts = {story.source: story.text for story in self._held}
        for source, files in files_of_each(texts, (), kept, self._site).items():
            look.files.setdefault(source, set()).update(files)

    def _pages_of_held_stories(self) -> Iterator[tuple[str, str]]:
        """Not where something published, or a redirect, has a held story's address."""
        pages = (each.page for site in self._sites for each in site.articles if not each.embargoed)
        built = {*pages, *(path for site in self._sites for path in site.built_pages)}
        outputs = {site.output for site in self._sites}
        for story in (each for each in self._held if each.site.output in outputs):
            for page in story.pages:
                file = story.site.output.resolve() / page
                with suppress(OSError):
                    data = disk.read(file, Page.MAX_BYTES)
                    if page not in built and not Page(data, f"https://a/{quote(page)}").redirect:
                        path = file.relative_to(self._folder).as_posix()
                        yield path, f"is the page of {story.source}"

    def _words_in(self, text: Text) -> str:
        for phrase in [phrase for phrase in self._phrases if phrase.is_in(text)]:
            story = self._phrases[phrase]
            if phrase in self._secret or not self._is_published(phrase, story):
                self._secret.add(phrase)
                return f"has the {story.phrases[phrase]} of {story.source}"
            del self._phrases[phrase]
        return ""

    def _is_published(self, phrase: Phrase, story: _HeldStory) -> bool:
        return any(
            phrase.is_in(Text(text))
            and phrase.is_in(Text(without_links_to(story.names_in_a_link, text)))
            for text in self._published_texts()
        )

    def _published_texts(self) -> Iterator[str]:
        for site in self._sites:
            yield site.name
            articles = [each for each in site.articles if not each.embargoed]
            yield from (str(each.meta.get("title") or each.shown_title()) for each in articles)
            yield from site.published_texts.values() or (each.source_text() for each in articles)
            # MkDocs makes a menu's label of the name of a file or folder.
            yield " ".join(site.published_texts).replace("-", " ").replace("_", " ")
        yield from map(disk.read_text, self._published_files())

    def _published_files(self) -> Iterator[Path]:
        for path in dict.fromkeys(path for site in self._sites for path in site.published_files):
            yield from map(path.joinpath, disk.files_below(path)) if path.is_dir() else [path]

    def _original_of(self, file: str) -> str | None:
        """The held file that has these very bytes, if no published one has them too."""
        digest = _digest(file) if _size(file) in self._sizes else b""
        is_held = digest in self._by_digest and digest not in self._published_digests
        return self._by_digest[digest] if is_held else None

    @cached_property
    def _published_digests(self) -> set[bytes]:
        return {_digest(file) for file in self._published_files() if _size(file) in self._sizes}

    def _put_back(self, paths: set[str]) -> Iterator[Finding]:
        for path in sorted(paths):
            if address := address_of(path, self._site):
                target = self._site.output / unquote(address)
                try:
                    target.parent.mkdir(parents=True, exist_ok=True)
                    with disk.writing(self._site.output) as writer:
                        writer.replace([(target, self._files[path].read_bytes())])
                except OSError as error:
                    yield with_build_level(write_failed(error, address, self._site.output), {})


def _size(file: str | Path) -> int:
    with suppress(OSError):
        return os.path.getsize(file)
    return 0


def _digest(file: str | Path) -> bytes:
    with suppress(OSError), open(file, "rb") as opened:
        return hashlib.file_digest(opened, "sha256").digest()
    return b""

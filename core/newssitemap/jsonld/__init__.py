"""A NewsArticle in each story's page. It is imported only where `structured_data` is on."""

from typing import TYPE_CHECKING

from newssitemap.late import importer

if TYPE_CHECKING:
    from newssitemap.jsonld.marking import mark_pages as mark_pages
else:
    __getattr__ = importer(globals(), mark_pages="newssitemap.jsonld.marking:mark_pages")

"""A Google News sitemap on every MkDocs build."""

from mkdocs_newssitemap.plugin import NewsSitemapPlugin

__all__ = ["NewsSitemapPlugin"]

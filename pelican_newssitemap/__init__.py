"""A Google News sitemap on every Pelican build."""

from pelican_newssitemap.plugin import register

__all__ = ["register"]

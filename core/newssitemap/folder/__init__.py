"""The adapter for any generator: it reads built pages in place of sources."""

"""A folder or a live site, to read sitemaps and pages from."""

"""The adapter for any generator: it reads built pages, and uses the public names alone."""

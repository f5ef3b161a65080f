"""Installed as `pelican.plugins.newssitemap`, so that Pelican finds us, and by the short name.

Pelican imports it even when PLUGINS leaves it out, so it imports nothing until it is asked to.
"""


def register() -> None:
    import pelican_newssitemap

    pelican_newssitemap.register()

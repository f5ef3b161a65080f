SITENAME = "The Harbour Gazette"
SITEURL = "https://gazette.example"
AUTHOR = "The Harbour Gazette"
DEFAULT_LANG = "en"
TIMEZONE = "Europe/London"

PLUGINS = ["pelican_newssitemap"]

# All are optional.
NEWS_SITEMAP_STRUCTURED_DATA = True
NEWS_SITEMAP_PUBLICATION_NAME = {"fr": "La Gazette du Port"}
NEWS_SITEMAP_DEFAULTS = {"press/**": {"genres": "PressRelease"}}

PATH = "content"
STATIC_PATHS = ["images", "robots.txt"]
SLUGIFY_SOURCE = "basename"
ARTICLE_URL = "{category}/{slug}/"
ARTICLE_SAVE_AS = "{category}/{slug}/index.html"
ARTICLE_LANG_URL = "{lang}/{category}/{slug}/"
ARTICLE_LANG_SAVE_AS = "{lang}/{category}/{slug}/index.html"

SITENAME = "The Harbour Gazette"
AUTHOR = "The Harbour Gazette"
DEFAULT_LANG = "en"
TIMEZONE = "Europe/London"  # for a time that has no offset

# A preview has no address, and so no sitemap and no feeds. publishconf.py adds them.
SITEURL = ""
FEED_ALL_ATOM = CATEGORY_FEED_ATOM = TRANSLATION_FEED_ATOM = None
AUTHOR_FEED_ATOM = AUTHOR_FEED_RSS = None

PLUGINS = ["pelican_newssitemap"]

# Each story's page tells Google its headline, date and picture, or that it is retracted.
NEWS_SITEMAP_STRUCTURED_DATA = True
NEWS_SITEMAP_ROBOTS_META = True
NEWS_SITEMAP_PUBLICATION_NAME = {"fr": "La Gazette du Port"}
NEWS_SITEMAP_DEFAULTS = {"press/**": {"genres": "PressRelease"}}

PATH = "content"
STATIC_PATHS = ["images", "robots.txt"]
SLUGIFY_SOURCE = "basename"  # so that a corrected headline keeps its address
ARTICLE_URL = "{category}/{slug}/"
ARTICLE_SAVE_AS = "{category}/{slug}/index.html"
ARTICLE_LANG_URL = "{lang}/{category}/{slug}/"
ARTICLE_LANG_SAVE_AS = "{lang}/{category}/{slug}/index.html"

import os
import sys

sys.path.append(os.curdir)
from pelicanconf import *  # noqa: F403

SITEURL = "https://gazette.example"
FEED_ALL_ATOM = "feeds/all.atom.xml"
DELETE_OUTPUT_DIRECTORY = True

# A story that is dated ahead gets no page until then. If one would, --fatal warnings stops.
WITH_FUTURE_DATES = False
DRAFT_SAVE_AS = DRAFT_LANG_SAVE_AS = ""
NEWS_SITEMAP_EARLY_MINUTES = 0
NEWS_SITEMAP_FINDING_LEVELS = {"future-date": "warning"}

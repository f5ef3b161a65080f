"""The format's namespaces, and its tags as lxml spells them: `f"{NEWS}title"`."""

SITEMAP_NS = "http://www.sitemaps.org/schemas/sitemap/0.9"
NEWS_NS = "http://www.google.com/schemas/sitemap-news/0.9"
IMAGE_NS = "http://www.google.com/schemas/sitemap-image/1.1"
XHTML_NS = "http://www.w3.org/1999/xhtml"

S, NEWS, IMAGE, XHTML = (f"{{{uri}}}" for uri in (SITEMAP_NS, NEWS_NS, IMAGE_NS, XHTML_NS))
URLSET, INDEX = f"{S}urlset", f"{S}sitemapindex"

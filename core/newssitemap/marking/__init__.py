"""What we write into built pages: a NewsArticle, a robots tag, a canonical link, a redirect."""

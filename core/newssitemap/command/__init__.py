"""The `newssitemap` command: reading sitemaps and reports. A build never imports it."""

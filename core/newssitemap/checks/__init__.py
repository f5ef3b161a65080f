"""What `newssitemap check` looks for. A build never imports it."""

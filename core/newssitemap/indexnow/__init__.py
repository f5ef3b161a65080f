"""IndexNow: what `notify` sends after the deploy, and what it remembers."""

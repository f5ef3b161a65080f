"""IndexNow: the key file that a build writes, and what `notify` sends after the deploy."""

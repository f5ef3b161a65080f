"""From an article to its status and, if it is news, its `Story`."""

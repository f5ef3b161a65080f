"""The sitemap's files: writing ours, and reading or refreshing anyone's."""

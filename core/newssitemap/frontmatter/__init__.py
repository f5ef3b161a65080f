"""From front matter as people type it to plain, checked values."""

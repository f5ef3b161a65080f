"""The settings: their model, and reading what the user typed."""

"""What we write into a story's built page."""

"""What a built page says, and whether that lets it be listed."""

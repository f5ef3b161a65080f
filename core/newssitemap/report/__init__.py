"""What a build decided: its summary, and the report that `explain` reads."""

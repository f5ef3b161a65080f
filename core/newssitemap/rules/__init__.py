"""What is right, stated once: the build repairs values to these rules, and `check` applies them."""

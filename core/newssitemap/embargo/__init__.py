"""Keeping every trace of a story out of the output until its date."""

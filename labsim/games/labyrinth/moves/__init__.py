"""Moves as users write them: reading, resolving and advising."""

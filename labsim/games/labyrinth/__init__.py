"""Labyrinth: The War on Terror, base game, 2nd edition."""

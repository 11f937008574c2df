"""Labyrinth for a person at the terminal, or beside the printed game."""

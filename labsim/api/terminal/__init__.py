"""A game with a person at the terminal, or in a notebook."""

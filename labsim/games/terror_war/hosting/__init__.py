"""Terror War for a person at the terminal."""

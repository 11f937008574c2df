"""Training the built-in players."""

"""The random events (11.0), each a condition and an effect."""

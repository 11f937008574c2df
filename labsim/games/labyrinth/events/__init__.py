"""The events of the 120 cards. Their values, sides, flags and numbers are in data/cards.toml."""

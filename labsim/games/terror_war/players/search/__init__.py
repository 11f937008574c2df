"""The `search` player."""

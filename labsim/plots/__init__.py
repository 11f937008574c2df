"""The charts of a run's games, and the look that all charts share."""

"""The `heuristic` player: it scores each option by weighted features of the position."""

"""The charts. Each is drawn from one frame, which a report stores beside it as CSV."""

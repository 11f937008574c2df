"""`labsim sensitivity`: how far each doubt about a reconstruction moves the win rate."""

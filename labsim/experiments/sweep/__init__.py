"""`labsim sweep`: the win rate over the values of some keys."""

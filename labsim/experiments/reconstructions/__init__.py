"""`labsim reconstructions`: the range of the win rate when all assumed values vary together."""

"""`labsim rebalance`: the smallest changes that bring a scenario to a win rate."""

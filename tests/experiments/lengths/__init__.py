"""A toy experiment: how many games last long. A test copies it into labsim/experiments/."""

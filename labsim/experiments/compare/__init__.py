"""`labsim compare`: A against B on the same seeds."""

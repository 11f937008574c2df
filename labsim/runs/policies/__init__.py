"""Loading policies, users' own code among them."""

"""Scenario files, and positions in and out of them."""

"""Scenario files and positions: reading and writing."""

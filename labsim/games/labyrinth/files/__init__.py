"""Scenario files, positions and moves: reading and writing."""

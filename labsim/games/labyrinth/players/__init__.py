"""The compiled players, and the relay to policies written in Python."""

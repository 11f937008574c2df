"""The run folder: its manifest and shards, written and read."""

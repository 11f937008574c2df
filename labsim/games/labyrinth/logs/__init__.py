"""What is written down while games are played."""

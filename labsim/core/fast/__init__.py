"""The compiled parts that all games share."""

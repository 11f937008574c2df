"""The compiled building blocks: bit sets, piles and random streams."""

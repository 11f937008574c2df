"""What is kept of a game: the rows of its tables, and its story."""

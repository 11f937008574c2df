"""What any game is built from: `Game`, `Policy`, views and tables."""

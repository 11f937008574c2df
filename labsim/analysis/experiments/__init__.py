"""A designer's experiments: each plans matchups, plays them and says what it found."""

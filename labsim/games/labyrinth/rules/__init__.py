"""The rulebook. Numbers in comments are its sections; labels such as R8 are in docs/rulings.md."""

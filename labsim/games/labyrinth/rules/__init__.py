"""The rulebook. Numbers in comments are its sections; R8 and the like are the manual's rulings."""

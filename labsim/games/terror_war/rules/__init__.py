"""The rulebook of Terror War. Numbers such as 10.4.3 are its rules; R33 is one of our rulings."""

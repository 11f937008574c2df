"""What `labsim review` needs of Labyrinth."""

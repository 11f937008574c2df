"""What all experiments are built from."""

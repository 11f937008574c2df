"""The functions of `labsim`: one for each command, with its options as keywords."""

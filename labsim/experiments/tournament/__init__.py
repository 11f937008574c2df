"""`labsim tournament`: every policy of one side against every one of the other."""

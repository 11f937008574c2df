"""`labsim guide`: how to win, and what is luck."""

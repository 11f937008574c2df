"""`labsim cards`: what each event is worth."""

"""What any game needs: policies, decisions, errors and the `Game` protocol."""

"""The `search` policy: rollouts of whole plays."""

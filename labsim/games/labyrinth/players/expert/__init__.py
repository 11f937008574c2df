"""The `expert` policy: the rules try its plays, and a value network judges what comes of them."""

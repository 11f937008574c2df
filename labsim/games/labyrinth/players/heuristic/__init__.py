"""The `heuristic` policy: it scores plays by the features of data/features.toml."""

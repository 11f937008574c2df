"""Reading what people type: TOML files, forgiving names, and all problems in one error."""

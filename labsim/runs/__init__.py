"""Studies, the workers that play them and the folders that hold their games."""

"""The choices of the solitaire Jihadist (section 9)."""

"""The compiled players of the US."""

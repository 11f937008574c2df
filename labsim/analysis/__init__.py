"""What a stored run can tell: win rates, endings, chances."""

"""The fewer games that commands play by default where a slow player takes part.

`labsim --help` imports this, so it imports no library.
"""

SLOW_PLAYER = "expert"
WITH_SLOW_PLAYER = {
    "balance": 2_500,
    "compare": 4_000,
    "cards": 1_000,
    "rebalance": 8_000,  # the fewest whose intervals are within the default tolerance
    "advise": 300,
}
"""A command that is left out has the same default for every player."""


def default_text(command: str, usual: int) -> str:
    """A command's default, for its help."""
    fewer = WITH_SLOW_PLAYER.get(command)
    return f"{usual:,}" + (f"; with {SLOW_PLAYER}, {fewer:,}" if fewer else "")

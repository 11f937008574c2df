"""How thoroughly `expert` tries its plays."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from labsim.games.labyrinth.rules.dice_tree import WHOLE


@final
class Effort:
    def __init__(self, one_in: i64, finalists: i64, close: i64) -> None:
        self.finest: Final[i64] = WHOLE // one_in
        """A branch of the dice that is rarer than this forks no more."""
        self.finalists: Final = finalists
        """The most plays that are tried as wholes."""
        self.close: Final = close
        """A finalist's sum must be within this many hundredths of log-odds of the best."""


SOLITAIRE: Final = Effort(one_in=5, finalists=3, close=4)
"""More wins no more games, and less loses a point or two."""
TWO_PLAYERS: Final = Effort(one_in=100, finalists=8, close=20)
"""The Jihadists roll up to three dice in a play, and gain from weighing them all."""

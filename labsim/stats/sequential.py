"""Looking at a paired difference a few times as its games come in.

Each look spends a part of the 5% error, so the intervals of all the looks hold together (repeated
confidence intervals: Jennison and Turnbull, 1989). Whichever look a question stops at, and for
whatever reason, its interval therefore has its coverage.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist

from labsim.stats.paired import LEVEL, Pairs

FEWEST = 64
PROMISING = 0.1
"""Past its usual look, a question goes on only while its plain p-value is below this."""


@dataclass(frozen=True)
class Look:
    games: int
    spent: float
    """Its part of the error. The parts of a question's looks add up to 1."""

    def z(self, among: int = 1) -> float:
        """For intervals that hold together `among` so many questions."""
        return NormalDist().inv_cdf(1 - LEVEL * self.spent / among / 2)

    def interval(self, pairs: Pairs, among: int = 1) -> tuple[float, float]:
        return pairs.interval(self.z(among))

    def p_value(self, pairs: Pairs) -> float:
        """It allows for the other looks, and is below 0.05 just when `interval` leaves out 0."""
        return min(pairs.p_value / self.spent, 1.0)


def looks(most: int, spending: Mapping[float, float]) -> list[Look]:
    """`spending` has the error to spend at each share of the most games. Early looks may merge."""
    spent: dict[int, float] = {}
    for share, part in spending.items():
        games = min(most, max(FEWEST, math.ceil(most * share)))
        spent[games] = spent.get(games, 0.0) + part
    return [Look(games, part) for games, part in sorted(spent.items())]


def within(interval: tuple[float, float], margin: float) -> bool:
    return -margin <= interval[0] and interval[1] <= margin


@dataclass(frozen=True)
class StoppingRule:
    """When a question has had enough games."""

    looks: Sequence[Look]
    usual: int
    """The games that it gets if it is neither settled nor promising."""
    questions: int
    """How many are asked. An effect is settled once it would be clear among them all."""
    margin: float
    """So is one that is surely no larger than this."""
    precision: float | None = None
    """Where given, only an interval of this half-width settles it."""

    def stops(self, look: Look, pairs: Pairs) -> bool:
        if look == self.looks[-1]:
            return True
        low, high = look.interval(pairs)
        if self.precision:
            return high - low <= 2 * self.precision
        if look.p_value(pairs) <= LEVEL / self.questions or within((low, high), self.margin):
            return True
        return look.games >= self.usual and pairs.p_value > PROMISING

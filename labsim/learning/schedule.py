"""How long a network trains, and at what rate."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Final

MINUTES: Final = 3.0
RATES: Final = (3e-4, 5e-5)
RATES_FROM_SCRATCH: Final = (2e-3, 5e-5)
"""Adam's first and final rates."""
TRACE: Final = 0.7
PATIENCE: Final = 1
GAIN: Final = 0.01
"""What a round must add to the score for training to go on at the same rate."""
CUTS: Final = 2
"""The cuts that take the rate from the first to the final one."""

# By the number of players. Positions are counted for each side that learns.
ROUND_POSITIONS: Final = {1: 1_000_000, 2: 300_000}
STEP_POSITIONS: Final = {1: 24_000, 2: 16_000}
ROUND_GAMES: Final = {1: 4000, 2: 600}
TEST_GAMES: Final = {1: 5000, 2: 1500}


@dataclass
class Standing:
    """How far a training has got."""

    steps: int = 0
    positions: int = 0
    """In the round under way."""
    seconds: float = 0.0
    reserve: float = 0.0
    """The seconds that the tests at the end will take."""
    cuts: int = 0
    mark: float = -1.0
    """The score of the last round that gained."""
    idle_rounds: int = 0
    rounds: list[dict[str, float]] = field(default_factory=list)
    """The test of the starting player, and of each round since."""
    ending: str = ""
    """Why it has stopped, if it has."""


@dataclass(frozen=True)
class Schedule:
    minutes: float | None
    rounds: int | None
    positions: int
    """In each round."""
    games: int
    """In each round's test, shared out among the matchups."""
    patience: int
    """The rounds without a gain that bring a cut in the rate."""
    rate: float
    final_rate: float
    trace: float

    def time_used(self, standing: Standing) -> float:
        """As a share of what the tests leave. They never take more than half from training."""
        if self.minutes is None:
            return 0.0
        used = standing.seconds / max(60 * self.minutes - standing.reserve, 30 * self.minutes)
        return used if standing.steps else min(used, 0.99)  # there is always time for a step

    def rate_at(self, standing: Standing) -> float:
        """It falls geometrically: with each cut, and so as to arrive when either limit does."""
        rounds = len(standing.rounds) - 1 + standing.positions / self.positions
        shares = standing.cuts / CUTS, self.time_used(standing), rounds / (self.rounds or 1e9)
        return float(self.rate * (self.final_rate / self.rate) ** min(1, max(shares)))

    def judge(self, standing: Standing, score: float) -> None:
        """After a round's test: go on, cut the rate, or end."""
        if score >= standing.mark + GAIN - 1e-9:
            standing.mark, standing.idle_rounds = score, 0
        else:
            standing.idle_rounds += 1
        if standing.idle_rounds >= self.patience:
            standing.cuts, standing.idle_rounds = standing.cuts + 1, 0
        if standing.cuts > CUTS:
            standing.ending = "it gained no more"
        elif len(standing.rounds) - 1 == self.rounds:
            standing.ending = "it had all its rounds"
        elif self.time_used(standing) >= 1:
            standing.ending = "its time was up"

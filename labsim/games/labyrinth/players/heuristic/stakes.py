"""What a Muslim country's resources would add if it were Good, or cost under Islamist Rule."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import bit, clamp, has, most
from labsim.core.fast.pile import fill, zeros
from labsim.core.fast.random_streams import mix
from labsim.games.labyrinth.players.heuristic.weights import WIDE_LEAD, Weights
from labsim.games.labyrinth.rules.constants import GOOD, ISLAMIST
from labsim.games.labyrinth.rules.parameters import Rules

ROWS: Final = 512


@final
class Stakes:
    """A cache of these worths, by resource totals and time, which recur game after game."""

    def __init__(self, weights: Weights, rules: Rules) -> None:
        self.w: Final = weights
        self.rules = rules
        self.kinds: Final[i64] = 4 * (max(rules.board.resources) + 1)
        self.good: i64 = 0
        self.islamist: i64 = 0
        self.lateness = 0.0
        self.row: i64 = 0
        self.occasions = zeros(ROWS)
        self.weighed = zeros(ROWS)
        """For each row, a bit set of the kinds of country that are filled in."""
        self.worths: Final = vec[float]([0.0] * (2 * ROWS * self.kinds))
        """At each entry the worth if Good, and next to it the cost under Islamist Rule."""

    def follow(self, rules: Rules) -> None:
        """Take up the rules as a lasting event has altered them."""
        self.rules = rules
        fill(self.weighed, 0)

    def turn_to(self, good: i64, islamist: i64, time: i64, lateness: float) -> None:
        """Select the row for two resource totals. `lateness` must depend on `time` alone."""
        self.good = good
        self.islamist = islamist
        self.lateness = lateness
        occasion = (time << 16) | (good << 8) | islamist
        self.row = mix(occasion) & (ROWS - 1)
        if self.occasions[self.row] != occasion:
            self.occasions[self.row] = occasion
            self.weighed[self.row] = 0

    def entry(self, resources: i64, governance: i64) -> i64:
        """Countries alike in resources, and in which total they now count toward, share one."""
        kind = 4 * resources + i64(governance == GOOD) + 2 * i64(governance == ISLAMIST)
        entry = 2 * (self.row * self.kinds + kind)
        if not has(self.weighed[self.row], kind):
            self.weighed[self.row] |= bit(kind)
            self._weigh(entry, resources, governance)
        return entry

    def _weigh(self, entry: i64, resources: i64, governance: i64) -> None:
        good = self.good - resources if governance == GOOD else self.good
        islamist = self.islamist - resources if governance == ISLAMIST else self.islamist
        neither = self._score(good, islamist)
        self.worths[entry] = self._score(good + resources, islamist) - neither
        self.worths[entry + 1] = neither - self._score(good, islamist + resources)

    def _score(self, good: i64, islamist: i64) -> float:
        """The worth of the two resource totals."""
        w = self.w
        rules = self.rules
        worth = w.good_total[good] - w.islamist_total[islamist]
        if good >= rules.good_resources_to_win:
            worth += w.victory
        if islamist >= rules.islamist_resources_to_win:
            worth -= w.defeat
        needed = rules.final_resource_ratio * islamist + 1
        if rules.solitaire:
            needed = most(needed, rules.solitaire_good_resources)
        lead = w.final_leads[clamp(good - needed, -WIDE_LEAD, WIDE_LEAD) + WIDE_LEAD]
        return worth + self.lateness * (lead + w.final_pass if good >= needed else lead)

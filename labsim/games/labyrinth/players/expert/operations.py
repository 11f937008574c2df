"""The operations that are worth a trial, each with the chance that it leaves."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import first, has
from labsim.games.labyrinth.players.expert.plan import Plan
from labsim.games.labyrinth.players.expert.trials import OPERATION, Trials
from labsim.games.labyrinth.rules.board import Country
from labsim.games.labyrinth.rules.constants import NO_CARD

MOST_OPERATIONS: Final = 128


@final
class Operations:
    def __init__(self, trials: Trials) -> None:
        self.trials: Final = trials
        self.plans: Final = vec[Plan]([Plan() for _ in range(MOST_OPERATIONS + 1)])
        self.size: i64 = 0

    def draft(self, use: i64, value: i64) -> Plan:
        """A plan to fill in, which the next draft replaces unless it is kept."""
        plan = self.plans[self.size]
        plan.reset(NO_CARD, use, value)
        return plan

    def keep(self) -> i64:
        """Try the draft and keep it, if there is room. Gives its chance."""
        chance = self.trials.chance(self.plans[self.size], OPERATION)
        self.size += i64(self.size < MOST_OPERATIONS)
        return chance

    def add(self, use: i64, value: i64, target: Country, origin: Country, troops: i64) -> i64:
        plan = self.draft(use, value)
        plan.aim(target, origin)
        plan.troops = troops
        return self.keep()

    def best(self, since: i64, uses: i64, value: i64) -> i64:
        """The index of the best from `since` on that has one of these uses and fits the value."""
        best: i64 = -1
        chance: i64 = -1
        for i in range(since, self.size):
            plan = self.plans[i]
            if plan.chance > chance and plan.value <= value and has(uses, plan.use):
                best = i
                chance = plan.chance
        return best


def highest(chances: vec[i64], countries: i64) -> Country:
    """The country with the highest chance. There must be one."""
    best = first(countries)
    while countries:
        if chances[first(countries)] > chances[best]:
            best = first(countries)
        countries &= countries - 1
    return best

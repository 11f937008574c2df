"""The value network: a side's chance to win, just after a play of its own."""

from __future__ import annotations

from decimal import Context, Decimal
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i16, i32, i64

from labsim.core.fast.bits import clamp
from labsim.core.fast.layers import SCALE_BITS, WIDTH, log_odds, swap_rows
from labsim.games.labyrinth.players.expert.encoding import Encoding
from labsim.games.labyrinth.players.lasting_worth import Alterations
from labsim.games.labyrinth.rules.constants import US, Side
from labsim.games.labyrinth.rules.match import Match

SURE: Final = 1 << 30
"""Chances are whole numbers, out of this."""
STEP_BITS: Final = 3 * SCALE_BITS - 4
STEPS: Final = 12 << 4


def _logistic(step: int) -> int:
    """In decimal, since a float's `exp` differs between machines in its last digit."""
    exact = Context(prec=28)
    return int(exact.divide(SURE, exact.add(1, exact.exp(Decimal(-step / 16)))))


LOGISTIC: Final = vec[i64]([_logistic(step) for step in range(-STEPS, STEPS + 2)])


@final
class Layers:
    """A network's layers, as `networks.py` has checked them."""

    def __init__(self, table: Any, hidden: Any, ends: Any) -> None:
        self.table: Final = vec[i16](table.ravel())
        self.hidden: Final = vec[i16](hidden.ravel())
        self.ends: Final = vec[i32](ends)


@final
class ValueNetwork:
    """Judges positions quickly by how they differ from a base position."""

    def __init__(self, side: Side, layers: Layers, stand_ins: list[int]) -> None:
        self.layers: Final = layers
        self.encoding: Final = Encoding(side, stand_ins)
        self.base: Final = vec[i16]([0] * WIDTH)
        self.sums: Final = vec[i16]([0] * WIDTH)
        self.base_chance: i64 = 0
        self.alterations: Final = Alterations(True)
        self.base_bonus: i64 = 0

    def rebase(self, game: Match) -> i64:
        """Make this the base position, and give its chance."""
        encoding = self.encoding
        self.base_bonus = self._compare(game, True)
        swap_rows(self.base, self.base, self.layers.table, encoding.swaps, encoding.changes)
        encoding.rebase(game.state)
        self.base_chance = self._output(self.base, self.base_bonus)
        return self.base_chance

    def chance(self, game: Match, with_hand: bool) -> i64:
        """A position's chance, with its own hand or with that of the base."""
        encoding = self.encoding
        bonus = self._compare(game, with_hand)
        if not encoding.changes and bonus == self.base_bonus:
            return self.base_chance
        swap_rows(self.sums, self.base, self.layers.table, encoding.swaps, encoding.changes)
        return self._output(self.sums, bonus)

    def _compare(self, game: Match, with_hand: bool) -> i64:
        """Encode a position, and give the log-odds of the altered rules that it is not shown.

        It has learnt only of rules that hold all game, and has no input for most of them.
        """
        state = game.state
        if state.rules is game.rules:
            self.encoding.compare(game, with_hand)
            return 0
        rules = state.rules
        alteration = self.alterations.of(rules)
        state.rules = alteration.seen
        self.encoding.compare(game, with_hand)
        state.rules = rules
        odds = alteration.worth(state) * (16 << STEP_BITS) // 100
        return odds if self.encoding.side == US else -odds

    def _output(self, sums: vec[i16], bonus: i64) -> i64:
        odds = log_odds(sums, self.layers.hidden, self.layers.ends) + bonus
        odds = clamp(odds + (STEPS << STEP_BITS), 0, 2 * STEPS << STEP_BITS)
        step = odds >> STEP_BITS
        rise = LOGISTIC[step + 1] - LOGISTIC[step]
        return LOGISTIC[step] + ((rise * (odds - (step << STEP_BITS))) >> STEP_BITS)

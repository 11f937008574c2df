"""The two sides of one battle."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from labsim.core.fast.bits import least
from labsim.games.terror_war.rules.board import NOWHERE, Place
from labsim.games.terror_war.rules.roster import Units
from labsim.games.terror_war.rules.state import State


@final
class Force:
    def __init__(self) -> None:
        self.western: Units = 0
        self.local: Units = 0
        self.bin_laden = False

    def muster(self, western: Units, local: Units) -> None:
        self.western = western
        self.local = local
        self.bin_laden = False

    def strength(self, state: State) -> i64:
        roster = state.rules.local
        return state.strength(self.western) + roster.total(roster.cf, self.local)

    def modifier(self, state: State) -> i64:
        """The force's die roll modifier (R33)."""
        western, local = state.rules.western, state.rules.local
        total = western.total(western.drm, self.western) + local.total(local.drm, self.local)
        return least(total, state.rules.tables.combat.drm_cap)

    def holds_ground(self, state: State) -> bool:
        """Whether it has a ground unit or an insurgent left (R34)."""
        western, local = state.rules.western, state.rules.local
        return (self.western & western.ground) | (
            self.local & (local.ground | local.insurgents)
        ) != 0


@final
class Battle:
    """A battle.

    `friends` are Western or Israeli; while the US commits units, `foes` has only the face-up
    enemies.
    """

    def __init__(self) -> None:
        self.place: Place = NOWHERE
        self.friends = Force()
        self.foes = Force()
        self.friends_attack = True

"""Events that bear on how the US can wage its war."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from labsim.core.fast.bits import each
from labsim.games.terror_war.rules.bases import close_base
from labsim.games.terror_war.rules.constants import APPLIED, FELL_FLAT
from labsim.games.terror_war.rules.event import Event
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.random_events import fate_in
from labsim.games.terror_war.rules.state import State


@final
class LoseBasing(Event):
    """11.3."""

    def occur(self, game: Match) -> i64:
        face = game.die()
        game.say(f"Basing rights: rolls {face}")
        fate: i64 = FELL_FLAT
        for base in each(game.state.bases):
            if game.rules.base_lost_on[base] == face:
                fate = fate_in(game.state, base)
                if fate == APPLIED:
                    close_base(game.state, base)
        return fate


@final
class BrokenForce(Event):
    """11.13."""

    def possible(self, state: State) -> bool:
        return state.year >= state.rules.broken_force_from

    def occur(self, game: Match) -> i64:
        if not game.roll(game.tables.force_breaks):
            return FELL_FLAT
        game.state.broken_force = True
        return APPLIED


@final
class DiplomaticEmphasis(Event):
    """11.25."""

    def occur(self, game: Match) -> i64:
        game.state.extra_dos += 1
        return APPLIED


@final
class MustChangeStrategy(Event):
    """11.27."""

    def possible(self, state: State) -> bool:
        years = state.rules.strategy_years
        return len(years) > 0 and state.year >= years[0]

    def occur(self, game: Match) -> i64:
        game.state.must_change = True
        return APPLIED

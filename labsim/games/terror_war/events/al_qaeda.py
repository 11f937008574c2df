"""The events of al Qaeda and the Taliban."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from labsim.core.fast.bits import has
from labsim.games.terror_war.rules import tallies as t
from labsim.games.terror_war.rules.board import AFGHANISTAN, IRAQ, PAKISTAN, place_named
from labsim.games.terror_war.rules.constants import APPLIED, FELL_FLAT, VOID
from labsim.games.terror_war.rules.event import Event
from labsim.games.terror_war.rules.insurgents import expose_bin_laden, has_room, recruit_into
from labsim.games.terror_war.rules.intelligence import assassinate
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.offensives import attack_in_iraq
from labsim.games.terror_war.rules.random_events import fate_in
from labsim.games.terror_war.rules.state import State
from labsim.games.terror_war.rules.terror import make_terror_strikes, use_wmd


@final
class CivilianCasualties(Event):
    """11.16. In Afghanistan they bring a Taliban unit, and leave the Street alone."""

    def occur(self, game: Match) -> i64:
        state, rules = game.state, game.rules
        country = place_named(game.pick(game.tables.civilian_casualties))
        if not state.western.within(country) & rules.us & ~rules.western.markers:
            return VOID
        fate = fate_in(state, country)
        if fate != APPLIED or country != AFGHANISTAN:
            return fate
        haven = AFGHANISTAN if has_room(state, AFGHANISTAN) else PAKISTAN  # R19
        recruit_into(game, rules.taliban, haven, t.TALIBAN_RECRUITS)
        return FELL_FLAT


@final
class IraqOperation(Event):
    """11.20."""

    def possible(self, state: State) -> bool:
        return has(state.insurgency, IRAQ) and state.insurgents_in(IRAQ) != 0

    def operate(self, game: Match) -> None:
        attack_in_iraq(game)


@final
class BinLadenFound(Event):
    """11.24."""

    def possible(self, state: State) -> bool:
        return not (state.bin_laden_dead() or has(state.civil_war, PAKISTAN))

    def occur(self, game: Match) -> i64:
        hideout = place_named(game.pick(game.tables.bin_laden_found))
        fate = fate_in(game.state, hideout)
        if fate != APPLIED:
            return fate
        expose_bin_laden(game.state, hideout)
        if game.state.markers_in(hideout):
            assassinate(game)
        return APPLIED


@final
class TerrorStrikes(Event):
    """12.1. Any WMD are used too (R47)."""

    def strike(self, game: Match) -> None:
        make_terror_strikes(game)
        use_wmd(game)


@final
class WmdAttack(Event):
    """12.2."""

    def possible(self, state: State) -> bool:
        return state.wmd

    def strike(self, game: Match) -> None:
        use_wmd(game)

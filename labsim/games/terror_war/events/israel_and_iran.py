"""The events of Israel and Iran."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from labsim.core.fast.bits import first, has
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules import tallies as t
from labsim.games.terror_war.rules.board import EGYPT, IRAN, IRAN_NUCLEAR, IRAQ, ISRAEL, SYRIA
from labsim.games.terror_war.rules.constants import APPLIED, FELL_FLAT
from labsim.games.terror_war.rules.event import Event
from labsim.games.terror_war.rules.hostility import turn_hostile
from labsim.games.terror_war.rules.iran import try_the_bomb, wage_gulf_war
from labsim.games.terror_war.rules.israel import (
    attack_hezbollah,
    hezbollah_retaliates,
    may_fight_israel,
    wage_arab_israeli_war,
)
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.state import State
from labsim.games.terror_war.rules.strikes import enemy_strike_hits, expend, in_range


@final
class ArabIsraeliWar(Event):
    """11.7."""

    def possible(self, state: State) -> bool:
        earlier = list(state.rules.values["events"]).index("israeli_syrian_war")
        survived = state.has_occurred(earlier) and not state.syrian_war
        return survived and (may_fight_israel(state, SYRIA) or may_fight_israel(state, EGYPT))

    def occur(self, game: Match) -> i64:
        game.state.arab_israeli_war_year = game.state.year
        return APPLIED

    def operate(self, game: Match) -> None:
        wage_arab_israeli_war(game)


@final
class IsraelPreemptsIran(Event):
    """11.10."""

    def possible(self, state: State) -> bool:
        return not has(state.civil_war, IRAN)

    def occur(self, game: Match) -> i64:
        state = game.state
        turn_hostile(state, IRAN)
        self._strike_facility(game)
        hezbollah_retaliates(game)
        reply = game.pick(game.tables.iran_reply)
        missiles = in_range(state, IRAN, ISRAEL) if game.rules.iran_strike_markers else i64(0)
        if reply == "missile" and missiles and enemy_strike_hits(game, first(missiles), ISRAEL, 0):
            game.shift_street(game.rules.street_on_missile_hit, t.STREET_BY_EVENTS)
        elif reply == "nuclear":
            state.bomb_barred = not state.bomb
            try_the_bomb(game)
        return APPLIED

    def _strike_facility(self, game: Match) -> None:
        state, tables = game.state, game.tables
        air = state.forces_of(ISRAEL) & game.rules.local.air
        weapons = air | in_range(state, ISRAEL, IRAN_NUCLEAR)
        if state.facility and weapons and game.rules.israel_strike_markers:
            expend(state, game.ask_local(q.ISRAELI_STRIKER, weapons))
            state.facility = game.consult(tables.strike, tables.facility_drm) != "hit"


@final
class GulfWar(Event):
    """11.11."""

    def occur(self, game: Match) -> i64:
        turn_hostile(game.state, IRAN)
        game.state.gulf_war_year = game.state.year
        return APPLIED

    def operate(self, game: Match) -> None:
        wage_gulf_war(game)
        game.lose_ep(game.rules.gulf_war_loss_now, t.EP_LOST_TO_GULF_WAR)


@final
class PeaceAccord(Event):
    """11.12. Even one that fails is used up (R50)."""

    def possible(self, state: State) -> bool:
        return not has(state.civil_war, IRAQ)

    def occur(self, game: Match) -> i64:
        roll = game.tables.peace_accord
        helped = game.state.dos > 0 and game.agrees(q.HELP_ACCORD)
        if helped:
            game.spend_dos(1, t.DO_ON_EVENTS)
        game.state.peace_accord = game.roll(roll, roll.drm if helped else i64(0))
        return APPLIED if game.state.peace_accord else FELL_FLAT


@final
class HezbollahConflict(Event):
    """11.14."""

    def possible(self, state: State) -> bool:
        return not state.iran_allied

    def operate(self, game: Match) -> None:
        attack_hezbollah(game)

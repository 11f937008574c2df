"""Wars abroad and the economy: the events that call on the US from outside the map."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, count, has
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules.bases import evict_unbased
from labsim.games.terror_war.rules.board import ASIA_BOX, SEAS, TRANSIT, Place
from labsim.games.terror_war.rules.constants import (
    APPLIED,
    EUROPEAN_WAR,
    FAR_EAST_WAR,
    UNMET_REQUIREMENT,
    VOID,
)
from labsim.games.terror_war.rules.economy import risk_economy
from labsim.games.terror_war.rules.event import Event
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.purchases import return_to_pool
from labsim.games.terror_war.rules.roster import Unit, Units
from labsim.games.terror_war.rules.state import State

CELLS_TURNS: Final = 3


def _demand(game: Match, units: Units) -> bool:
    """Whether the US has a unit that an event demands. If not, it may lose at once (R45)."""
    if not units and game.rules.unmet_requirement_loses:
        game.end(UNMET_REQUIREMENT)
    return units != 0


def _just_played(state: State, event: str) -> bool:
    """Whether it was this turn's first event, which the US has had no chance to make good (R45)."""
    return has(state.pending, list(state.rules.values["events"]).index(event))


def _lend(state: State, unit: Unit, place: Place, turns: i64) -> None:
    """Send a unit away. It returns with the arrivals of a later turn (R46)."""
    state.western.move(unit, place)
    state.awaited |= bit(unit)
    state.confined &= ~bit(unit)
    state.due[unit] = state.year + turns
    evict_unbased(state)


def deterrent(state: State, box: Place) -> i64:
    """The friendly ground, air and fleet units in a box."""
    roster = state.rules.western
    return count(state.western.at(box) & (roster.ground | roster.air | roster.fleets))


@final
class KoreanConflict(Event):
    """11.5."""

    def possible(self, state: State) -> bool:
        fleets = state.western.in_play & state.rules.western.fleets
        return fleets != 0 or not _just_played(state, "somali_pirates")

    def occur(self, game: Match) -> i64:
        state, roster = game.state, game.rules.western
        for kind in (roster.fleets, roster.air):
            units = state.western.in_play & kind
            if _demand(game, units):
                _lend(state, game.ask_western(q.EVENT_TAKES, units), ASIA_BOX, 1)
        state.korea_escalated = game.consult(game.tables.korean) == "escalation"
        return APPLIED


@final
class FarEastWar(Event):
    """11.8."""

    def occur(self, game: Match) -> i64:
        table = game.tables.far_east
        modifier = table.modifier(deterrent(game.state, game.rules.far_east_box))
        if game.state.korea_escalated:
            modifier += game.tables.escalation_drm
        game.risk_table(table, modifier, "defeat", FAR_EAST_WAR)
        return APPLIED


@final
class EuropeanWar(Event):
    """11.18."""

    def possible(self, state: State) -> bool:
        return state.crisis_survived

    def occur(self, game: Match) -> i64:
        table = game.tables.european_war
        modifier = table.modifier(deterrent(game.state, game.rules.european_box))
        game.risk_table(table, modifier, "defeat", EUROPEAN_WAR)
        return APPLIED


@final
class SomaliPirates(Event):
    """11.22."""

    def possible(self, state: State) -> bool:
        return self._fleets(state) != 0

    def occur(self, game: Match) -> i64:
        _lend(game.state, game.ask_western(q.EVENT_TAKES, self._fleets(game.state)), TRANSIT, 1)
        return APPLIED

    def _fleets(self, state: State) -> Units:
        return state.western.within_any(SEAS) & state.rules.western.fleets


@final
class FarEastCells(Event):
    """11.23. The Australians have to be bought again."""

    def possible(self, state: State) -> bool:
        return self._sof(state) != 0 or not _just_played(state, "far_east_cells")

    def occur(self, game: Match) -> i64:
        state, rules = game.state, game.rules
        units = self._sof(state)
        if not _demand(game, units):
            return VOID
        unit = game.ask_western(q.EVENT_TAKES, units)
        if has(rules.us, unit):
            _lend(state, unit, TRANSIT, CELLS_TURNS)
        else:
            return_to_pool(state, unit)
            state.due[unit] = state.year + CELLS_TURNS
        return APPLIED

    def _sof(self, state: State) -> Units:
        rules = state.rules
        return state.ready() & rules.western.sof & (rules.us | rules.australian)


@final
class EconomicCollapse(Event):
    """7.5."""

    def possible(self, state: State) -> bool:
        return not (state.economy_sound or state.crisis_pending)

    def occur(self, game: Match) -> i64:
        risk_economy(game, game.tables.economic_collapse)
        return APPLIED

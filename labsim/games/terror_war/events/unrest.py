"""Events in which a country falls apart."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, each, first, has
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules.armies import seize
from labsim.games.terror_war.rules.bases import evict_unbased
from labsim.games.terror_war.rules.board import (
    BOXES,
    EGYPT,
    GONE,
    INDIAN_OCEAN,
    IRAQ,
    KARACHI,
    PAKISTAN,
    Country,
    Place,
    place_named,
)
from labsim.games.terror_war.rules.constants import APPLIED, CANCELLED, INDO_PAKISTANI_NUCLEAR, VOID
from labsim.games.terror_war.rules.event import Event
from labsim.games.terror_war.rules.intelligence import intercepted
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.random_events import fate_in
from labsim.games.terror_war.rules.roster import NOBODY
from labsim.games.terror_war.rules.state import State


def lose_a_unit(game: Match, country: Country, to: Place) -> None:
    army = game.state.army_of(country)
    if army:
        game.place = country
        game.state.local.move(game.ask_local(q.EVENT_TAKES, army), to)


def collapse_pakistan(game: Match) -> None:
    """Cut Pakistan's army to one ground unit, in Karachi unless the West holds that."""
    state = game.state
    army = state.army_of(PAKISTAN)
    survivor = bit(game.at_random(army)) if army else i64(0)
    state.local.move_all(game.rules.armies[PAKISTAN] & ~survivor, GONE)
    if survivor and not state.troops_at(KARACHI):
        seize(state, first(survivor), KARACHI)
    state.pakistan_collapsed = True
    state.wmd_check_due = True


def start_civil_war(game: Match, country: Country) -> None:
    """11.9, R52."""
    state = game.state
    state.civil_wars += 1
    state.civil_war |= bit(country)
    state.new_civil_war |= bit(country)
    lose_a_unit(game, country, GONE)
    if country == EGYPT:
        for fleet in each(state.western.at(INDIAN_OCEAN) & game.rules.western.fleets):
            game.unit = fleet
            state.western.move(fleet, game.ask_place(q.STATION, BOXES))
            state.confined |= bit(fleet)
        game.unit = NOBODY
        evict_unbased(state)


@final
class IndoPakistaniWar(Event):
    """11.4."""

    def occur(self, game: Match) -> i64:
        table = game.tables.indo_pakistani
        if game.risk_table(table, 0, "nuclear_war", INDO_PAKISTANI_NUCLEAR) == "pakistan_collapses":
            collapse_pakistan(game)
        return APPLIED


@final
class PakistanCollapse(Event):
    """11.15."""

    def occur(self, game: Match) -> i64:
        if intercepted(game, PAKISTAN):
            return CANCELLED
        collapse_pakistan(game)
        return APPLIED


@final
class CivilWar(Event):
    """11.9."""

    def possible(self, state: State) -> bool:
        elsewhere = set(state.rules.tables.civil_war.faces) != {"iraq"}
        has_marker = state.civil_wars < state.rules.most_civil_wars
        return has_marker and (elsewhere or has(state.invaded, IRAQ))

    def occur(self, game: Match) -> i64:
        state = game.state
        country = place_named(game.pick(game.tables.civil_war))
        while country == IRAQ and not has(state.invaded, IRAQ):
            country = place_named(game.pick(game.tables.civil_war))
        if has(state.civil_war, country):
            return VOID
        fate = fate_in(state, country)
        if fate != APPLIED:
            return fate
        start_civil_war(game, country)
        return APPLIED

"""A country's way from Hostile through invasion and conquest to Pacified (3.5, 3.6)."""

from __future__ import annotations

from labsim.engine.fast.bits import bit, each, first, has
from labsim.games.terror_war.rules import tallies as t
from labsim.games.terror_war.rules.armies import bring_home
from labsim.games.terror_war.rules.bases import shield
from labsim.games.terror_war.rules.board import (
    GONE,
    GULF_STATES,
    IRAN,
    PAKISTAN,
    SAUDI_OIL,
    STANS,
    SYRIA,
    Countries,
    Country,
    objectives_of,
)
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.state import State
from labsim.games.terror_war.rules.terms import IRANIAN_NUCLEAR, NO_LIMIT, PAKISTANI_NUCLEAR


def make_hostile(state: State, country: Country) -> None:
    state.hostile |= bit(country)
    if country == IRAN:
        state.iran_was_hostile = True


def turn_hostile(state: State, country: Country) -> None:
    """By an event (R4)."""
    if not has(state.hostile, country):
        state.hostile_by_event |= bit(country)
        make_hostile(state, country)


def end_hostility(state: State, country: Country) -> None:
    state.hostile &= ~bit(country)
    state.hostile_by_event &= ~bit(country)
    state.friendly_insurgency &= ~bit(country)
    bring_home(state, country)
    if country == SYRIA:
        state.syrian_war = False


def open_to_invasion(state: State) -> Countries:
    """R11: Syria is outside the strategies' caps."""
    if state.broken_force:
        return 0
    cap = state.terms().invasion_cap
    targets = state.hostile & ~state.invaded
    return targets if cap == NO_LIMIT or state.invasions < cap else targets & bit(SYRIA)


def invade(game: Match, country: Country) -> None:
    state = game.state
    state.invaded |= bit(country)
    state.friendly_insurgency &= ~bit(country)
    if country != SYRIA:
        state.invasions += 1
    if country != IRAN:
        game.shift_street(game.rules.street_on_invasion, t.STREET_BY_INVASION)
    if game.rules.terror_nukes:
        _risk_nuclear_reply(game, country)


def _risk_nuclear_reply(game: Match, country: Country) -> None:
    """15.5, R96."""
    state, tables = game.state, game.tables
    if country == PAKISTAN and state.bases & (bit(STANS) | bit(GULF_STATES)):
        if game.roll(tables.pakistan_launches):
            fleets = shield(state, STANS if has(state.bases, STANS) else GULF_STATES)
            hits = tables.pakistan_hits
            game.risk_roll(hits, hits.drm * fleets, PAKISTANI_NUCLEAR)
    elif country == IRAN and state.bomb and game.roll(tables.iran_launches):
        state.bomb_known = True
        hits = tables.iran_hits
        game.risk_roll(hits, hits.drm * shield(state, SAUDI_OIL), IRANIAN_NUCLEAR)


def check_conquests(state: State) -> None:
    for country in each(state.invaded & state.hostile):
        if state.occupied_objectives(country, state.ready()) == objectives_of(country):
            state.conquered |= bit(country)
            overrun(state, country)


def overrun(state: State, country: Country) -> None:
    """Conquest, by the US or Israel, removes the army but no insurgents (R35, R50)."""
    state.local.move_all(state.rules.armies[country], GONE)
    end_hostility(state, country)
    start_insurgency(state, country)


def start_insurgency(state: State, country: Country) -> None:
    state.insurgency |= bit(country)
    state.restive |= bit(country)
    state.pacified &= ~bit(country)


def check_pacification(game: Match) -> None:
    """A country is Pacified once its marker and its insurgents are both gone (R39)."""
    state = game.state
    calm = state.restive & ~state.insurgency & ~state.pacified & ~state.abandoned  # R3
    while calm:
        country = first(calm)
        calm &= calm - 1
        if not state.insurgents_in(country):
            state.pacified |= bit(country)
            if country != IRAN:
                game.shift_street(game.rules.street_on_pacification, t.STREET_BY_PACIFICATION)

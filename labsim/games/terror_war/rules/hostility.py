"""A country's way from Hostile through invasion and conquest to Pacified (3.5, 3.6)."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import bit, count, each, first, has, most
from labsim.games.terror_war.rules import tallies as t
from labsim.games.terror_war.rules.armies import bring_home
from labsim.games.terror_war.rules.bases import shield
from labsim.games.terror_war.rules.board import (
    AFGHANISTAN,
    COUNTRIES,
    COUNTRY_COUNT,
    GONE,
    GULF_STATES,
    IRAN,
    PAKISTAN,
    SAUDI_OIL,
    STANS,
    SYRIA,
    TURKEY,
    US_BOX,
    Countries,
    Country,
    objectives_of,
)
from labsim.games.terror_war.rules.constants import IRANIAN_NUCLEAR, NO_LIMIT, PAKISTANI_NUCLEAR
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.questions import FREEDOM_FIGHTERS, SMALL_AXIS, WITHDRAWAL
from labsim.games.terror_war.rules.state import State


def make_hostile(state: State, country: Country) -> None:
    state.hostile |= bit(country)
    if country == IRAN:
        state.iran_was_hostile = True


def turn_hostile(state: State, country: Country) -> None:
    """Make a country Hostile by an event (R4)."""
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


def invasions_left(state: State) -> i64:
    """How many more invasions the cap of the strategy in effect allows (5.4, R11)."""
    cap = state.terms().invasion_cap
    if cap == NO_LIMIT:
        return COUNTRY_COUNT
    if state.rules.invasion_cap_restarts:
        return cap - state.invasions
    return cap - most(state.invasions, count(state.invaded))


def beyond_cap(strategy: i64) -> Countries:
    """Strategies 4 and 5 do not speak of invasions, so 11.6 still opens Syria (R61)."""
    return bit(SYRIA) if strategy in (WITHDRAWAL, FREEDOM_FIGHTERS) else i64(0)


def within_cap(state: State) -> Countries:
    """What the cap may be spent on.

    Strategy 3 invades only the country that it declares (5.3.3), and a strategy that was taken up
    for the Gulf War only Iran (R53).
    """
    for_gulf_war = state.named == bit(IRAN) and state.gulf_war_year > 0
    return state.named if for_gulf_war or state.strategy == SMALL_AXIS else i64(COUNTRIES)


def open_to_invasion(state: State) -> Countries:
    if state.broken_force:
        return 0
    allowed = within_cap(state) if invasions_left(state) > 0 else i64(0)
    return state.hostile & ~state.invaded & (allowed | beyond_cap(state.strategy))


def invade(game: Match, country: Country) -> None:
    state = game.state
    state.invaded |= bit(country)
    state.friendly_insurgency &= ~bit(country)
    if not has(beyond_cap(state.strategy), country):
        state.invasions += 1
    if country != IRAN:
        game.shift_street(game.rules.street_on_invasion, t.STREET_BY_INVASION)
    if game.rules.terror_nukes:
        _risk_nuclear_reply(game, country)


def call_off_invasion(state: State, country: Country) -> None:
    """The troops leave a country that has a new regime, and it is no conquest (R30)."""
    rules, western = state.rules, state.western
    state.invaded &= ~bit(country)
    if has(state.turkish_front, country):
        send_turks_home(state)
    troops = western.within(country) & (rules.western.ground | rules.western.sof)
    western.move_all(troops, US_BOX)
    western.move_all(troops & rules.turks, TURKEY)
    western.move_all(troops & rules.afghan_allies, AFGHANISTAN)


def send_turks_home(state: State) -> None:
    """Send Turkey's units home for the rest of the game (9.9)."""
    state.western.move_all(state.rules.turks & state.western.in_play, TURKEY)
    state.turkish_front = 0
    state.turks_withdrawn = True


def _risk_nuclear_reply(game: Match, country: Country) -> None:
    """Roll for a nuclear reply to an invasion (15.5, R96)."""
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

"""Al Qaeda and the Taliban: recruiting, the yearly deal, and their deaths (7.6, R18, R19)."""

from __future__ import annotations

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import bit, count, first, has, least
from labsim.games.terror_war.rules import tallies as t
from labsim.games.terror_war.rules.armies import seize
from labsim.games.terror_war.rules.board import (
    AFGHANISTAN,
    GONE,
    IRAN,
    IRAQ,
    POOL,
    TALIBAN_LANDS,
    Countries,
    Country,
    Place,
)
from labsim.games.terror_war.rules.hostility import check_pacification
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.parameters import entry
from labsim.games.terror_war.rules.roster import Unit, Units
from labsim.games.terror_war.rules.state import State


def recruit(game: Match) -> None:
    state, rules = game.state, game.rules
    income = entry(rules.al_qaeda_income, state.street)
    state.al_qaeda_ep = least(state.al_qaeda_ep + income, rules.al_qaeda_ep_cap)

    gathered = state.local.in_play & rules.local.insurgents
    if state.offensive:
        gathered &= ~state.local.within(AFGHANISTAN)
    recruits = entry(rules.al_qaeda_recruits, state.street)
    al_qaeda = _draw(game, rules.al_qaeda, recruits, t.AL_QAEDA_RECRUITS)
    taliban = _draw(game, rules.taliban, rules.taliban_recruits, t.TALIBAN_RECRUITS)
    state.local.move_all(gathered, POOL)
    state.face_up &= ~gathered
    _deal(game, al_qaeda | (gathered & rules.al_qaeda), rules.al_qaeda_round)
    _deal(game, taliban | (gathered & rules.taliban), rules.taliban_round)
    check_pacification(game)


def _draw(game: Match, nation: Units, number: i64, tally: i64) -> Units:
    pool = game.state.local.at(POOL) & nation
    drawn: Units = 0
    for _i in range(least(number, count(pool))):
        drawn |= bit(game.at_random(pool & ~drawn))
    game.tally(tally, count(drawn))
    return drawn


def havens(state: State) -> Countries:
    """The countries that insurgents are dealt to."""
    iraq = state.invaded & ~state.pacified & bit(IRAQ)
    return (TALIBAN_LANDS | iraq | (state.insurgency & ~bit(IRAQ))) & ~bit(IRAN)


def has_room(state: State, country: Country) -> bool:
    crowded = count(state.insurgents_in(country)) >= state.rules.insurgents_in_pacified
    return not (crowded and has(state.pacified, country))


def _deal(game: Match, units: Units, countries: vec[i64]) -> None:
    """Deal units one at a time round the countries. Those with no room stay in the pool."""
    state, eligible = game.state, havens(game.state)
    size: i64 = len(countries)
    turn: i64 = 0
    passes: i64 = 0
    while units and passes < size:
        country = countries[turn % size]
        turn += 1
        passes += 1
        if has(eligible, country) and has_room(state, country):
            unit = game.at_random(units)
            units &= ~bit(unit)
            infiltrate(state, unit, country)
            passes = 0


def infiltrate(state: State, unit: Unit, country: Country) -> None:
    """Empty objectives fill first (R71)."""
    empty = state.free_objectives(country)
    empty &= ~state.occupied_objectives(country, state.western.in_play)
    if empty:
        seize(state, unit, first(empty))
    else:
        state.local.move(unit, country)


def recruit_into(game: Match, nation: Units, country: Country, tally: i64) -> None:
    """Bring in one of al Qaeda or the Taliban, if the pool has one and the country has room."""
    pool = nation & game.state.local.at(POOL)
    if pool and has_room(game.state, country):
        infiltrate(game.state, game.at_random(pool), country)
        game.tally(tally)


def kill_insurgent(game: Match, unit: Unit, means: i64) -> None:
    game.tally(means)
    remove_insurgent(game, unit)


def remove_insurgent(game: Match, unit: Unit) -> None:
    game.state.local.move(unit, POOL)
    game.state.face_up &= ~bit(unit)
    check_pacification(game)


def expose_bin_laden(state: State, place: Place) -> None:
    state.bin_laden = place
    state.bin_laden_found = True
    state.decoy = False


def hide_bin_laden(state: State) -> None:
    if not state.bin_laden_dead():
        state.bin_laden = POOL
    state.bin_laden_found = False
    state.decoy = False


def kill_bin_laden(game: Match, means: str) -> None:
    game.state.bin_laden = GONE
    hide_bin_laden(game.state)
    game.bin_laden_died = game.state.year
    game.bin_laden_killed_by = means
    game.shift_street(game.rules.street_on_bin_laden_death, t.STREET_BY_EVENTS)

"""The garrisons that conquered countries need (3.5.4, R40)."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import count, each, first, has, most
from labsim.games.terror_war.rules.board import Country, Places, objectives_of
from labsim.games.terror_war.rules.roster import Unit, Units
from labsim.games.terror_war.rules.state import State


def bare_objectives(state: State, country: Country, counting: Units) -> Places:
    """A country's objectives that are free of enemies and have none of these units."""
    return state.free_objectives(country) & ~state.occupied_objectives(country, counting)


def gap(state: State, country: Country, counting: Units) -> i64:
    """How many more ground units a garrison needs, beside these."""
    missing = state.rules.garrison - count(state.troops_in(country) & counting)
    return most(missing, count(bare_objectives(state, country, counting)))


def gaps(state: State, counting: Units) -> i64:
    total: i64 = 0
    countries = state.garrisoned
    while countries:
        total += gap(state, first(countries), counting)
        countries &= countries - 1
    return total


def falls_short(state: State, country: Country) -> bool:
    """Whether a garrison is too small or has lost an objective."""
    if not has(state.garrisoned, country):
        return False
    troops = state.troops_in(country)
    covered = state.occupied_objectives(country, troops) == objectives_of(country)
    return count(troops) < state.rules.garrison or not covered


def garrisons_alone(state: State, unit: Unit) -> bool:
    """Whether a garrison's objective would be bare without this unit (R84)."""
    return state.holds_objective_alone(unit) and has(
        state.garrisoned, state.western.region_of(unit)
    )


def tied_to_garrison(state: State) -> Units:
    """The units that would leave a gap if they left their country."""
    tied: Units = 0
    for country in each(state.garrisoned):
        troops = state.troops_in(country)
        for unit in each(troops):
            if count(troops) <= state.rules.garrison or garrisons_alone(state, unit):
                tied |= 1 << unit
    return tied

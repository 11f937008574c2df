"""The local armies' replacements (7.7 to 7.10, 12.6, 12.7, R42, R43)."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import bit, count, each, first, has, prefer
from labsim.games.terror_war.rules.board import (
    FIRED,
    IRAN,
    ISLAMABAD,
    ISRAEL,
    KARACHI,
    LEBANON,
    LOST,
    NOWHERE,
    PAKISTAN,
    SAUDI_ARABIA,
    SYRIA,
    Country,
    Place,
    Places,
    objectives_of,
)
from labsim.games.terror_war.rules.roster import Unit, Units
from labsim.games.terror_war.rules.state import State


def home_cities(state: State, country: Country) -> Places:
    """A country's cities that the West does not occupy. Israel's friends are no occupiers."""
    if country == ISRAEL:
        return i64(0) if state.israel_occupied else objectives_of(ISRAEL)
    return objectives_of(country) & ~state.occupied_objectives(country, state.western.in_play)


def seize(state: State, unit: Unit, objective: Place) -> None:
    """A local unit takes an objective. SOF cannot keep an enemy out, and fall back (R78)."""
    state.local.move(unit, objective)
    if state.enemies_at(objective):
        state.western.move_all(state.western.at(objective), state.local.region_of(unit))


def deploy_at_home(state: State, country: Country, units: Units) -> None:
    """Spread units evenly over a country's free cities, if it has any, the first city first."""
    cities = home_cities(state, country) if units else i64(0)
    if cities:
        for unit in each(units):
            seize(state, unit, _weakest(state, country, cities))


def _weakest(state: State, country: Country, cities: Places) -> Place:
    army = state.army_of(country)
    weakest: Place = NOWHERE
    for city in each(cities):
        if weakest == NOWHERE or count(state.local.at(city) & army) < count(
            state.local.at(weakest) & army
        ):
            weakest = city
    return weakest


def _losses(state: State, country: Country) -> Units:
    return state.local.at(LOST) & state.rules.armies[country]


def replace_losses(state: State) -> None:
    """Give the local armies their replacements of Phase A, at war or not."""
    deploy_at_home(state, PAKISTAN, _losses(state, PAKISTAN))
    deploy_at_home(state, SYRIA, _losses(state, SYRIA))
    _replace_one(state, LEBANON)
    _replace_one(state, SAUDI_ARABIA)
    _replace_one(state, ISRAEL)


def _replace_one(state: State, country: Country) -> None:
    lost = _losses(state, country)
    if lost:
        deploy_at_home(state, country, bit(first(prefer(lost, state.rules.local.ground))))


def reload_missiles(state: State) -> None:
    fired = state.local.at(FIRED)
    if fired:
        for country in each(bit(ISRAEL) | bit(IRAN) | bit(LEBANON)):
            deploy_at_home(state, country, fired & state.rules.armies[country])


def regroup(state: State) -> None:
    """Replace Iran's losses and redeploy Pakistan's army, after the US military operations."""
    deploy_at_home(state, IRAN, _losses(state, IRAN))
    if has(state.invaded & state.hostile, PAKISTAN):
        _hold_pakistani_cities(state)


def _hold_pakistani_cities(state: State) -> None:
    """Move Pakistan's army to hold its free cities (12.7)."""
    free, army = home_cities(state, PAKISTAN), state.army_of(PAKISTAN)
    karachi, islamabad = state.local.at(KARACHI) & army, state.local.at(ISLAMABAD) & army
    if has(free, KARACHI) and islamabad and not karachi:
        seize(state, first(islamabad), KARACHI)
    elif has(free, ISLAMABAD) and count(karachi) > 1 and not islamabad:
        seize(state, first(karachi), ISLAMABAD)


def bring_home(state: State, country: Country) -> None:
    deploy_at_home(state, country, state.forces_of(country) & ~state.local.within(country))

"""Airbases, fleets and supply (10.6 to 10.8)."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import bit, count, each, first, has, last
from labsim.games.terror_war.rules.board import (
    AFGHANISTAN,
    BASES,
    BOXES,
    PAKISTAN,
    SEAS,
    STANS,
    US_BOX,
    Country,
    Place,
    Places,
    region_of,
)
from labsim.games.terror_war.rules.roster import Units
from labsim.games.terror_war.rules.state import State


def fleets_off(state: State, country: Country) -> Units:
    """The fleets in the seas that touch a country."""
    seas = state.rules.adjacent[country] & SEAS
    return state.western.within_any(seas) & state.rules.western.fleets


def shield(state: State, target: Place) -> i64:
    """How many fleets defend a target from air and missiles (R44)."""
    return (
        i64(0) if has(state.rules.inland, target) else count(fleets_off(state, region_of(target)))
    )


def supplied(state: State, country: Country) -> bool:
    if country == AFGHANISTAN:  # R80
        through_pakistan = not (has(state.hostile, PAKISTAN) or state.pakistan_collapsed)  # R36
        return through_pakistan or has(state.bases, STANS) or state.iran_allied
    return state.bases != 0 or fleets_off(state, country) != 0


def flying(state: State) -> Units:
    """The air units that can strike or support: those on the map, and bombers in a box."""
    roster = state.rules.western
    grounded = state.western.within_any(BOXES) & ~roster.bombers
    return state.ready() & roster.air & ~grounded


def air_berths(state: State, settled: Units) -> Places:
    """The bases and seas with room for another air unit, beside those that have settled."""
    roster = state.rules.western
    berths: Places = 0
    places = state.bases | SEAS
    while places:
        place = first(places)
        places &= places - 1
        here = state.western.at(place) & settled
        crowded = place == STANS and here & (roster.ground | roster.sof) != 0
        if count(here & roster.air) < _air_capacity(state, place) and not crowded:
            berths |= bit(place)
    return berths


def ground_berths(state: State, settled: Units) -> Places:
    """The bases with room for another ground or SOF unit. The Stans take air or ground (9.6)."""
    rules, roster = state.rules, state.rules.western
    berths: Places = 0
    bases = state.bases
    while bases:
        base = first(bases)
        bases &= bases - 1
        here = state.western.at(base) & settled & ~rules.turks
        crowded = base == STANS and here & roster.air != 0
        if count(here & (roster.ground | roster.sof)) < rules.base_ground[base] and not crowded:
            berths |= bit(base)
    return berths


def _air_capacity(state: State, place: Place) -> i64:
    roster = state.rules.western
    if has(SEAS, place):
        return roster.total(roster.air_capacity, state.western.at(place))
    return state.rules.base_air[place] if has(state.bases, place) else i64(0)


def evict_unbased(state: State) -> None:
    """Send to the US box whatever has lost its base or its fleet."""
    roster = state.rules.western
    for place in each(BASES | SEAS):
        while count(state.western.at(place) & roster.air) > _air_capacity(state, place):
            state.western.move(last(state.western.at(place) & roster.air), US_BOX)
    for base in each(BASES & ~state.bases):
        guests = roster.ground if has(state.insurgency, base) else roster.ground | roster.sof
        state.western.move_all(state.western.at(base) & guests & ~state.rules.turks, US_BOX)


def close_base(state: State, base: Country) -> None:
    state.bases &= ~bit(base)
    state.base_lost[base] = state.year
    evict_unbased(state)

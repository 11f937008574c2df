"""The status of countries, garrisons and bin Laden, as tables, positions and events give it."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from labsim.core.fast.bits import count, first, has, least, most
from labsim.games.terror_war.rules.board import IRAN, POOL, Country, objectives_of
from labsim.games.terror_war.rules.state import State

NEUTRAL: Final = 0
ALLIED: Final = 1
HOSTILE: Final = 2
INVADED: Final = 3
INSURGENCY: Final = 4
UNSETTLED: Final = 5
"""Rid of its Insurgency marker, but not yet of its insurgents."""
PACIFIED: Final = 6
STATUSES: Final = ("neutral", "allied", "hostile", "invaded", "insurgency", "unsettled", "pacified")

HIDING: Final = 0
FACE_DOWN: Final = 1
FOUND: Final = 2
DEAD: Final = 3
BIN_LADEN_STATES: Final = ("hiding", "face-down", "found", "dead")


def status_of(state: State, country: Country) -> i64:
    if has(state.insurgency, country):
        return INSURGENCY
    if has(state.restive, country):
        return PACIFIED if has(state.pacified, country) else UNSETTLED
    if has(state.hostile, country):
        return INVADED if has(state.invaded, country) else HOSTILE
    return ALLIED if country == IRAN and state.iran_allied else NEUTRAL


def bin_laden_state(state: State) -> i64:
    if state.bin_laden_dead():
        return DEAD
    if state.bin_laden_found:
        return FOUND
    return HIDING if state.bin_laden == POOL else FACE_DOWN


def on_garrison(state: State) -> i64:
    """The ground units that the garrisons need and have."""
    total: i64 = 0
    countries = state.garrisoned
    while countries:
        country = first(countries)
        countries &= countries - 1
        needed = most(state.rules.garrison, count(objectives_of(country)))
        total += least(needed, count(state.troops_in(country)))
    return total

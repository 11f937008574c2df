"""Countries that are alike for a play, so that a trial in one stands for all."""

from __future__ import annotations

from labsim.core.fast.bits import bit, first, indicator
from labsim.games.labyrinth.rules.board import (
    CANADA,
    PAKISTAN,
    SCHENGEN,
    UNITED_STATES,
    Countries,
    Country,
)
from labsim.games.labyrinth.rules.state import State


def distinct(state: State, countries: Countries) -> Countries:
    """These countries, but of those that are empty and alike in the rules' eyes, only one."""
    board = state.board
    special = state.with_cells | state.with_troops | state.with_aid | state.with_plots | state.ally
    special |= state.cadre | state.besieged | bit(UNITED_STATES) | bit(CANADA) | bit(PAKISTAN)
    plain = countries & board.everywhere & ~special
    if not plain & (plain - 1):
        return countries
    found = countries & ~plain
    beside_good = state.neighbours(state.good & state.ally) & board.muslim
    while plain:
        country = first(plain)
        found |= bit(country)
        alike = (
            _like(board.muslim, country) & _like(SCHENGEN, country) & _like(beside_good, country)
        )
        alike &= _like(board.ones, country) & _like(board.twos, country)
        alike &= _like(board.fours, country)
        alike &= _like(state.good, country) & _like(state.fair, country)
        alike &= _like(state.poor, country) & _like(state.adversary, country)
        plain &= ~(alike & _like(state.hard, country) & _like(state.soft, country))
    return found


def _like(countries: Countries, country: Country) -> Countries:
    """The set or its complement, whichever has the country."""
    return countries ^ (indicator(countries, country) - 1)

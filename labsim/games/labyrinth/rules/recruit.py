"""Recruit (8.2)."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import bit, has, least
from labsim.games.labyrinth.rules.board import DONE, Countries, Country
from labsim.games.labyrinth.rules.constants import JIHADIST
from labsim.games.labyrinth.rules.match import AUTOMATIC, Match
from labsim.games.labyrinth.rules.questions import PLACE_CELL, RECRUIT_IN
from labsim.games.labyrinth.rules.state import State


def recruit_sites(state: State) -> Countries:
    return state.with_cells | state.cadre


def recruit_number(state: State, country: Country) -> i64:
    """The highest roll that recruits; 0 in a Muslim country that has yet to be tested."""
    if has(state.islamist | state.regime_change, country):
        return AUTOMATIC
    printed = state.board.recruit_numbers[country]
    return printed if printed else state.governance(country)


def recruit(game: Match, sites: Countries, dice: i64, supply: i64) -> None:
    """Have the Jihadists spread the dice over the sites, and roll them."""
    game.targets.clear()
    for die in range(dice):
        country = game.ask(JIHADIST, RECRUIT_IN, sites | bit(DONE) if die else sites)
        if country == DONE:
            break
        game.targets.add(country)
    roll_recruits(game, supply)


def roll_recruits(game: Match, supply: i64) -> None:
    """Roll a die for each of `game.targets`, with this many cells to be had."""
    targets = game.targets
    for i in range(targets.size):
        game.test(targets.at(i))
    successes = game.offer
    successes.clear()
    for i in range(targets.size):
        if game.succeeds("Recruit", targets.at(i), recruit_number(game.state, targets.at(i))):
            successes.add(targets.at(i))
    while successes.size and supply > 0:
        country = successes.at(0)
        if successes.size > supply and not game.rules.solitaire:
            country = game.ask(JIHADIST, PLACE_CELL, successes.as_set())  # 8.1.2
        successes.remove(country)
        cells = least(supply, game.state.rules.cells_per_recruit)
        game.place_cells(country, cells)
        supply -= cells


def recruit_die_by_die(game: Match, country: Country, highest: i64, dice: i64, supply: i64) -> i64:
    """Roll in one country until the dice or the cells run out, and give the dice left (S12)."""
    while dice > 0 and supply > 0:
        dice -= 1
        if game.succeeds("Recruit", country, highest):
            cells = least(supply, game.state.rules.cells_per_recruit)
            game.place_cells(country, cells)
            supply -= cells
    return dice

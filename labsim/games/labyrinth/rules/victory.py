"""How to win (2.0, 9.1).

Victory is instant (R17). The methods of `Match` that change governance, Prestige or cells check
the conditions that they can bring about. An act of several simultaneous changes uses the methods
of `State` instead, and is followed by `check_victory`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, NoReturn

from mypy_extensions import i64

from labsim.core.fast.bits import count
from labsim.games.labyrinth.rules.constants import JIHADIST, US, Side
from labsim.games.labyrinth.rules.state import State

if TYPE_CHECKING:
    from labsim.games.labyrinth.rules.match import Match

NOT_YET: Final = -1
GOOD_RESOURCES: Final = 0
FAIR_COUNTRIES: Final = 1
NO_CELLS: Final = 2
US_AT_DECK_END: Final = 3
ISLAMIST_RESOURCES: Final = 4
US_ISOLATED: Final = 5
WMD_IN_US: Final = 6
JIHADIST_AT_DECK_END: Final = 7
REASONS: Final = (
    "good-resources",
    "fair-good-countries",
    "no-cells",
    "deck-end-us",
    "islamist-resources",
    "poor-islamist-countries",
    "wmd-in-us",
    "deck-end-jihadist",
)


class GameOver(Exception):
    """Stops play at once, wherever it is. The result is on the `Match`."""


def declare(game: Match, ending: i64) -> None:
    game.ending = ending
    game.winner = US if ending <= US_AT_DECK_END else JIHADIST


def end_game(game: Match, ending: i64) -> NoReturn:
    declare(game, ending)
    raise GameOver


def governance_victory(state: State) -> i64:
    rules = state.rules
    if state.total_resources(state.good) >= rules.good_resources_to_win:
        return GOOD_RESOURCES
    if count(state.board.muslim & (state.good | state.fair)) >= rules.fair_good_countries_to_win:
        return FAIR_COUNTRIES
    return NOT_YET


def cells_victory(state: State) -> i64:
    return NOT_YET if state.with_cells or state.rules.solitaire else NO_CELLS


def us_victory(state: State) -> i64:
    ending = governance_victory(state)
    return cells_victory(state) if ending == NOT_YET else ending


def jihadist_victory(state: State) -> i64:
    rules = state.rules
    if state.total_resources(state.islamist) >= rules.islamist_resources_to_win and (
        rules.solitaire or state.neighbours(state.islamist) & state.islamist != 0
    ):
        return ISLAMIST_RESOURCES
    return isolation_victory(state)


def isolation_victory(state: State) -> i64:
    if (
        state.prestige == 1
        and count(state.poor | state.islamist) >= state.rules.poor_islamist_countries_to_win
    ):
        return US_ISOLATED
    return NOT_YET


def check_victory(game: Match, acting: Side) -> None:
    """End the game if a side has won (R17). If both have, the acting side does (2.2)."""
    us = us_victory(game.state)
    jihadist = jihadist_victory(game.state)
    if us != NOT_YET and (acting == US or jihadist == NOT_YET):
        end_game(game, us)
    if jihadist != NOT_YET:
        end_game(game, jihadist)


def final_count(state: State) -> i64:
    """The ending at the last reshuffle (2.3, S3)."""
    rules = state.rules
    good = state.total_resources(state.good)
    ahead = good > rules.final_resource_ratio * state.total_resources(state.islamist | state.green)
    enough = not rules.solitaire or good >= rules.solitaire_good_resources
    return US_AT_DECK_END if ahead and enough else JIHADIST_AT_DECK_END

"""Playing until an interval is narrow enough.

The interval is looked at only after numbers of games that follow from the games before them. So
where a run stops depends on its seed, and not on its speed, its workers or any interruption.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from labsim.analysis.scores import DRAWN
from labsim.runs.execute.runner import Rounds
from labsim.runs.limits import MAX_GAMES
from labsim.stats.intervals import Z95, wilson

Interval: TypeAlias = tuple[float, float]

FEWEST = 50
MOST_GROWTH = 4.0
"""An early estimate of the games needed is too rough to leap to."""
MARGIN = 1.02
"""Without it the last few looks would each add a handful of games."""


def first_look(precision: float) -> int:
    """The games before the first check: enough that a rate of twice the precision is seldom 0."""
    return _round_up(max(FEWEST, 4 / precision))


def next_look(games: int, interval: Interval, precision: float) -> int:
    """The games at which to check again; the same number if this interval is narrow enough."""
    excess = (interval[1] - interval[0]) / 2 / precision
    return games if excess <= 1 else _round_up(games * min(MARGIN * excess**2, MOST_GROWTH))


def games_for(precision: float) -> int:
    """The games that give a rate near 50% this precision."""
    return _round_up((Z95 / 2 / precision) ** 2)


def _round_up(games: float) -> int:
    return min(10 * math.ceil(games / 10), MAX_GAMES)


def play_rows(
    rounds: Rounds,
    rows: int,
    play: Callable[[Sequence[int]], None],
    interval: Callable[[int, int], Interval],
    at_least: Sequence[int] | None = None,
) -> list[int]:
    """Play for some rows of a result, and give the number of games that each rests on.

    `play` gets the games wanted for each row; `interval` gets a row and a number of games.
    """
    precision = rounds.study.precision
    games, unsettled = [rounds.study.games] * rows, list(range(rows))
    play(games)
    while precision and unsettled:
        before = list(games)
        for row in unsettled:
            games[row] = next_look(games[row], interval(row, games[row]), precision)
            if at_least and games[row] == before[row]:
                games[row] = max(games[row], at_least[row])
        unsettled = [row for row in unsettled if games[row] > before[row]]
        play(games)
    return games


def play_rates(rounds: Rounds, z: float = Z95) -> list[int]:
    """Play each matchup for its own win rate. One that already has more games keeps them."""

    def interval(matchup: int, games: int) -> Interval:
        return wilson(int(wins(rounds, matchup, games).sum()), games, z)

    return play_rows(rounds, len(rounds.held), rounds.play, interval, rounds.held)


def wins(rounds: Rounds, matchup: int, games: int) -> NDArray[np.bool_]:
    """Whether the first side won each of a matchup's first games."""
    return rounds.table("games", matchup, games).select("us_won").collect().to_series().to_numpy()


def draws(rounds: Rounds, matchup: int, games: int) -> NDArray[np.bool_]:
    """Whether each of a matchup's first games was drawn."""
    return rounds.table("games", matchup, games).select(DRAWN).collect().to_series().to_numpy()

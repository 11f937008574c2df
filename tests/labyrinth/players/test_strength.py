"""The ladder holds: each rung beats the one below it."""

import numpy as np
import pytest

from labsim import _loader
from tests.labyrinth.support import tables
from tests.sizes import size

compiled_only = pytest.mark.skipif(not _loader.COMPILED, reason="too many games to interpret")


def us_win_rate(us, jihadist, games, **keys):
    return np.mean(
        tables("lets-roll", us, jihadist, games, seed=11, log="games", **keys)["games"]["us_won"]
    )


@compiled_only
def test_the_heuristic_wins_most_games_at_basic():
    assert us_win_rate("heuristic", "flowchart", size(2000, 20_000)) >= 0.60


@compiled_only
def test_the_heuristic_routs_random_from_either_side():
    assert us_win_rate("heuristic", "random", size(500, 5000)) >= 0.95
    assert us_win_rate("random", "heuristic", size(500, 5000)) <= 0.05


@compiled_only
def test_search_beats_the_heuristic_at_potent():
    heuristic = us_win_rate("heuristic", "flowchart", 5000, difficulty="potent")
    search = us_win_rate(
        size("search:rollouts=200", "search"), "flowchart", size(120, 1000), difficulty="potent"
    )
    assert search >= heuristic + size(0.0, 0.10)

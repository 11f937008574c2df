"""The ladder holds: each rung beats the one below it, by a margin that luck does not give."""

import numpy as np
import pytest

from labsim import _loader
from labsim.games.labyrinth.weights import WEIGHTS
from tests.labyrinth.support import LABYRINTH, tables
from tests.sizes import size

pytestmark = pytest.mark.skipif(not _loader.COMPILED, reason="too many games to interpret")


def us_win_rate(us, jihadist, games, **keys):
    return np.mean(
        tables("lets-roll", us, jihadist, games, seed=11, log="games", **keys)["games"]["us_won"]
    )


def untrained(side):
    return LABYRINTH.policy(side, "heuristic", {"weights": {side: WEIGHTS.starting(side)}})


@pytest.mark.parametrize(("difficulty", "bar"), [("basic", 0.70), ("potent", 0.38)])
def test_the_shipped_weights_clear_a_bar_that_untrained_ones_do_not(difficulty, bar):
    """Each bar is over 6 standard errors from both rates."""
    weak, shipped = (
        us_win_rate(us, "flowchart", size(2000, 20_000), difficulty=difficulty)
        for us in (untrained("us"), "heuristic")
    )
    assert weak < bar <= shipped


def test_the_shipped_two_player_weights_beat_untrained_ones_from_either_side():
    """The margin is 4 standard errors of a difference."""
    us, jihadist, games = untrained("us"), untrained("jihadist"), size(3000, 20_000)
    neither = us_win_rate(us, jihadist, games)
    assert us_win_rate("heuristic", jihadist, games) >= neither + 0.05
    assert us_win_rate(us, "heuristic", games) <= neither - 0.05


def test_the_heuristic_routs_random_from_either_side():
    assert us_win_rate("heuristic", "random", size(500, 5000)) >= 0.95
    assert us_win_rate("random", "heuristic", size(500, 5000)) <= 0.05


def test_the_expert_beats_the_heuristic_in_solitaire():
    """The margin is over 3 standard errors."""
    bar = us_win_rate("heuristic", "flowchart", 4000, difficulty="potent") + 0.07
    assert us_win_rate("expert", "flowchart", size(600, 5000), difficulty="potent") >= bar


@pytest.mark.parametrize("side", LABYRINTH.sides)
def test_the_expert_beats_the_heuristic_with_two_players(side):
    """The margin is 3 standard errors."""
    seats = ("expert", "heuristic") if side == "us" else ("heuristic", "expert")
    gain = us_win_rate(*seats, size(300, 3000)) - us_win_rate("heuristic", "heuristic", 3000)
    assert (gain if side == "us" else -gain) >= 0.09


def test_search_beats_the_heuristic():
    """The margin is 2 standard errors."""
    bar = us_win_rate("heuristic", "flowchart", 4000, difficulty="potent") + 0.11
    games = size(80, 400)
    assert us_win_rate("search:rollouts=16", "flowchart", games, difficulty="potent") >= bar


@pytest.mark.skipif(size(True, False), reason="takes some CPU minutes")
def test_search_beats_the_expert_that_it_is_built_on():
    """The margin is 2 standard errors."""
    bar = us_win_rate("expert", "flowchart", 10_000, difficulty="potent") + 0.04
    assert us_win_rate("search:rollouts=200", "flowchart", 600, difficulty="potent") >= bar

import numpy as np
import pytest

from labsim.analysis.differences import paired_interval, unpaired_interval, z_for_all
from tests.analysis.made_up import MadeUp, results
from tests.sizes import size

TRIALS = size(3_000, 30_000)


@pytest.mark.parametrize("games", [200, 2_000])
@pytest.mark.parametrize(
    "cells", [(0.4, 0.15, 0.05, 0.4), (0.25, 0.25, 0.25, 0.25), (0.05, 0.04, 0.02, 0.89)]
)
def test_paired_intervals_cover(cells, games):
    truth = cells[2] - cells[1]
    trials = np.random.default_rng(1).multinomial(games, cells, TRIALS).tolist()
    covered = [low <= truth <= high for low, high in (paired_interval(*t) for t in trials)]
    assert 0.93 <= np.mean(covered) <= 0.98


@pytest.mark.parametrize(("a", "b"), [(0.5, 0.5), (0.3, 0.6), (0.04, 0.1)])
def test_unpaired_intervals_cover(a, b):
    trials = np.random.default_rng(2).binomial([300, 100], [a, b], (TRIALS, 2)).tolist()
    intervals = (unpaired_interval(x, 300, y, 100) for x, y in trials)
    assert 0.93 <= np.mean([low <= b - a <= high for low, high in intervals]) <= 0.98


@pytest.mark.parametrize("cells", [(1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 0, 50), (25, 0, 0, 25)])
def test_extremes_have_a_width(cells):
    low, high = paired_interval(*cells)
    assert -1 <= low <= (cells[2] - cells[1]) / sum(cells) <= high <= 1
    assert high > low


def test_five_intervals_at_once_are_each_at_99_percent():
    assert z_for_all(5) == pytest.approx(2.5758, abs=1e-4)


def test_steps_follow_the_games_order_of_difficulty_and_the_games_both_have():
    luck = np.arange(4_000) % 1_000 / 1_000
    run = MadeUp(
        potent=results(luck[:3_000] < 0.39),
        basic=results(luck < 0.6),
        coherent=results(luck < 0.4),
        infectious=results(luck < 0.5),
        virulent=results(luck[:1] < 0),
    )
    steps = run.difficulty_steps()
    assert steps.select("easier", "harder", "games", "verdict").rows() == [
        ("basic", "coherent", 4_000, "harder"),
        ("coherent", "potent", 3_000, "small"),
        ("potent", "infectious", 3_000, "easier"),
        ("infectious", "virulent", 1, "unclear"),
    ]
    assert steps["difference"].to_list() == pytest.approx([-0.2, -0.01, 0.11, -1])
    # Unpaired, the interval would reach 2.5 points either way.
    assert steps["ci_high"][1] - steps["ci_low"][1] < 0.01

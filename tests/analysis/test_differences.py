import numpy as np
import pytest

from labsim.analysis.difficulty_steps import verdict
from labsim.stats.unpaired import unpaired_interval, z_for_all
from tests.analysis.made_up import MadeUp, results
from tests.sizes import size

TRIALS = size(3_000, 30_000)


@pytest.mark.parametrize(("a", "b"), [(0.5, 0.5), (0.3, 0.6), (0.04, 0.1)])
def test_unpaired_intervals_cover(a, b):
    trials = np.random.default_rng(2).binomial([300, 100], [a, b], (TRIALS, 2)).tolist()
    intervals = (unpaired_interval(x, 300, y, 100) for x, y in trials)
    assert 0.93 <= np.mean([low <= b - a <= high for low, high in intervals]) <= 0.98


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


def test_a_wider_interval_can_only_make_a_step_unclear():
    assert [verdict(-0.048, -0.018), verdict(-0.053, -0.013)] == ["small", "unclear"]
    for step in np.linspace(-0.2, 0.2, 81):
        for half in (0.005, 0.02, 0.06):
            narrow, wide = (verdict(step - each, step + each) for each in (half, 1.5 * half))
            assert wide in (narrow, "unclear")

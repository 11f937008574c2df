import numpy as np
import pytest

from labsim.analysis.scores import lead, ranks
from tests.sizes import size


@pytest.mark.parametrize(
    ("chances", "least", "most"),
    [([0.1, 0.1, 0.5, 0.15, 0.15], 0.93, 0.97), ([0, 0.002, 0.988, 0.008, 0.002], 0.93, 1)],
    ids=["common", "rare"],
)
def test_the_interval_of_a_lead_covers_the_true_one(chances, least, most):
    gaps, rng, trials = np.arange(-1, 1.5, 0.5), np.random.default_rng(1), size(1500, 20_000)
    true, covered = gaps @ chances, 0
    for _ in range(trials):
        _, low, high = lead(rng.choice(gaps, 300, p=chances), np.zeros(300))
        covered += low <= true <= high
    assert least <= covered / trials <= most


def test_a_lead_is_over_the_games_that_both_played():
    assert lead(np.array([1, 0.5, 1.0]), np.array([0, 0.5]))[0] == 0.5


def test_equal_scores_share_a_rank():
    assert ranks([np.array([0.0]), np.array([0.5]), np.array([1.0, 0.0])]) == [3, 1, 1]

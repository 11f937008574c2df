import numpy as np
import pytest
from scipy import optimize, stats

from labsim.stats.intervals import Z95
from labsim.stats.paired import Pairs, q_values
from tests.sizes import size

TRIALS = size(2000, 20_000)


def coverage(games, only_a, only_b):
    drawn = np.random.default_rng(1).multinomial(
        games, [only_a, only_b, max(1 - only_a - only_b, 0)], TRIALS
    )
    tables, times = np.unique(drawn[:, :2], axis=0, return_counts=True)
    intervals = [Pairs(games, *table).interval() for table in tables.tolist()]
    return times @ [low <= only_b - only_a <= high for low, high in intervals] / TRIALS


@pytest.mark.parametrize(
    ("games", "only_a", "only_b"),
    [
        (100, 0.2, 0.2),
        (200, 0.25, 0.1),
        (2000, 0.1, 0.12),
        (2000, 0.004, 0.006),
        (1000, 0.0, 0.02),
        (300, 0.002, 0.95),
    ],
)
def test_the_interval_covers(games, only_a, only_b):
    assert 0.93 <= coverage(games, only_a, only_b) <= 0.98


@pytest.mark.parametrize(
    ("games", "only_a", "only_b"), [(1, 0.2, 0.3), (20, 0.01, 0.02), (2000, 0.0005, 0), (50, 0, 1)]
)
def test_where_hardly_a_game_flips_it_errs_on_the_wide_side(games, only_a, only_b):
    assert coverage(games, only_a, only_b) >= 0.93


@pytest.mark.parametrize(("games", "only_a", "only_b"), [(1600, 150, 86), (44, 0, 1), (30, 9, 20)])
def test_each_end_is_where_the_score_test_just_rejects(games, only_a, only_b):
    for end in Pairs(games, only_a, only_b).interval():

        def unlikeliness(a, end=end):
            chances = [a, a + end, 1 - 2 * a - end]
            return -np.dot([only_a, only_b, games - only_a - only_b], np.log(chances))

        bounds = max(0, -end), (1 - end) / 2
        a = optimize.minimize_scalar(unlikeliness, bounds=bounds, options={"xatol": 1e-10}).x
        score = (only_b - only_a - games * end) / np.sqrt(games * (2 * a + end * (1 - end)))
        assert abs(score) == pytest.approx(Z95, abs=1e-4)


@pytest.mark.parametrize("games", [1, 10, 10**9])
def test_without_flips_the_difference_is_zero_but_not_certain(games):
    pairs, reach = Pairs(games, 0, 0), Z95**2 / (games + Z95**2)
    assert (pairs.difference, pairs.p_value) == (0, 1)
    assert pairs.interval() == pytest.approx((-reach, reach), rel=1e-5)


def test_the_interval_stays_within_what_is_possible():
    assert Pairs(1, 0, 1).interval()[1] == 1
    assert Pairs(5, 5, 0).interval()[0] == -1


def test_the_test_and_the_interval_agree():
    for only_a in range(12):
        for only_b in range(12):
            pairs = Pairs(40, only_a, only_b)
            low, high = pairs.interval()
            assert (pairs.p_value < 0.05) == (low > 0 or high < 0)


def test_q_values_by_hand():
    assert q_values([0.04, 0.001, 0.03, 0.5]) == pytest.approx([0.16 / 3, 0.004, 0.16 / 3, 0.5])
    assert q_values([0.03]) == [0.03]


@pytest.mark.parametrize("real_effects", [0, 20])
@pytest.mark.parametrize("replayed", [0.01, 0.3, 1.0])
def test_false_discoveries_stay_rare_among_cards_that_share_their_games(real_effects, replayed):
    """Switching a card off plays a share of the games afresh, so all effects share A's luck."""
    rng, games, trials, shares = np.random.default_rng(3), 2000, size(400, 4000), []
    rates = np.where(np.arange(100) < real_effects, 0.75, 0.5)
    for _ in range(trials):
        wins = rng.binomial(games, 0.5)
        lost = rng.binomial(wins, replayed * (1 - rates)).tolist()
        gained = rng.binomial(games - wins, replayed * rates).tolist()
        p_values = [Pairs(games, *flips).p_value for flips in zip(lost, gained, strict=True)]
        found = np.array(q_values(p_values)) <= 0.05
        shares.append(found[real_effects:].sum() / max(found.sum(), 1))
        assert replayed < 1 or found[:real_effects].all()
    assert np.mean(shares) <= 0.05 + 2 * stats.sem(shares)

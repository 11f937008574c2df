"""Ratings and equilibria of matrices whose truth is known."""

import numpy as np
import pytest
from scipy import stats
from scipy.special import expit

from labsim.stats.equilibrium import equilibria
from labsim.stats.ratings import rating, strengths
from labsim.stats.standings import standings, value_interval
from tests.sizes import size

ROWS, COLUMNS = np.array([-1.0, 0.2, 0.9]), np.array([0.0, -0.5])
RATES = expit(ROWS[:, None] - COLUMNS)
CYCLE = np.array([[0.5, 0.2, 0.8], [0.8, 0.5, 0.2], [0.2, 0.8, 0.5]])


def play(rates, ids, rng, shared=0.0):
    """Wins and games by id, where the cells' luck is correlated by `shared`."""
    luck = shared**0.5 * rng.normal(size=(ids, 1, 1))
    luck = luck + (1 - shared) ** 0.5 * rng.normal(size=(ids, *rates.shape))
    return (stats.norm.cdf(luck) < rates).astype(float), np.ones(luck.shape)


def test_strengths_are_those_that_made_the_rates():
    games = np.array([[10, 500], [40, 40], [1000, 3]])
    rows, columns = strengths(RATES * games, (1 - RATES) * games, anchor=0)
    assert rows == pytest.approx(ROWS)
    assert columns == pytest.approx(COLUMNS)


def test_400_points_are_odds_of_ten_to_one():
    row, column = strengths(np.array([[1000.0]]), np.array([[100.0]]), anchor=0)
    assert [*rating(row), *rating(column)] == pytest.approx([1900, 1500])


@pytest.mark.parametrize("won", [0, 7, 50])
def test_one_pair_gets_jeffreys_interval(won):
    wins = (np.arange(50) < won).astype(float).reshape(50, 1, 1)
    found, _ = standings(wins, np.ones_like(wins), anchor=0, seed=1, resamples=2000)
    ends = expit((np.array([found.rating_low[0], found.rating_high[0]]) - 1500) / 400 * np.log(10))
    assert stats.beta(won + 0.5, 50.5 - won).cdf(ends) == pytest.approx([0.025, 0.975], abs=0.012)


@pytest.mark.parametrize("rates", [[[0, 0], [0, 0]], [[1, 1], [0, 0]], [[1, 0.5], [0.5, 0]]])
@pytest.mark.parametrize("games", [1, 2_000_000])
def test_all_wins_and_none_give_finite_ratings_with_a_width(rates, games):
    wins = np.tile(np.array(rates, float) * games, (10, 1, 1))
    found, value = standings(wins, np.full_like(wins, games), anchor=0, seed=0, resamples=100)
    assert all(np.isfinite(numbers).all() for numbers in vars(found).values())
    assert (np.delete(found.rating_high - found.rating_low, 2) > 0).all()
    assert 0 <= value.low <= value.rate <= value.high <= 1
    assert value.low < value.high


def test_copies_of_an_opponent_that_share_all_luck_add_no_certainty():
    def width(shared):
        wins, games = play(np.full((2, 4), 0.5), 500, np.random.default_rng(0), shared)
        found, _ = standings(wins, games, anchor=0, seed=0, resamples=400)
        return found.rating_high[0] - found.rating_low[0]

    # The log odds of 500 fair games have a standard error of 2 / sqrt(500).
    assert width(1.0) == pytest.approx(2 * 1.96 * 2 / 500**0.5 * 400 / np.log(10), rel=0.15)
    assert width(0.0) < 0.9 * width(1.0)


@pytest.mark.parametrize("shared", [0.0, 0.8])
def test_rating_intervals_cover_the_truth(shared):
    rng, truth = np.random.default_rng(5), rating(np.concatenate([ROWS, COLUMNS]))
    covered = []
    for trial in range(size(20, 1000)):
        wins, games = play(RATES, 300, rng, shared)
        found, _ = standings(wins, games, anchor=0, seed=trial, resamples=size(100, 1000))
        covered.append(np.delete((found.rating_low <= truth) & (truth <= found.rating_high), 3))
    assert size(0.85, 0.93) <= np.mean(covered) <= size(1.0, 0.97)


@pytest.mark.parametrize(
    ("matrix", "rows", "columns", "value"),
    [
        (CYCLE, [1 / 3] * 3, [1 / 3] * 3, 0.5),
        ([[0.9, 0.2], [0.3, 0.6]], [0.3, 0.7], [0.4, 0.6], 0.48),
        ([[0.9, 0.2, 1], [0.3, 0.6, 1], [0, 0, 1]], [0.3, 0.7, 0], [0.4, 0.6, 0], 0.48),
        ([[0.4, 0.7], [0.3, 0.9]], [1, 0], [1, 0], 0.4),
        ([[0.0]], [1], [1], 0),
    ],
    ids=["rock-paper-scissors", "two by two", "with dominated policies", "saddle", "one cell"],
)
def test_equilibria_of_textbook_games(matrix, rows, columns, value):
    found = equilibria(np.array([matrix], float))
    assert [each[0] for each in found] == [pytest.approx(x) for x in (rows, columns, value)]


def test_no_policy_gains_against_the_mix():
    matrices = np.random.default_rng(2).random((400, 5, 4)).round(1)
    rows, columns, values = equilibria(matrices)
    assert np.einsum("gr,grc->gc", rows, matrices).min(1) == pytest.approx(values)
    assert np.einsum("grc,gc->gr", matrices, columns).max(1) == pytest.approx(values)


def test_resampling_tells_a_firm_mix_from_a_toss_up():
    rng = np.random.default_rng(3)
    firm, value = standings(*play(CYCLE, 2000, rng), anchor=0, seed=0, resamples=200)
    assert firm.in_mix.tolist() == [1] * 6
    assert firm.share == pytest.approx(1 / 3, abs=0.05)
    assert firm.against_mix == pytest.approx([value.rate] * 3 + [1 - value.rate] * 3)

    even = np.array([[[1], [0], [0]], [[0], [1], [0]]] * 200, float)
    tied, _ = standings(even, np.ones_like(even), anchor=0, seed=0, resamples=400)
    assert tied.in_mix == pytest.approx([0.5, 0.5, 0, 1], abs=0.1)


@pytest.mark.parametrize(
    "rates", [CYCLE, np.full((8, 1), 0.5)], ids=["mixed", "the best of eight equals"]
)
def test_the_values_interval_covers_the_truth(rates):
    rng, games = np.random.default_rng(4), np.full(rates.shape, 400)
    ends = [value_interval(rng.binomial(games, rates), games) for _ in range(size(150, 3000))]
    assert np.mean([low <= 0.5 <= high for low, high in ends]) >= 0.95
    assert max(high - low for low, high in ends) < 0.15

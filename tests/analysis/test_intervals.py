import numpy as np
import pytest
from scipy import stats

from labsim.stats.intervals import Pool, wilson
from tests.sizes import size

TRIALS = size(2000, 20_000)


def pool(wins, games):
    wins, games = np.asarray(wins, dtype=np.int64), np.broadcast_to(games, len(wins))
    sums = games.sum(), wins.sum(), games @ games, wins @ wins, wins @ games
    return Pool(len(wins), *map(int, sums))


@pytest.mark.parametrize(("wins", "games"), [(0, 1), (1, 1), (0, 20), (20, 20), (81, 263), (1, 29)])
def test_wilson_agrees_with_scipy(wins, games):
    expected = stats.binomtest(wins, games).proportion_ci(method="wilson")
    assert wilson(wins, games) == pytest.approx((expected.low, expected.high))


def test_no_games_rule_nothing_out():
    assert wilson(0, 0) == (0, 1)


@pytest.mark.parametrize("rate", [0.02, 0.3, 0.5, 0.9])
@pytest.mark.parametrize("games", [200, 2000])
def test_wilson_covers(rate, games):
    covered = [low <= rate <= high for low, high in (wilson(w, games) for w in range(games + 1))]
    assert 0.93 <= stats.binom.pmf(range(games + 1), games, rate) @ covered <= 0.98


@pytest.mark.parametrize("copies", [1, 2, 24])
@pytest.mark.parametrize(("wins", "games"), [(0, 1), (1, 1), (0, 50), (50, 50), (17, 50)])
def test_copies_of_a_matchup_add_no_information(copies, wins, games):
    per_id = [copies] * wins + [0] * (games - wins)
    assert pool(per_id, copies).interval() == pytest.approx(wilson(wins, games))


def test_one_game_id_counts_as_one_game():
    assert pool([3], 6).interval() == pytest.approx(wilson(0.5, 1))


def test_ids_that_all_agree_still_leave_an_interval():
    low, high = pool([1] * 10, 2).interval()
    assert low < 0.45 < 0.55 < high


@pytest.mark.parametrize("shared_luck", [0, 0.5, 0.95])
@pytest.mark.parametrize(
    ("rates", "ids"),
    [
        ([0.5] * 6, 100),
        ([0.1, 0.9], 300),
        ([0.7, 0.5, 0.3, 0.2, 0.1, 0.05], 200),
        ([0.02] * 4, 500),
    ],
)
def test_pooled_intervals_cover(rates, ids, shared_luck):
    rng, covered = np.random.default_rng(1), 0
    thresholds = stats.norm.ppf(rates)
    for _ in range(TRIALS):
        luck = np.sqrt(shared_luck) * rng.standard_normal((ids, 1))
        luck = luck + np.sqrt(1 - shared_luck) * rng.standard_normal((ids, len(rates)))
        low, high = pool((luck < thresholds).sum(axis=1), len(rates)).interval()
        covered += low <= np.mean(rates) <= high
    assert 0.93 <= covered / TRIALS <= 0.98


def test_pooled_intervals_cover_when_matchups_differ_in_size():
    rng, covered = np.random.default_rng(2), 0
    played = np.arange(300)[:, None] < [300, 300, 100]
    for _ in range(TRIALS):
        luck = (rng.standard_normal((300, 1)) + rng.standard_normal((300, 3))) / np.sqrt(2)
        low, high = pool(((luck < 0) & played).sum(axis=1), played.sum(axis=1)).interval()
        covered += low <= 0.5 <= high
    assert 0.93 <= covered / TRIALS <= 0.98

"""The guide's statistics, on simulated games whose truth is known."""

import numpy as np
import pytest

from labsim.experiments.guide.questions import SPENDING
from labsim.stats.crossed import components
from labsim.stats.paired import Pairs
from labsim.stats.sequential import StoppingRule, looks
from tests.sizes import size

TRIALS = size(600, 20_000)
SLACK = 2.5 * (0.05 * 0.95 / TRIALS) ** 0.5


def stopped(rule, only_a, only_b, rng):
    """The look at which a question stops, with its games."""
    counts, games = np.zeros(3, int), 0
    for look in rule.looks:
        counts += rng.multinomial(look.games - games, [only_a, only_b, 1 - only_a - only_b])
        games = look.games
        pairs = Pairs(games, int(counts[0]), int(counts[1]))
        if rule.stops(look, pairs):
            return look, pairs
    raise AssertionError("the last look must stop")


def rule_of(part, most, questions=1):
    own = looks(most, SPENDING[part])
    return StoppingRule(own, max(own, key=lambda look: look.spent).games, questions, 0.02)


@pytest.mark.parametrize(
    ("part", "most"), [("operations", 3200), ("countries", 400), ("cards", 3200)]
)
@pytest.mark.parametrize("chances", [(0.2, 0.2), (0.15, 0.2), (0.001, 0.021), (0.01, 0.3)])
def test_an_interval_keeps_its_coverage_wherever_its_question_stops(part, most, chances):
    rng, rule, truth = np.random.default_rng(1), rule_of(part, most), chances[1] - chances[0]
    ends = [stopped(rule, *chances, rng) for _ in range(TRIALS)]
    covered = [low <= truth <= high for low, high in (look.interval(p) for look, p in ends)]
    assert np.mean(covered) >= 0.95 - SLACK


def test_looking_as_often_with_plain_intervals_would_not():
    rng, misses = np.random.default_rng(2), 0
    for _ in range(TRIALS):
        counts = rng.multinomial([400, 400, 800, 1600], [0.2, 0.2, 0.6]).cumsum(axis=0)
        misses += any(
            Pairs(int(sum(row)), int(row[0]), int(row[1])).p_value < 0.05 for row in counts
        )
    assert misses / TRIALS > 0.05 + SLACK


def test_games_go_where_they_are_needed():
    rng = np.random.default_rng(3)

    def usual(part, *chances):
        rule = rule_of(part, 3200, 100)
        return np.median([stopped(rule, *chances, rng)[0].games for _ in range(21)])

    assert usual("operations", 0.01, 0.3) == usual("operations", 0, 0) == 400
    assert usual("operations", 0.2, 0.21) == 3200
    assert usual("cards", 0.1, 0.1) == 400 < usual("cards", 0.07, 0.13)


@pytest.mark.parametrize("most", [1, 64, 100, 3200])
def test_the_looks_spend_all_of_the_error_and_no_more_than_the_games(most):
    for spending in SPENDING.values():
        found = looks(most, spending)
        assert sum(look.spent for look in found) == pytest.approx(1)
        assert found[0].games >= 1
        assert found[-1].games <= most


def crossed(rng, blocks, rate, first, second):
    """A game copies its row's coin, its column's or one of its own: the shares are the squares."""
    rows, columns, own = (
        rng.random(shape) < rate for shape in ((blocks, 4, 1), (blocks, 1, 4), (blocks, 4, 4))
    )
    source = rng.random((blocks, 4, 4))
    return np.where(source < first, rows, np.where(source < first + second, columns, own)) * 1.0


@pytest.mark.parametrize(("blocks", "rate"), [(50, 0.5), (400, 0.95), (8, 0.3)])
@pytest.mark.parametrize("sources", [(0, 0), (0.6, 0.3)])
def test_the_variances_are_unbiased_and_the_shares_covered(blocks, rate, sources):
    rng, trials = np.random.default_rng(4), TRIALS // 4
    truth = np.array([sources[0] ** 2, sources[1] ** 2, 1 - sources[0] ** 2 - sources[1] ** 2])
    found = [components(crossed(rng, blocks, rate, *sources)) for _ in range(trials)]
    variances = np.array([[each.variance for each in three] for three in found])
    error = variances.std(axis=0) / trials**0.5
    assert np.all(abs(variances.mean(axis=0) - truth * rate * (1 - rate)) < 4 * error)
    covered = [[c.low <= t <= c.high for c, t in zip(own, truth, strict=True)] for own in found]
    assert np.mean(covered, axis=0).min() >= 0.95 - 2 * SLACK
    assert all(sum(each.share for each in three) == pytest.approx(1) for three in found)

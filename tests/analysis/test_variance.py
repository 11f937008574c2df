import numpy as np
import pytest

from labsim.experiments.reconstructions.plan import best_shares
from labsim.stats.variance import noise_of, quantile_margin, variance_shares, without_noise

# The variances of the terms in `made_up`, of which the product belongs to no input alone.
PARTS = np.array([0.4**2 / 12, 1 / 180, 0.1**2 / 4, 0])
TOTAL = PARTS.sum() + 0.6**2 / 144


def made_up(seed, rows, games):
    """A line in two correlated columns, a parabola, a switch, an idle input, and a product."""
    rng = np.random.default_rng(seed)
    a, b, idle, blur = rng.random((4, rows)) - 0.5
    switch = rng.integers(2, size=rows).astype(float)
    true = 0.28 + 0.4 * a + b**2 + 0.1 * switch + 0.6 * a * b
    inputs = [np.c_[a + blur, blur], np.c_[b], np.c_[switch, switch], np.c_[idle]]
    return true, rng.binomial(games, true) / games, inputs


def test_the_shares_are_those_of_the_formula_in_spite_of_the_dice():
    _, rates, inputs = made_up(0, 20_000, 20)
    found = variance_shares(rates, noise_of(rates, 20), inputs)
    assert [share for share, _, _ in found] == pytest.approx(PARTS / TOTAL, abs=0.02)


def test_the_intervals_cover_and_idle_inputs_get_no_share_by_luck():
    covered, idle = [], []
    for seed in range(40):
        _, rates, inputs = made_up(seed, 300, 200)
        more = np.random.default_rng(1000 + seed).random((300, 15))
        found = variance_shares(rates, noise_of(rates, 200), [*inputs, more])
        pairs = zip(found, PARTS[:3] / TOTAL, strict=False)
        covered += [low <= true <= high for (_, low, high), true in pairs]
        idle.append(found[-1][0])
    assert np.mean(covered) >= 0.9
    assert np.mean(idle) < 0.01


def test_too_few_rates_or_mere_luck_give_no_shares():
    _, rates, inputs = made_up(0, 20, 200)
    assert variance_shares(rates, noise_of(rates, 200), inputs) is None
    luck = np.random.default_rng(0).binomial(50, 0.5, 300) / 50
    assert variance_shares(luck, noise_of(luck, 50), made_up(0, 300, 50)[2]) is None


def test_the_range_is_that_of_the_true_rates_not_of_the_dice():
    rng = np.random.default_rng(0)
    rates = rng.binomial(25, rng.normal(0.5, 0.05, 20_000)) / 25
    assert np.quantile(rates, 0.95) > 0.66
    calm = without_noise(rates, noise_of(rates, 25))
    assert np.quantile(calm, [0.05, 0.95]) == pytest.approx([0.418, 0.582], abs=0.015)
    assert list(without_noise(np.array([0.4, 0.6]), 0.1)) == [0.5, 0.5]


def test_the_median_of_even_values_is_known_as_well_as_a_coins_rate():
    assert quantile_margin(np.linspace(0, 1, 400), [0.05, 0.5]) == pytest.approx(0.049, abs=1e-3)


def test_best_shares_split_ties_and_tell_clear_leads_from_close_ones():
    won, lost = np.ones(50), np.zeros(50)
    nearly = np.r_[won[1:], 0]
    scored = np.array([[won, lost], [won, nearly], [won, won], [lost, won]])
    assert best_shares(scored, 0) == [2.5 / 4, 1 / 4, 3 / 4]
    assert best_shares(scored, 1) == [1.5 / 4, 1 / 4, 3 / 4]
    assert best_shares(scored[:, :1], 0) is None

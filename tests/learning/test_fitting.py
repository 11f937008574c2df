"""The fitter, on a small made-up problem."""

import numpy as np
import pytest
from librt.vecs import vec
from mypy_extensions import i16, i32
from scipy import special

from labsim.core.fast.layers import HIDDEN, MOST_ACTIVE, log_odds
from labsim.core.networks import Examples
from labsim.learning.network_fitting import SCALE, Fitter, random_network

INPUTS = ((1,), (6,), (3, 2, 2))
PICKS = np.array([(1 + a, 7 + b) for a in range(6) for b in range(12)])
"""Every position: a row of each group."""
CHANCES = np.array([0.8 if (a < 3) == (b % 2 == 0) else 0.2 for a in range(6) for b in range(12)])
"""An exclusive or, which no sum of the inputs can give."""
EXAMPLES = Examples(PICKS.ravel().astype(np.uint16), 2 * np.arange(1, 73), CHANCES)


def float_odds(fitter, weights):
    table, hidden, ends = fitter._layers(weights.astype(np.float64))
    first = table[PICKS].sum(1).clip(0, MOST_ACTIVE / SCALE)
    return np.maximum(0, first @ hidden.T + ends[:HIDDEN]) @ ends[HIDDEN:-1] + ends[-1]


def engine_chances(network):
    hidden, ends = vec[i16](network.hidden.ravel().tolist()), vec[i32](network.ends.tolist())
    sums = (vec[i16](each) for each in network.table[PICKS].sum(1).tolist())
    return special.expit(np.array([log_odds(each, hidden, ends) for each in sums]) / SCALE**3)


@pytest.fixture(scope="module")
def fitted():
    fitter, rng = Fitter(INPUTS, random_network(INPUTS, 0)), np.random.default_rng(0)
    for _ in range(400):
        fitter.fit([EXAMPLES], 3e-3, rng)
    return fitter


def test_it_learns_a_function_that_needs_its_hidden_layers(fitted):
    assert engine_chances(fitted.network()) == pytest.approx(CHANCES, abs=0.02)


def test_the_whole_numbers_that_play_agree_with_the_floats_that_were_fitted(fitted):
    floats = special.expit(float_odds(fitted, fitted.arrays["average"]))
    assert engine_chances(fitted.network()) == pytest.approx(floats, abs=0.005)


def test_a_fitter_starts_as_the_network_that_it_is_given(fitted):
    assert Fitter(INPUTS, fitted.network()).network() == fitted.network()


def test_its_slope_is_that_of_the_cross_entropy():
    fitter, rng = Fitter(INPUTS, random_network(INPUTS, 1)), np.random.default_rng(1)
    fitter.arrays["weights"] += rng.normal(0, 0.05, len(fitter.arrays["weights"]))
    weights = fitter.arrays["weights"].astype(np.float64)
    fitter.fit([EXAMPLES], 0.0, rng)
    slope = fitter.arrays["momentum"]  # after one step, it holds nothing else

    def loss(at):
        odds = float_odds(fitter, at)
        return (np.logaddexp(0, odds) - CHANCES * odds).sum()

    def recentred(nudge):
        """The slope is for changes that leave each unit's mean input as it was."""
        table, hidden, ends = fitter._layers(weights)
        first = table[PICKS].sum(1).clip(0, MOST_ACTIVE / SCALE)
        second = np.maximum(0, first @ hidden.T + ends[:HIDDEN])
        whole = nudge.copy()
        factors, biases, hidden, ends = fitter._parts(whole)
        biases -= (fitter._sharing @ factors)[PICKS].sum(1).mean(0)
        ends[:HIDDEN] -= hidden @ first.mean(0)
        ends[-1] -= ends[HIDDEN:-1] @ second.mean(0)
        return whole

    for layer in np.split(np.arange(len(weights)), fitter._cuts):
        nudge = np.zeros(len(weights))
        nudge[layer] = rng.normal(0, 1e-7, len(layer))
        rise = (loss(weights + recentred(nudge)) - loss(weights - recentred(nudge))) / 2
        assert slope @ nudge == pytest.approx(rise, rel=1e-3)


def test_a_unit_that_never_fires_is_brought_back():
    start = random_network(INPUTS, 2)
    start.table[1:7, 0] = -5 * SCALE
    fitter = Fitter(INPUTS, start)
    fitter.fit([EXAMPLES] * 100, 0.0, np.random.default_rng(2))
    renewed = fitter.network()
    assert (renewed.table[PICKS].sum(1)[:, 0] > 0).any()
    assert not renewed.hidden[:, 0].any()

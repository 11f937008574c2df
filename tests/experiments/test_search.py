"""The search, on a made-up game whose every win rate is known."""

import itertools
import math

import numpy as np
import pytest

from labsim.core.levers import Lever, Step
from labsim.experiments.rebalance.search import Search
from tests.sizes import size

# Log odds for each step: a strong lever each way, weaker ones, and many that do nothing.
SLOPES = [-0.3, 0.3, -0.12, -0.06, 0.1, *[0.0] * 12]
KEYS = ["a", "a", "b", "c", "d", *(f"idle-{n}" for n in range(12))]
LEVERS = [Lever(key, tuple(Step({key: n}, n, "") for n in range(1, 5))) for key in KEYS]


def truth(start, pulls):
    return 1 / (1 + math.exp(-start - sum(SLOPES[lever] * (step + 1) for lever, step in pulls)))


def search(start, seed, allowed=lambda pulls: True):
    rng = np.random.default_rng(seed)

    def play(candidates, ids):
        assert all(map(allowed, candidates))
        return [int(rng.binomial(len(ids), truth(start, pulls))) for pulls in candidates]

    return Search(LEVERS, 0.5, 0.015, 5000, play, allowed)


def smallest(start):
    choices = itertools.product(range(-1, 4), repeat=5)
    every = [[(lever, step) for lever, step in enumerate(steps) if step >= 0] for steps in choices]
    return min(
        sum(step + 1 for _, step in pulls)
        for pulls in every
        if abs(truth(start, pulls) - 0.5) <= 0.015
    )


@pytest.mark.parametrize("start", [0.6, -0.4, 1.45])
@pytest.mark.parametrize("seed", range(size(2, 20)))
def test_it_finds_a_change_that_is_about_the_smallest(start, seed):
    searcher = search(start, seed)
    found = searcher.finalists(5)
    reaching = [pulls for pulls in found if abs(truth(start, pulls) - 0.5) <= 0.015]
    assert min(map(searcher.size, reaching)) <= smallest(start) + 1
    assert all(len({KEYS[lever] for lever, _ in pulls}) == len(pulls) for pulls in found)


def test_out_of_reach_it_pulls_the_levers_that_help():
    nearest = search(3.0, seed=0).finalists(3)[0]
    assert truth(3.0, nearest) < truth(3.0, [(0, 3), (2, 3)]) + 0.005


def test_a_cliff_is_found_though_the_model_is_smooth():
    long = Lever("a", tuple(Step({"a": n}, n, "") for n in range(1, 13)))

    def play(candidates, ids):
        rates = [0.5 if dict(pulls).get(0, 0) >= 7 else 0.9 for pulls in candidates]
        return [round(rate * len(ids)) for rate in rates]

    found = Search([long, *LEVERS[5:8]], 0.5, 0.015, 5000, play, lambda pulls: True).finalists(3)
    assert found[0] == ((0, 7),)


def test_impossible_combinations_are_never_played():
    found = search(1.45, seed=0, allowed=lambda pulls: len(pulls) < 2).finalists(3)
    assert found[0] == ((0, 3),)

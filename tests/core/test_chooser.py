import copy
import pickle
import random

import pytest

from labsim.core.fast.random_choice import quick_random


def test_it_chooses_as_pythons_own_does():
    quick, plain = quick_random(7), random.Random(7)
    for size in [*range(1, 70), 2**40]:
        assert quick.choice(range(size)) == plain.choice(range(size))
    assert quick.choice(seq="abc") == plain.choice("abc")
    assert quick.random() == plain.random()


def test_it_refuses_an_empty_sequence():
    with pytest.raises(IndexError):
        quick_random(7).choice([])


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda rng: pickle.loads(pickle.dumps(rng))])
def test_a_copy_draws_apart_from_its_original(clone):
    original = quick_random(7)
    twin = clone(original)
    assert [twin.choice(range(99)) for _ in range(5)] == [
        original.choice(range(99)) for _ in range(5)
    ]

"""The network's two functions, whose compiled form is C of our own, against their source."""

import re
import runpy
from pathlib import Path

import numpy as np
import pytest
from librt.vecs import vec
from mypy_extensions import i16, i32, i64

from labsim import _loader
from labsim.core.fast import layers
from labsim.core.fast.layers import HIDDEN, MOST_ACTIVE, MOST_HIDDEN_WEIGHT, SCALE_BITS, WIDTH

SOURCE = runpy.run_path(str(_loader.ROOT / "core/fast/layers.py"))
ROWS = 20
each_form = pytest.mark.parametrize("form", [vars(layers), SOURCE], ids=["engine", "source"])


def numbers(rng, kind, length, limit):
    return vec[kind](rng.integers(-limit, limit, length).tolist())


def zeros(kind, length):
    return vec[kind]([0] * length)


@each_form
@pytest.mark.parametrize("count", [0, 1, 7, 30])
def test_rows_are_swapped_and_the_sums_wrap_round(form, count):
    rng = np.random.default_rng(count)
    start, table = numbers(rng, i16, WIDTH, 2**15), numbers(rng, i16, ROWS * WIDTH, 2**15)
    swaps = rng.integers(0, ROWS, 60).tolist()
    wanted = list(start)
    for old, new in zip(swaps[: 2 * count : 2], swaps[1::2], strict=False):
        for unit in range(WIDTH):
            wanted[unit] += table[new * WIDTH + unit] - table[old * WIDTH + unit]
    for sums in (zeros(i16, WIDTH), start):
        form["swap_rows"](sums, start, table, vec[i64](swaps), count)
        assert list(sums) == [(total + 2**15) % 2**16 - 2**15 for total in wanted]


def plain_log_odds(sums, hidden, ends):
    output = ends[2 * HIDDEN] * 4**SCALE_BITS
    for unit in range(HIDDEN):
        total = ends[unit] * 2**SCALE_BITS
        for i in range(WIDTH):
            total += min(max(sums[i], 0), MOST_ACTIVE) * hidden[unit * WIDTH + i]
        output += max(total, 0) * ends[HIDDEN + unit]
    return output


@each_form
@pytest.mark.parametrize("seed", range(5))
def test_the_output_is_that_of_two_rectified_layers(form, seed):
    rng = np.random.default_rng(seed)
    sums = numbers(rng, i16, WIDTH, 2**15 >> seed)
    hidden = numbers(rng, i16, WIDTH * HIDDEN, MOST_HIDDEN_WEIGHT)
    ends = numbers(rng, i32, 2 * HIDDEN + 1, 2**16)
    assert form["log_odds"](sums, hidden, ends) == plain_log_odds(sums, hidden, ends)


@each_form
@pytest.mark.parametrize("weight", [MOST_HIDDEN_WEIGHT, -MOST_HIDDEN_WEIGHT])
def test_the_largest_weights_do_not_overflow(form, weight):
    sums, hidden = vec[i16]([2**15 - 1] * WIDTH), vec[i16]([weight] * (WIDTH * HIDDEN))
    ends = vec[i32]([2**16] * (2 * HIDDEN + 1))
    assert form["log_odds"](sums, hidden, ends) == plain_log_odds(sums, hidden, ends)


@each_form
@pytest.mark.parametrize(
    ("sums", "start", "swaps"),
    [
        (WIDTH - 1, WIDTH, [0, 1]),
        (WIDTH, WIDTH - 1, [0, 1]),
        (WIDTH, WIDTH, [0]),
        (WIDTH, WIDTH, [0, ROWS]),
        (WIDTH, WIDTH, [-ROWS - 1, 0]),
    ],
)
def test_swapping_raises_where_it_would_leave_an_array(form, sums, start, swaps):
    table = zeros(i16, ROWS * WIDTH)
    with pytest.raises((IndexError, ValueError)):
        form["swap_rows"](zeros(i16, sums), zeros(i16, start), table, vec[i64](swaps), 1)


@each_form
@pytest.mark.parametrize("short", range(3))
def test_a_layer_of_the_wrong_length_raises(form, short):
    lengths = [n - (i == short) for i, n in enumerate((WIDTH, WIDTH * HIDDEN, 2 * HIDDEN + 1))]
    with pytest.raises(ValueError, match=r"size|shape"):
        form["log_odds"](*map(zeros, (i16, i16, i32), lengths))


def test_the_c_has_the_same_constants():
    """With another width it would still be right, but take the slow way every time."""
    text = (Path(__file__).parents[2] / "tighten_c.py").read_text("utf-8")
    constants = re.findall(r"(\w+) = (\d+)", re.search(r"enum \{(.*)\}", text)[1])
    assert {name: int(number) for name, number in constants} == {
        "WIDTH": WIDTH,
        "HIDDEN": HIDDEN,
        "SCALE": 2**SCALE_BITS,
        "MOST_ACTIVE": MOST_ACTIVE,
    }

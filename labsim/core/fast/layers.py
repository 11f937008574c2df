"""The layers of a small neural network, in whole numbers, which are the same on every machine.

Its inputs are sparse: each picks a row of a table, and the rows are summed. When few inputs change,
so do few rows. `tighten_c.py` replaces both functions with loops that the compiler vectorises.
"""

from typing import Any, Final

import numpy as np
from librt.vecs import vec
from mypy_extensions import i16, i32, i64

WIDTH: Final = 96
HIDDEN: Final = 32
"""The units of the first layer, and of the second."""
SCALE_BITS: Final = 10
"""Every weight is held as its value times 2 to this power."""
MOST_ACTIVE: Final = 8191
MOST_HIDDEN_WEIGHT: Final = 2048
"""These two limits keep the sums of the second layer within 32 bits."""


def swap_rows(
    sums: vec[i16], start: vec[i16], table: vec[i16], swaps: vec[i64], count: i64
) -> None:
    """Set `sums` to `start` with rows swapped. Each swap is a pair: the old row, and the new.

    The sums wrap round at 16 bits, so the order of the swaps makes no difference.
    """
    rows = _array(table).reshape(-1, WIDTH)
    old, new = rows[_array(swaps)[: 2 * count]].reshape(-1, 2, WIDTH).sum(0)
    for i, total in enumerate((_array(start) - old + new).astype(np.int16).tolist()):
        sums[i] = total


def log_odds(sums: vec[i16], hidden: vec[i16], ends: vec[i32]) -> i64:
    """The output, scaled three times over.

    `ends` has the second layer's biases, its units' weights in the output, and the output's bias.
    """
    active = _array(sums).clip(0, MOST_ACTIVE).astype(np.int64)
    rest = _array(ends).astype(np.int64)
    units = _array(hidden).reshape(HIDDEN, WIDTH) @ active
    units = (units + (rest[:HIDDEN] << SCALE_BITS)).clip(0)
    return i64(int(units @ rest[HIDDEN:-1] + (rest[-1] << 2 * SCALE_BITS)))


def _array(values: Any) -> Any:
    return np.asarray(memoryview(values))

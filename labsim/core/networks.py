"""A learned player's networks, and the `.npz` files that hold them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Network:
    """A value network in whole numbers, laid out as `core/fast/layers.py` takes it."""

    table: NDArray[np.int16]
    hidden: NDArray[np.int16]
    ends: NDArray[np.int32]


@dataclass(frozen=True)
class Examples:
    """Positions to learn from. Position `i` has the inputs `rows[ends[i - 1] : ends[i]]`."""

    rows: NDArray[np.uint16]
    ends: NDArray[np.int64]
    chances: NDArray[Any]

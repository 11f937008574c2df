"""Fitting a value network to labelled positions, by gradient descent with Adam."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse, special

from labsim.core.fast.layers import HIDDEN, MOST_ACTIVE, MOST_HIDDEN_WEIGHT, SCALE_BITS, WIDTH
from labsim.core.networks import Examples, Network

SCALE = 1 << SCALE_BITS
BATCH = 2048
MOMENTUM, MEMORY = 0.9, 0.995
MOST_ORDERED = 21
"""A number with more values than this is a name, such as a country, and gets no ramp."""
IDLE = 0.004
BATCHES_TO_JUDGE_UNITS = 3
"""A unit is idle if it fires in less than that share of so many batches."""
AVERAGE_OVER = 60
"""In steps. The network that plays is a moving average, which has less noise than the last step."""


def random_network(inputs: Sequence[Sequence[int]], seed: int) -> Network:
    """An untrained network."""
    rng = np.random.default_rng(seed)
    sharing = shared_factors(inputs)
    table = sharing @ rng.normal(0, 0.02, (sharing.shape[1], WIDTH))
    ends = np.concatenate([np.full(HIDDEN, 0.1), rng.normal(0, HIDDEN**-0.5, HIDDEN), [0]])
    return _rounded(table, rng.normal(0, WIDTH**-0.5, (HIDDEN, WIDTH)), ends)


def shared_factors(inputs: Sequence[Sequence[int]]) -> Any:
    """A matrix that makes each row of the table a sum of factors, which like rows share.

    A row has a factor of its own, one for each pair of the numbers that pick it, and for each
    number a ramp of factors, so that neighbouring values learn together. Row 0 has none.
    """
    blocks: list[Any] = [sparse.csr_array((1, 0))]
    for group in inputs[1:]:
        sizes = [size for size in group if size > 1] or [1]
        rows = np.arange(math.prod(sizes))
        numbers = np.unravel_index(rows, sizes, order="F")
        parts = [0.5 * sparse.eye_array(len(rows))]
        for (a, a_size), (b, b_size) in itertools.combinations(zip(numbers, sizes, strict=True), 2):
            if len(sizes) > 2:
                parts.append(0.4 * sparse.eye_array(a_size * b_size, format="csr")[a + a_size * b])
        for number, size in zip(numbers, sizes, strict=True):
            if 1 < size <= MOST_ORDERED:
                knots = np.linspace(0, size - 1, min(size, 2 + size // 4))
                ramps = np.maximum(0, 1 - abs(number[:, None] - knots) / knots[1])
                parts.append(sparse.csr_array(0.7 * ramps))
        blocks.append(sparse.hstack(parts))
    return sparse.block_diag(blocks, format="csr").astype(np.float32)


class Fitter:
    """A network in training. `arrays` holds all that a later run needs to go on with it.

    Each layer learns from its inputs less their means. Otherwise the many inputs that are always
    on push a unit one way together, until it never fires.
    """

    def __init__(self, inputs: Sequence[Sequence[int]], start: Network) -> None:
        self._sharing = shared_factors(inputs)
        self._gathering = self._sharing.T.tocsr()
        self._biases = slice(1, 1 + math.prod(inputs[1]))
        """Every position has one of these rows."""
        sizes = self._sharing.shape[1] * WIDTH, WIDTH, HIDDEN * WIDTH, 2 * HIDDEN + 1
        self._cuts = np.cumsum(sizes)[:-1]
        weights = (
            np.concatenate([np.zeros(self._cuts[1]), start.hidden.ravel(), start.ends]) / SCALE
        )
        self.arrays: dict[str, Any] = {
            "table": (start.table / SCALE).astype(np.float32),
            "weights": weights.astype(np.float32),
            "average": weights.astype(np.float32),
            "momentum": np.zeros(len(weights), np.float32),
            "square": np.zeros(len(weights), np.float32),
            "usual": np.zeros(len(start.table), np.float32),
            "steps": np.zeros((), np.int64),
        }

    def network(self) -> Network:
        return _rounded(*self._layers(self.arrays["average"]))

    def fit(self, examples: Sequence[Examples], rate: float, rng: np.random.Generator) -> float:
        """Make one pass over the examples. Gives the root mean square error before each step."""
        lengths = np.concatenate([np.diff(e.ends, prepend=0) for e in examples])
        rows = np.concatenate([e.rows for e in examples]).astype(np.int32)
        starts = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)
        shape = len(lengths), len(self.arrays["table"])
        positions = sparse.csr_array((np.ones(len(rows), np.float32), rows, starts), shape)
        chances = np.concatenate([e.chances for e in examples])
        batches = np.array_split(rng.permutation(len(chances)), max(1, len(chances) // BATCH))
        self.arrays["usual"][:] = positions.mean(0)
        if len(batches) >= BATCHES_TO_JUDGE_UNITS:
            self._renew_idle_units(positions[np.concatenate(batches[:BATCHES_TO_JUDGE_UNITS])], rng)
        errors = [self._step(positions[batch], chances[batch], rate) for batch in batches]
        return math.sqrt(np.mean(errors))

    def _parts(self, values: Any) -> tuple[Any, Any, Any, Any]:
        """Views of the table's factors, its biases, the second layer and the rest."""
        factors, biases, hidden, ends = np.split(values, self._cuts)
        return factors.reshape(-1, WIDTH), biases, hidden.reshape(HIDDEN, WIDTH), ends

    def _layers(self, weights: Any) -> tuple[Any, Any, Any]:
        factors, biases, hidden, ends = self._parts(weights)
        table = self._sharing @ factors
        table += self.arrays["table"]
        table[self._biases] += biases
        return table, hidden, ends

    def _renew_idle_units(self, positions: Any, rng: np.random.Generator) -> None:
        """Give each unit that hardly ever fires random inputs, and as yet no output."""
        arrays = self.arrays
        table, hidden, ends = self._layers(arrays["weights"])
        first = (positions @ table).clip(0, MOST_ACTIVE / SCALE)
        idle = (first > 0).mean(0) < IDLE
        idle_above = (first @ hidden.T + ends[:HIDDEN] > 0).mean(0) < IDLE
        fresh = self._sharing @ rng.normal(0, 0.04, (self._sharing.shape[1], idle.sum()))
        fresh[self._biases] -= arrays["usual"] @ fresh
        arrays["table"][:, idle] = fresh
        first[:, idle] = 0
        above = rng.normal(0, 0.5 * WIDTH**-0.5, (idle_above.sum(), WIDTH)) * ~idle
        for name in ("weights", "average"):
            factors, biases, hidden, ends = self._parts(arrays[name])
            factors[:, idle] = biases[idle] = hidden[:, idle] = 0
            hidden[idle_above] = above
            ends[:HIDDEN][idle_above] = -above @ first.mean(0)
            ends[HIDDEN:-1][idle_above] = 0

    def _step(self, positions: Any, chances: Any, rate: float) -> float:
        """Descend the cross-entropy of one batch."""
        arrays = self.arrays
        table, hidden, ends = self._layers(arrays["weights"])
        first = (positions @ table).clip(0, MOST_ACTIVE / SCALE)
        second = np.maximum(0, first @ hidden.T + ends[:HIDDEN])
        error = special.expit(second @ ends[HIDDEN:-1] + ends[-1]) - chances

        at_second = np.outer(error, ends[HIDDEN:-1]) * (second > 0)
        at_first = (at_second @ hidden) * ((first > 0) & (first < MOST_ACTIVE / SCALE))
        usual_first, usual_second = first.mean(0), second.mean(0)
        parts = (
            self._gathering @ (positions.T @ (at_first - at_first.mean(0))),
            at_first.sum(0),
            at_second.T @ (first - usual_first),
            at_second.sum(0),
            error @ (second - usual_second),
            error.sum(keepdims=True),
        )
        change = self._adam(np.concatenate([part.ravel() for part in parts]), rate)

        # The biases make up for what the other changes would do to the mean position.
        of_factors, of_biases, of_hidden, of_ends = self._parts(change)
        of_biases -= (self._gathering @ arrays["usual"]) @ of_factors
        of_ends[:HIDDEN] -= of_hidden @ usual_first
        of_ends[-1] -= of_ends[HIDDEN:-1] @ usual_second
        arrays["weights"] -= change
        hidden.clip(-MOST_HIDDEN_WEIGHT / SCALE, MOST_HIDDEN_WEIGHT / SCALE, out=hidden)
        np.subtract(arrays["weights"], arrays["average"], out=change)
        change /= min(int(arrays["steps"]), AVERAGE_OVER)
        arrays["average"] += change
        return float(np.mean(error**2))

    def _adam(self, slope: Any, rate: float) -> Any:
        """The change to take off the weights, in the slope's own array."""
        self.arrays["steps"] += 1
        steps = int(self.arrays["steps"])
        momentum, square = self.arrays["momentum"], self.arrays["square"]
        momentum *= MOMENTUM
        momentum += slope
        square *= MEMORY
        square += np.square(slope, out=slope)
        rate *= min(1, steps / 20) * (1 - MOMENTUM) * math.sqrt((1 - MEMORY**steps) / (1 - MEMORY))
        change = np.sqrt(square, out=slope)
        change += 0.05
        np.divide(momentum, change, out=change)
        change *= rate
        return change


def _rounded(table: Any, hidden: Any, ends: Any) -> Network:
    most = np.iinfo(np.int16).max
    return Network(
        np.rint(table * SCALE).clip(-most, most).astype(np.int16),
        np.rint(hidden * SCALE).clip(-MOST_HIDDEN_WEIGHT, MOST_HIDDEN_WEIGHT).astype(np.int16),
        np.rint(ends * SCALE).astype(np.int32),
    )

"""`random.Random.choice`, compiled: a simple policy would spend much of its time in Python's."""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import Any, final

from mypy_extensions import i64


@final
class FastChoice:
    """Replaces the `choice` method of a `random.Random`, and draws exactly as that does."""

    def __init__(self, getrandbits: Callable[[int], int]) -> None:
        self.getrandbits = getrandbits

    def choice(self, seq: Any) -> Any:
        size: i64 = len(seq)
        if not size:
            raise IndexError("Cannot choose from an empty sequence")
        bits: i64 = 1
        while size >> bits:
            bits += 1
        index: i64 = self.getrandbits(bits)
        while index >= size:
            index = self.getrandbits(bits)
        return seq[index]


def quick_random(seed: int = 0) -> random.Random:
    rng = random.Random(seed)
    vars(rng)["choice"] = FastChoice(rng.getrandbits).choice
    return rng

"""The array that an observation is written on, one named part after another."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i16, i64

from labsim.core.fast.bits import bit, clamp, first

BLANK: Final = vec[i16]([0] * 4096)


@final
class Sheet:
    """The same calls write an observation and, with `lists_parts`, tell its layout.

    So a game must make the same calls in every position. A number beyond its bounds is clipped.
    """

    def __init__(self, lists_parts: bool) -> None:
        self.values: Final = BLANK[:]
        self.lists_parts: Final = lists_parts
        self.parts: Final[list[tuple[str, int, int, int, int]]] = []
        """The name, start, end, lowest value and highest value of each."""

        # The part being written
        self.start: i64 = 0
        self.end: i64 = 0
        self.low: i64 = 0
        self.high: i64 = 0

    def part(self, name: str, size: i64, high: i64, low: i64 = 0) -> None:
        """Begin a part of zeros, for `add` to fill."""
        self.start = self.end
        self.end += size
        self.low = low
        self.high = high
        if self.lists_parts:
            self.parts.append((name, self.start, self.end, low, high))

    def add(self, index: i64, amount: i64 = 1) -> None:
        """Add to a number of the part. An index outside it, such as "nowhere", adds nothing."""
        at = self.start + index
        if index >= 0 and at < self.end:
            self.values[at] = i16(clamp(i64(self.values[at]) + amount, self.low, self.high))

    def number(self, name: str, value: i64, high: i64, low: i64 = 0) -> None:
        self.part(name, 1, high, low)
        self.add(0, value)

    def flag(self, name: str, value: bool) -> None:
        self.number(name, i64(value), 1)

    def one_of(self, name: str, size: i64, index: i64) -> None:
        self.part(name, size, 1)
        self.add(index)

    def flags(self, name: str, size: i64, members: i64) -> None:
        self.part(name, size, 1)
        members &= bit(size) - 1 if size < 63 else i64(-1)
        while members:
            self.values[self.start + first(members)] = 1
            members &= members - 1

    def counts(self, name: str, size: i64, high: i64, counts: vec[i64]) -> None:
        self.part(name, size, high)
        for i in range(i64(len(counts))):
            if counts[i]:
                self.add(i, counts[i])

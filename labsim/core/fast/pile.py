"""An ordered pile of small numbers, such as cards. The last is the top."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64

from labsim.core.fast.bits import bit
from labsim.core.fast.random_streams import Stream

MOST_SPARE: Final = 1024
FEW: Final = 16
BUCKETS: Final = 128


def zeros(length: i64) -> vec[i64]:
    return vec[i64]([0] * length)


SPARE: Final = zeros(MOST_SPARE)
"""Copying these is far quicker than making them."""


def fill(values: vec[i64], value: i64) -> None:
    for i in range(i64(len(values))):
        values[i] = value


def copy_items(target: vec[i64], source: vec[i64], count: i64) -> None:
    for i in range(count):
        target[i] = source[i]


def overwrite(target: vec[i64], source: vec[i64]) -> None:
    copy_items(target, source, len(source))


@final
class Pile:
    """A list of integers that keeps its storage when emptied, so that a game allocates nothing."""

    def __init__(self) -> None:
        self.items: vec[i64] = vec[i64]()
        self.size: i64 = 0

    def at(self, index: i64) -> i64:
        return self.items[index]

    def top(self) -> i64:
        return self.items[self.size - 1]

    def add(self, item: i64) -> None:
        if self.size == len(self.items):
            self._grow()
        self._put(item)

    def add_all(self, other: Pile) -> None:
        while self.size + other.size > len(self.items):
            self._grow()
        for i in range(other.size):
            self._put(other.items[i])

    def _put(self, item: i64) -> None:
        self.items[self.size] = item
        self.size += 1

    def _grow(self) -> None:
        more: i64 = len(self.items) + 8
        self.items = extend(self.items, zeros(more) if more < MOST_SPARE else SPARE)

    def pop(self) -> i64:
        self.size -= 1
        return self.items[self.size]

    def take_at(self, index: i64) -> i64:
        item = self.items[index]
        self.size -= 1
        for i in range(index, self.size):
            self.items[i] = self.items[i + 1]
        return item

    def find(self, item: i64) -> i64:
        """The item's index, or -1."""
        for i in range(self.size):
            if self.items[i] == item:
                return i
        return -1

    def holds(self, item: i64) -> bool:
        return self.find(item) >= 0

    def count(self, item: i64) -> i64:
        found: i64 = 0
        for i in range(self.size):
            found += i64(self.items[i] == item)
        return found

    def as_set(self) -> i64:
        """The items as a bit set; they must be below 63."""
        members: i64 = 0
        for i in range(self.size):
            members |= bit(self.items[i])
        return members

    def remove(self, item: i64) -> bool:
        """Take the item out, and say whether it was there."""
        index = self.find(item)
        if index >= 0:
            self.take_at(index)
        return index >= 0

    def clear(self) -> None:
        self.size = 0

    def copy_from(self, other: Pile) -> None:
        while other.size > len(self.items):
            self._grow()
        self.size = other.size
        if other.size:
            copy_items(self.items, other.items, other.size)

    def sort(self) -> None:
        """Sort the pile, with the lowest at the bottom."""
        if self.size > FEW:
            self._sort_roughly()
        items = self.items
        for i in range(i64(1), self.size):
            item = items[i]
            j = i
            while j and items[j - 1] > item:
                items[j] = items[j - 1]
                j -= 1
            items[j] = item

    def _sort_roughly(self) -> None:
        """A counting sort by the leading bits, which leaves few items out of place."""
        items = self.items
        used: i64 = 0
        for i in range(self.size):
            used |= items[i]
        shift: i64 = 0
        while used >> shift >= BUCKETS:
            shift += 1
        ends = zeros(BUCKETS)
        for i in range(self.size):
            ends[(items[i] >> shift) & (BUCKETS - 1)] += 1
        end: i64 = 0
        for i in range(i64(BUCKETS)):
            end += ends[i]
            ends[i] = end
        self.items = zeros(len(items))
        for i in range(self.size):
            bucket = (items[i] >> shift) & (BUCKETS - 1)
            ends[bucket] -= 1
            self.items[ends[bucket]] = items[i]

    def shuffle(self, stream: Stream) -> None:
        items = self.items
        for i in range(i64(1), self.size):
            j = stream.below(i + 1)
            items[i], items[j] = items[j], items[i]

    def to_list(self) -> list[int]:
        return [self.items[i] for i in range(self.size)]

"""Random streams that depend on the seed, the game's id and their purpose alone.

A stream is a keyed hash of a counter, so it can jump to a fresh stretch for each play: two variants
of one game then keep the same luck after they part. All arithmetic stays within 63 bits, which
makes it the same compiled and interpreted.
"""

from __future__ import annotations

import hashlib
from typing import Final, final

from mypy_extensions import i64

from labsim.core.fast.bits import count, first, nth

WORD: Final = 0xFFFFFFFF
GOLDEN: Final = 0x9E3779B9


def mix(word: i64) -> i64:
    """Scramble a 32-bit word, one to one."""
    word &= WORD
    word = ((word ^ (word >> 16)) * 0x21F0AAAD) & WORD
    word = ((word ^ (word >> 15)) * 0x735A2D97) & WORD
    return word ^ (word >> 15)


def run_key(seed: int) -> i64:
    """Spread a run's seed, of any size, over 63 bits."""
    return int.from_bytes(hashlib.sha256(str(seed).encode()).digest()[:8], "big") >> 1


@final
class Stream:
    """A stream of random numbers that can be seeded anew, or jump to another stretch."""

    def __init__(self) -> None:
        self.low: i64 = 0
        self.high: i64 = 0
        self.counter: i64 = 0

    def seed(self, key: i64, game_id: i64, purpose: i64) -> None:
        """Key the stream. Feistel rounds keep the keys of different games apart."""
        low = game_id & WORD
        high = (game_id >> 32) ^ mix(purpose + GOLDEN)
        for _i in range(2):
            high ^= mix(low ^ key)
            low ^= mix(high ^ (key >> 31))
        self.low = low
        self.high = high
        self.counter = 0

    def copy_from(self, other: Stream) -> None:
        self.low = other.low
        self.high = other.high
        self.counter = other.counter

    def jump(self, occasion: i64) -> None:
        """Move to the stretch that belongs to one occasion, such as the play of a card."""
        self.counter = mix(occasion)

    def word_at(self, counter: i64) -> i64:
        """A 32-bit word, without moving the stream."""
        return mix(mix(counter ^ self.low) + self.high)

    def word(self) -> i64:
        self.counter = (self.counter + GOLDEN) & WORD
        return self.word_at(self.counter)

    def key(self) -> i64:
        """63 random bits, to seed another stream with."""
        return (self.word() << 31) ^ self.word()

    def below(self, limit: i64) -> i64:
        return (self.word() * limit) >> 32

    def die(self) -> i64:
        return 1 + self.below(6)

    def pick(self, members: i64) -> i64:
        """A member of a bit set that is not empty, each as likely as another."""
        if members & (members - 1) == 0:
            return first(members)
        return nth(members, self.below(count(members)))

"""What experiments can change in a game's scenario."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Step:
    """A change to a scenario."""

    changes: Mapping[str, Any]
    """Dotted keys, as for `--set`."""
    size: float
    """How many points, markers or pieces it moves."""
    words: str


@dataclass(frozen=True)
class Lever:
    """Ever larger changes of one thing in one direction."""

    kind: str
    """What `--lever` calls it and its like."""
    steps: tuple[Step, ...]
    by_default: bool = True


def both_ways(
    kind: str, key: str, name: str, now: int, low: int, high: int, shift: int = 0
) -> Iterator[Lever]:
    """A lever up and one down, as far as there is room. The key holds the number less `shift`."""
    for values in (range(now + 1, high + 1), range(now - 1, low - 1, -1)):
        if steps := [Step({key: n - shift}, abs(n - now), f"{name} {now} to {n}") for n in values]:
            yield Lever(kind, tuple(steps))


@dataclass(frozen=True)
class CardEvent:
    """A card's event, for all its copies."""

    id: str
    name: str
    side: str
    numbers: tuple[int, ...]
    """The copies, as the `cards` table counts them."""
    switch_off: Mapping[str, Any]
    """The changes that leave the cards in the deck without their event."""
    face_up: bool
    """Whether it can matter without being drawn, as when a copy starts in a discard pile."""

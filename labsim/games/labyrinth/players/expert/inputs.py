"""The slots that hold a position's rows of the value network."""

from __future__ import annotations

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.pile import zeros
from labsim.games.labyrinth.rules.board import MOST_COUNTRIES
from labsim.games.labyrinth.rules.constants import Side

# Each input has a slot. These are the first slots of each kind.
SLOTS_OF_A_COUNTRY: Final = 7
MOST_PLOTS: Final = 8
MOST_CARDS: Final = 16
PLOT_SLOTS: Final = MOST_COUNTRIES * SLOTS_OF_A_COUNTRY
MARKER_SLOTS: Final = PLOT_SLOTS + 2 * MOST_PLOTS
CARD_SLOTS: Final = MARKER_SLOTS + 32
HAND_SLOTS: Final = CARD_SLOTS + 3 * MOST_CARDS
VICTORY_SLOTS: Final = HAND_SLOTS + 7
OPINION_SLOTS: Final = VICTORY_SLOTS + 9
FORCE_SLOTS: Final = OPINION_SLOTS + 7
SLOTS: Final = FORCE_SLOTS + 10


class Inputs:
    """A row in each slot for a base position, and the swaps that give another position's."""

    def __init__(self, side: Side, stand_ins: list[int]) -> None:
        self.stand_ins: Final = vec[i64](stand_ins)
        """For each country, the printed one whose rows it takes."""
        self.side: Final = side
        self.rows: Final = zeros(SLOTS)
        self.notes: Final = zeros(256)
        """What is known of each card, by its number."""

        # What differs: the slots, and for each its old row and its new one
        self.changes: i64 = 0
        self.slots: Final = zeros(SLOTS + 1)
        self.swaps: Final = zeros(2 * SLOTS + 2)

        self.again: i64 = 0
        """1 if this side has another play to come in the Action Phase."""

    def put(self, slot: i64, row: i64) -> None:
        old = self.rows[slot]
        if old != row:
            at = self.changes
            self.slots[at] = slot
            self.swaps[2 * at] = old
            self.swaps[2 * at + 1] = row
            self.changes = at + 1

"""What a trial has shown of an event in hand, packed in one number for the network's inputs."""

from __future__ import annotations

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import clamp, first
from labsim.games.labyrinth.rules.constants import HARD
from labsim.games.labyrinth.rules.state import State

# In place of a note
UNSEEN: Final = -2
"""The card was drawn in a trial, so it could be any."""
UNMEASURED: Final = -1

# What an event changes. The first that applies stands for it.
CARDS: Final = 0
PLOTS: Final = 1
GOVERNANCE: Final = 2
STANDING: Final = 3
POSTURES: Final = 4
PRESTIGE: Final = 5
CELLS: Final = 6
FUNDING: Final = 7
OTHER: Final = 8

WORTH_STEPS: Final = vec[i64]([1, 3, 6, 10, 15, 21, 29, 40, 60, 100])
"""In hundredths of log-odds. A note has how many of these a worth reaches, and its sign."""
WORTHLESS: Final = 10
MOST_CHANGE: Final = 3


def changes(before: State, after: State) -> i64:
    """A bit set of what differs."""
    cards = after.us_hand.size + after.jihadist_hand.size
    found = i64(cards != before.us_hand.size + before.jihadist_hand.size) << CARDS
    found |= i64(after.plots.size != before.plots.size) << PLOTS
    tested = before.unmarked_muslim() & (after.with_cells ^ before.with_cells)
    governed = (after.good ^ before.good) | (after.fair ^ before.fair)
    found |= i64(governed & before.board.muslim & ~tested != 0) << GOVERNANCE
    standing = (after.ally ^ before.ally) | (after.adversary ^ before.adversary)
    standing |= (after.with_aid ^ before.with_aid) | (after.besieged ^ before.besieged)
    found |= i64(standing != 0) << STANDING
    found |= i64((after.hard ^ before.hard) | (after.soft ^ before.soft) != 0) << POSTURES
    found |= i64(after.prestige != before.prestige) << PRESTIGE
    found |= i64(after.cells_on_track != before.cells_on_track) << CELLS
    return found | (i64(after.funding != before.funding) << FUNDING) | (1 << OTHER)


def support(state: State) -> i64:
    """The countries that share the US's posture, less those that do not."""
    return state.posture_balance() if state.us_posture() == HARD else -state.posture_balance()


def note(worth: i64, changed: i64, prestige: i64, backing: i64) -> i64:
    """The note of an event, with its mean changes to Prestige and to the US's support."""
    steps: i64 = WORTHLESS
    for step in WORTH_STEPS:
        steps += i64(worth >= step) - i64(worth < -step)
    prestige = clamp(prestige, -MOST_CHANGE, MOST_CHANGE) + MOST_CHANGE
    backing = clamp(backing, -MOST_CHANGE, MOST_CHANGE) + MOST_CHANGE
    return steps | (first(changed) << 8) | (prestige << 12) | (backing << 16)


def worth_of(note: i64) -> i64:
    return note & 255


def effect_of(note: i64) -> i64:
    return (note >> 8) & 15


def prestige_of(note: i64) -> i64:
    return ((note >> 12) & 15) - MOST_CHANGE


def support_of(note: i64) -> i64:
    return (note >> 16) - MOST_CHANGE

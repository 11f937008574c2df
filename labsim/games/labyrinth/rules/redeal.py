"""Determinization: dealing afresh all that one side cannot see. Every rollout starts with it.

What comes out depends on the stream and on what the side knows, never on the hidden truth.
"""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import least
from labsim.core.fast.pile import Pile
from labsim.core.fast.random_streams import Stream
from labsim.games.labyrinth.rules.constants import JIHADIST, NO_CARD, US, WMD, Side
from labsim.games.labyrinth.rules.plot_markers import (
    ANY_MARKER,
    could_be,
    count_available,
    face_up,
    marker_of,
    nth_available,
    with_marker,
)
from labsim.games.labyrinth.rules.state import State


def redeal(state: State, side: Side, stream: Stream) -> None:
    solitaire = state.rules.solitaire
    hides_us = side == JIHADIST
    hides_jihadist = side == US or solitaire
    if hides_us:
        _gather(state, state.us_hand, stream, False)
    if hides_jihadist:
        _gather(state, state.jihadist_hand, stream, solitaire and not state.pile_shuffled)
    state.deck.sort()
    state.deck.shuffle(stream)
    _refill(state, state.us_hand)
    _refill(state, state.jihadist_hand)
    if side == US:
        _gather_plots(state)
        turn_plots_face_down(state, stream)


def redeal_set_aside(state: State, stream: Stream) -> None:
    """Set markers aside as if no plot were face down, since which they are hints at those plots."""
    aside = state.plots_set_aside
    owed = aside[1] + aside[2] + aside[3]
    if not (owed and _gather_plots(state)):
        return
    for marker in range(i64(1), i64(WMD)):
        markers = state.available_plots[marker] + aside[marker]
        aside[marker] = least(owed, markers)
        state.available_plots[marker] = markers - aside[marker]
        owed -= aside[marker]
    turn_plots_face_down(state, stream)


def _gather(state: State, hand: Pile, stream: Stream, order_is_known: bool) -> None:
    for i in range(hand.size):
        if not state.shown.holds(hand.at(i)):
            state.deck.add(hand.at(i))
            hand.items[i] = NO_CARD
    if not order_is_known:
        hand.sort()
        hand.shuffle(stream)


def _refill(state: State, hand: Pile) -> None:
    for i in range(hand.size):
        if hand.at(i) == NO_CARD:
            hand.items[i] = state.deck.pop()


def _gather_plots(state: State) -> bool:
    """Make the markers of face-down plots Available, and say whether there were any."""
    found = False
    for i in range(state.plots.size):
        plot = state.plots.at(i)
        if not face_up(state, plot):
            state.available_plots[marker_of(plot)] += 1
            state.plots.items[i] = with_marker(plot, 0)
            found = True
    return found


def turn_plots_face_down(state: State, stream: Stream) -> None:
    """Give each plot that has no marker an Available one that fits what the US has seen.

    The plots that the fewest markers fit go first, so that a later one is not left without.
    """
    while True:
        tightest: i64 = -1
        markers: i64 = ANY_MARKER
        for i in range(state.plots.size):
            plot = state.plots.at(i)
            if marker_of(plot) == 0:
                fitting: i64 = i64(ANY_MARKER) if face_up(state, plot) else could_be(state, plot)
                if tightest < 0 or fitting < markers:
                    tightest = i
                    markers = fitting
        if tightest < 0:
            return
        if not count_available(state, markers):
            markers = ANY_MARKER
        marker = nth_available(state, markers, stream.below(count_available(state, markers)))
        state.available_plots[marker] -= 1
        state.plots.items[tightest] = with_marker(state.plots.at(tightest), marker)

"""A position with what one side has not seen written as unknown."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from labsim.core.difficulties import at_printed_difficulty
from labsim.core.fast.bits import each
from labsim.core.game import Scenario
from labsim.games.labyrinth.data.deck import build_deck
from labsim.games.labyrinth.rules.constants import JIHADIST, NO_CARD, SIDES, US
from labsim.games.labyrinth.rules.parameters import Rules
from labsim.games.labyrinth.rules.plot_markers import wmd_in_play
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.scenario_files.position import (
    UNKNOWN,
    cards_of_events,
    read_position,
    write_country,
)


def conceal(position: Scenario) -> dict[str, Any]:
    """Scenario keys that turn what no deciding side has seen into `unknown`.

    Two players have between them seen all but the deck's order, which no position gives.
    """
    if position["players"] == 2:
        return {}
    rules = Rules(at_printed_difficulty(position))
    state = read_position(position, rules, list(build_deck(position["cards"])))
    return keys_as_seen(position, state, US)


def keys_as_seen(
    position: Scenario, state: State, side: int, in_play: Sequence[int] = ()
) -> dict[str, Any]:
    """The keys of the position that one side sees differently, with the values that it sees."""
    hands = {
        SIDES[holder]: [card or UNKNOWN for card in hand_as_seen(state, side, holder)]
        for holder in (US, JIHADIST)
    }
    # Whatever this side has not seen might be in the deck.
    seen = {state.first_plot_card, *in_play, *hands["us"], *hands["jihadist"]}
    for pile in (state.discard, state.removed, state.lapsing):
        seen.update(pile.to_list())
    keys: dict[str, Any] = {
        "hands": hands,
        "in_deck": [card for card in cards_of_events(state) if card not in seen],
        "discard": sorted([*position["discard"], *in_play]),
    }
    if state.rules.solitaire and state.pile_shuffled and len(set(hands["jihadist"])) > 1:
        keys["setup"] = ["shuffle-pile"]
    if side == US:
        plotted = {
            state.board.ids[c]: write_country(state, c, face_down=True)
            for c in each(state.with_plots)
        }
        plots = [plot for country in plotted.values() for plot in country["plots"]]
        keys["countries"] = position["countries"] | plotted
        keys["wmd_available"] = wmd_in_play(state) - plots.count("wmd")
        if UNKNOWN in plots:  # What was set aside hints at what was on the map.
            keys["plots_set_aside"] = None
    return keys


def hand_as_seen(state: State, side: int, holder: int) -> list[int]:
    """A hand's cards, top card first, with NO_CARD for each that this side has not seen."""
    cards = state.hand(holder).to_list()
    is_pile = holder == JIHADIST and state.rules.solitaire
    if holder == side and not is_pile:
        return cards if holder == US else cards[::-1]
    cards = [card if state.shown.holds(card) else NO_CARD for card in reversed(cards)]
    return cards if is_pile and not state.pile_shuffled else sorted(cards)

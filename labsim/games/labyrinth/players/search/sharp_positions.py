"""Positions in which two plays together might end the game, where `expert` looks at both."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import count, first, has
from labsim.games.labyrinth.players.expert.event_notes import GOVERNANCE, effect_of
from labsim.games.labyrinth.players.expert.trials import Trials
from labsim.games.labyrinth.rules.board import UNITED_STATES
from labsim.games.labyrinth.rules.constants import JIHADIST, MAX_VALUE, US, WMD
from labsim.games.labyrinth.rules.jihad import cells_short, jihad_targets
from labsim.games.labyrinth.rules.plot_markers import wmd_in_play
from labsim.games.labyrinth.rules.state import State


def is_sharp(trials: Trials) -> bool:
    """The hand's events must have been measured."""
    state = trials.root
    if state.cards_played or state.hand(trials.side).size < 2:
        return False
    return _sharp_for_us(trials) if trials.side == US else _sharp_for_jihadists(state)


def _sharp_for_us(trials: Trials) -> bool:
    state = trials.root
    rules = state.rules
    cells = rules.cells - state.cells_on_track
    cornered = cells <= 4 and count(state.with_cells) <= 2 and not state.with_cells & state.islamist
    if not rules.solitaire and (cells <= 2 or cornered):
        return True
    if has(state.with_plots, UNITED_STATES) and wmd_in_play(state):
        return True
    # The network knows well enough what War of Ideas can win, but not what an event can.
    improving: i64 = 0
    for i in range(state.us_hand.size):
        card = state.us_hand.at(i)
        helpful = trials.game.events[card].side != JIHADIST
        improving += i64(helpful and effect_of(trials.network.encoding.notes[card]) == GOVERNANCE)
    if not improving:
        return False
    resources = rules.good_resources_to_win - state.total_resources(state.good)
    countries = rules.fair_good_countries_to_win - count(
        state.board.muslim & (state.good | state.fair)
    )
    return resources <= (6 if improving > 1 else 3) or countries <= 2


def _sharp_for_jihadists(state: State) -> bool:
    rules = state.rules
    if state.available_plots[WMD] and (state.cells(UNITED_STATES) or state.us_hand.size < 3):
        return True
    short = rules.poor_islamist_countries_to_win - count(state.poor | state.islamist)
    if (short <= 0 and state.prestige <= 8) or (short <= 3 and state.prestige <= 2):
        return True
    needed = rules.islamist_resources_to_win - state.total_resources(state.islamist)
    targets = jihad_targets(state)
    while targets:
        country = first(targets)
        targets &= targets - 1
        if state.resources(country) >= needed and cells_short(state, country) < MAX_VALUE:
            return True
    return False

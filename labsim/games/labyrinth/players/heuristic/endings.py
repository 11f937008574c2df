"""What would end the game at once. Its scores are fixed, since training undervalues the rare."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, count, has, least
from labsim.games.labyrinth.rules.board import UNITED_STATES, Country
from labsim.games.labyrinth.rules.constants import FAIR, GOOD, ISLAMIST, POOR, WMD
from labsim.games.labyrinth.rules.event import Event
from labsim.games.labyrinth.rules.plot_markers import Plot, could_be, country_of, marker_of
from labsim.games.labyrinth.rules.sequence import CARDS_PER_PHASE
from labsim.games.labyrinth.rules.state import State

DECISIVE: Final = 2000.0
"""The worth of a US victory, far above that of any position."""
URGENT: Final = 1000.0
"""The worth of averting a defeat, which only a victory outranks."""
PRESSING: Final = 400.0
"""A score above this comes from a fair chance of one of those."""
ONE_PLAY_LATER: Final = 0.9
"""The share of such a score that goes to the play that prepares it."""


def ending_by_governance(state: State, country: Country, governance: i64) -> float:
    """DECISIVE if this governance wins for the US, minus that if for the Jihadists, or 0 (2.1)."""
    rules = state.rules
    here = bit(country)
    if governance == POOR:
        if state.prestige > 1:
            return 0.0
        isolated = count(state.poor | state.islamist | here) >= rules.poor_islamist_countries_to_win
        return -DECISIVE if isolated else 0.0
    if governance == ISLAMIST:
        fallen = state.islamist | here
        if state.total_resources(fallen) < rules.islamist_resources_to_win:
            return 0.0
        return -DECISIVE if rules.solitaire or state.neighbours(fallen) & fallen else 0.0
    if governance == GOOD:
        if state.total_resources(state.good | here) >= rules.good_resources_to_win:
            return DECISIVE
    elif governance != FAIR:
        return 0.0
    stable = state.board.muslim & (state.good | state.fair | here)
    return DECISIVE if count(stable) >= rules.fair_good_countries_to_win else 0.0


def down_to_one_cell(state: State) -> bool:
    """Whether the loss of a cell would win the two-player game for the US."""
    rules = state.rules
    return not rules.solitaire and rules.cells - state.cells_on_track + count(state.sadr) == 1


def may_be_fatal(state: State, plot: Plot) -> bool:
    """Whether the US must take a plot for a WMD at home, given that one is in play."""
    return country_of(plot) == UNITED_STATES and has(could_be(state, plot), WMD)


def outruns_alerts(state: State, plots: i64) -> bool:
    """Whether this many more plots in the US can leave more WMD there than it has plays."""
    wmd = least(plots, state.available_plots[WMD])
    for i in range(state.plots.size):
        plot = state.plots.at(i)
        wmd += i64(country_of(plot) == UNITED_STATES and marker_of(plot) == WMD)
    return wmd > least(state.us_hand.size, CARDS_PER_PHASE)


def wins_by_wmd(state: State, event: Event) -> bool:
    """Whether the Jihadists' event, with a cell in the US, leaves a WMD that no Alert can reach."""
    if not event.plots_in_us or (event.spends_cell and down_to_one_cell(state)):
        return False
    return event.enabled and outruns_alerts(state, event.plots)

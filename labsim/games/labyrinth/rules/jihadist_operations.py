"""Which Jihadist operations are possible (8.0), and the Plot operation (8.5)."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import bit, first
from labsim.games.labyrinth.rules.board import Countries
from labsim.games.labyrinth.rules.constants import (
    JIHAD,
    JIHADIST,
    MAJOR_JIHAD,
    PLOT,
    RECRUIT,
    TRAVEL,
)
from labsim.games.labyrinth.rules.jihad import (
    assign_dice,
    commit_cells,
    jihad,
    jihad_targets,
    major_jihad_targets,
)
from labsim.games.labyrinth.rules.markers import BIOMETRICS, GTMO
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.plot_markers import count_available, markers_for_value, place_plot
from labsim.games.labyrinth.rules.questions import PLACE_PLOT, PLOT_IN
from labsim.games.labyrinth.rules.recruit import recruit, recruit_sites
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.rules.travel import make_journeys, plan_journeys


def jihadist_operations(state: State) -> i64:
    """The operations that any card allows, Reserves aside."""
    uses: i64 = 0
    if recruit_sites(state) and not state.in_effect(GTMO):
        uses |= bit(RECRUIT)
    if state.with_mobile_cells:
        uses |= bit(TRAVEL)
    if jihad_targets(state):
        uses |= bit(JIHAD)
    if major_jihad_targets(state):
        uses |= bit(MAJOR_JIHAD)
    if plot_targets(state):
        uses |= bit(PLOT)
    return uses


def conduct_jihadist_operation(game: Match, use: i64) -> None:
    state = game.state
    if use == RECRUIT:
        recruit(game, recruit_sites(state), game.value, state.available_cells())
    elif use == TRAVEL:
        plan_journeys(game, game.value, state.board.everywhere, state.in_effect(BIOMETRICS), False)
        make_journeys(game, False)
    elif use == PLOT:
        game.targets.clear()
        assign_dice(game, PLOT_IN, plot_targets(state))
        roll_plots(game)
    else:
        jihad(game, use == MAJOR_JIHAD)


def plot_targets(state: State) -> Countries:
    return state.with_cells & ~state.islamist


def roll_plots(game: Match) -> None:
    """Roll the dice of `game.targets`. Successes beyond the markers Available are lost."""
    targets = game.targets
    countries = targets.as_set()
    while countries:
        game.test(first(countries))
        commit_cells(game, first(countries), targets.count(first(countries)))
        countries &= countries - 1

    successes = game.offer
    successes.clear()
    for i in range(targets.size):
        if game.succeeds("Plot", targets.at(i), game.success_number(targets.at(i))):
            successes.add(targets.at(i))

    allowed = markers_for_value(game.state, game.value)
    while successes.size and count_available(game.state, allowed):
        country = successes.at(0)
        if not game.rules.solitaire and successes.size > count_available(game.state, allowed):
            country = game.ask(JIHADIST, PLACE_PLOT, successes.as_set())
        successes.remove(country)
        for _i in range(game.state.rules.plots_per_success):
            place_plot(game, country, allowed)

"""What the solitaire Jihadist does with operations that it cannot use (9.4.3, S21)."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.games.labyrinth.rules.constants import JIHADIST, MAX_FUNDING, RADICALIZATION
from labsim.games.labyrinth.rules.jihadist_operations import plot_targets
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.plot_markers import ANY_MARKER, available_markers, place_plot
from labsim.games.labyrinth.rules.questions import (
    RADICAL_CELL,
    RADICAL_PLOT,
    RADICAL_TRAVEL,
    RADICAL_WORSEN,
)
from labsim.games.labyrinth.rules.travel import clear_journeys, make_journeys, plan_origins
from labsim.games.labyrinth.rules.victory import check_victory


def radicalize(game: Match, points: i64) -> None:
    """Spend the unused operations on the steps of Radicalization. A step not done costs nothing."""
    if points <= 0:
        return
    state = game.state
    game.count_use(JIHADIST, RADICALIZATION)
    if game.narrating:
        game.say(f"Radicalization with a value of {points} (9.4.3)")

    # 1. A cell
    if state.cells_on_track:
        game.place_cells(game.ask(JIHADIST, RADICAL_CELL, state.board.everywhere), 1)
        points -= 1

    # 2. A journey
    if points and state.with_mobile_cells:
        clear_journeys(game)
        game.targets.add(game.ask(JIHADIST, RADICAL_TRAVEL, state.board.everywhere))
        plan_origins(game, False)
        make_journeys(game, True)
        points -= 1

    # 3. A plot
    if points and state.funding < MAX_FUNDING and plot_targets(state) and available_markers(state):
        place_plot(game, game.ask(JIHADIST, RADICAL_PLOT, plot_targets(state)), ANY_MARKER)
        points -= 1

    # 4. Governance
    while points and state.board.muslim & (state.good | state.fair):
        game.worsen(
            game.ask(JIHADIST, RADICAL_WORSEN, state.board.muslim & (state.good | state.fair))
        )
        points -= 1
    check_victory(game, JIHADIST)

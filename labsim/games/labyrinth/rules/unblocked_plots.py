"""Resolving plots at the end of a US Action Phase (8.5.6, R14)."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import bit, has, prefer, span
from labsim.games.labyrinth.rules.board import INDIA, ISRAEL, SCHENGEN, UNITED_STATES, Country
from labsim.games.labyrinth.rules.constants import JIHADIST, MAX_FUNDING, PLOTS_RESOLVED, WMD
from labsim.games.labyrinth.rules.markers import ABBAS, INDO_PAKISTANI_TALKS
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.plot_markers import (
    BACKLASH,
    Plot,
    country_of,
    marker_of,
    pick_plot,
    take_off_map,
)
from labsim.games.labyrinth.rules.questions import REROLL_POSTURE, RESOLVE_PLOT, ROLL_POSTURE
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.rules.victory import WMD_IN_US, check_victory, end_game


def resolve_plots(game: Match) -> None:
    state = game.state
    while state.plots.size:
        if game.rules.solitaire:
            index = _next_in_solitaire(game)
        else:
            index = pick_plot(game, JIHADIST, game.ask(JIHADIST, RESOLVE_PLOT, state.with_plots))
        plot = state.plots.at(index)
        if game.narrating:
            name = "WMD" if marker_of(plot) == WMD else str(marker_of(plot))
            backlash = ", under Backlash" if plot & BACKLASH else ""
            game.say(f"Plot {name} goes off in {state.board.names[country_of(plot)]}{backlash}")
        take_off_map(state, index)
        game.tally[PLOTS_RESOLVED] += 1
        _resolve(game, plot)
        check_victory(game, JIHADIST)


def _next_in_solitaire(game: Match) -> i64:
    """Which plot is resolved next in the solitaire game (S16)."""
    plots = game.state.plots
    marked: i64 = 0
    for i in range(plots.size):
        plot = plots.at(i)
        if marker_of(plot) == WMD and country_of(plot) == UNITED_STATES:
            return i
        if plot & BACKLASH:
            marked |= bit(i)
    return game.dice.pick(prefer(span(0, plots.size - 1), marked))


def _resolve(game: Match, plot: Plot) -> None:
    state = game.state
    country = country_of(plot)
    wmd = marker_of(plot) == WMD

    # 1. Victory
    if wmd and country == UNITED_STATES:
        end_game(game, WMD_IN_US)

    # 2. Funding
    if has(state.board.muslim, country):
        game.test(country)
    state.add_funding(funding_from(state, country, marker_of(plot), plot & BACKLASH != 0))

    # 3. Posture
    if has(state.board.non_muslim, country) and country != ISRAEL:
        _unsettle_postures(game, country, wmd)

    # 4. Prestige
    if has(state.with_troops, country):
        game.add_prestige(-state.prestige if wmd else i64(-1))
    if country == UNITED_STATES:
        game.roll_prestige()

    # 5. Governance and Aid
    if has(state.board.muslim, country):
        game.undermine(country, "Plot's damage", i64(3) if wmd else marker_of(plot))

    if country == ISRAEL:
        state.end_effect(ABBAS)
    elif country == INDIA:
        state.end_effect(INDO_PAKISTANI_TALKS)


def funding_from(state: State, country: Country, marker: i64, backlash: bool) -> i64:
    """The change of Funding, before the track's limits."""
    factor: i64 = 2 if has(state.good, country) else 1
    if backlash:
        return i64(-MAX_FUNDING) if marker == WMD else -factor
    if not has(state.board.non_muslim, country):
        return factor
    return i64(MAX_FUNDING) if marker == WMD or country == UNITED_STATES else factor * marker


def _unsettle_postures(game: Match, country: Country, wmd: bool) -> None:
    game.roll_posture(country)
    if wmd and not game.rules.solitaire and game.confirm(JIHADIST, REROLL_POSTURE, country):
        game.roll_posture(country)
    if has(SCHENGEN, country):
        others = SCHENGEN & ~bit(country)
        one = game.ask(JIHADIST, ROLL_POSTURE, others)
        another = game.ask(JIHADIST, ROLL_POSTURE, others & ~bit(one))
        game.roll_posture(one)
        game.roll_posture(another)

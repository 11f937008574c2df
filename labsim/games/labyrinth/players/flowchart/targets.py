"""Where the flowchart plots, wages Jihad and recruits (9.4.2.2 to 9.4.2.5)."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, first, has
from labsim.games.labyrinth.events.unassociated import DanishCartoons
from labsim.games.labyrinth.players.flowchart.priorities import (
    any_of,
    explain,
    favour,
    pakistan_then_richest,
    richest,
)
from labsim.games.labyrinth.rules.board import DONE, PAKISTAN, Countries, Country
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.plot_priorities import (
    AT_AID,
    AT_US_POSTURE,
    IN_NON_MUSLIM,
    NO_STEP,
    first_step,
    step_countries,
)
from labsim.games.labyrinth.rules.recruit import recruit_number

PLOT_REASONS: Final = (
    "plot in the US first (9.4.2.2)",
    "Abu Sayyaf, and Prestige above Low (9.4.2.2)",
    "troops, with Prestige above Low (9.4.2.2)",
    "the US's posture, with no GWOT penalty (9.4.2.2)",
    "Aid (9.4.2.2)",
    "non-Muslim, with Funding below 9 (9.4.2.2)",
    "Funding below 9 (9.4.2.2)",
)
OUTNUMBERED_BY: Final = 5


def plot_site(game: Match, candidates: Countries, by_event: bool) -> Country:
    """Where to plot, or DONE if no step has a candidate (S13, S14)."""
    state = game.state
    step = first_step(state, candidates)
    if step == NO_STEP:
        game.say("Flowchart: no unused cell is in a country worth a plot (9.4.2.2)")
        return DONE
    pool = state.board.everywhere
    if step in (AT_US_POSTURE, IN_NON_MUSLIM):
        pool = state.board.non_muslim
    elif step == AT_AID or (by_event and isinstance(game.event, DanishCartoons)):
        pool = state.board.muslim
    candidates &= step_countries(state, step)
    if game.narrating:
        explain(game, PLOT_REASONS[step], candidates)
    if by_event:
        candidates = favour(game, candidates, state.good, "Good first")
    candidates = favour(game, candidates, state.fair, "Fair")
    candidates = favour(game, candidates, state.good, "Good")
    return any_of(game, favour(game, candidates, state.poor, "Poor"), pool)


def major_jihad_site(game: Match, candidates: Countries) -> Country:
    return any_of(game, pakistan_then_richest(game, candidates), game.board.muslim)


def shift_site(game: Match, candidates: Countries) -> Country:
    """The target of a Minor Jihad, or of an event that shifts a regime (S10, S11)."""
    state = game.state
    candidates = favour(game, candidates, state.good, "Good first (9.4.2.4)")
    candidates = favour(game, candidates, state.fair, "Fair (9.4.2.4)")
    candidates = favour(game, candidates, state.poor, "Poor (9.4.2.4)")
    candidates = favour(game, candidates, state.islamist, "Islamist Rule")
    candidates = favour(game, candidates, bit(PAKISTAN), "Pakistan first")
    candidates = favour(game, candidates, state.with_aid, "Aid")
    candidates = favour(game, candidates, state.besieged, "Besieged Regime")
    return any_of(game, richest(game, candidates), state.board.muslim)


def recruit_site(game: Match, sites: Countries) -> Country:
    """Where to recruit, or DONE if no site fits a category (S12)."""
    state = game.state
    occupied: i64 = 0
    thin: i64 = 0
    easiest: i64 = 0
    highest_roll: i64 = 0
    while sites:
        country = first(sites)
        sites &= sites - 1
        if has(state.regime_change, country):
            if state.troops(country) - state.cells(country) >= OUTNUMBERED_BY:
                occupied |= bit(country)
        elif has(state.islamist, country):
            if state.cells(country) < 2 * game.value:
                thin |= bit(country)
        else:
            roll = recruit_number(state, country)
            if roll >= highest_roll:
                easiest = easiest | bit(country) if roll == highest_roll else bit(country)
                highest_roll = roll

    if occupied:
        explain(game, "Regime Change, troops 5 or more above cells (9.4.2.5)", occupied)
        return _best_recruit_site(game, occupied, state.board.muslim)
    if thin:
        explain(game, "Islamist Rule, cells below twice the value (9.4.2.5)", thin)
        return _best_recruit_site(game, thin, state.board.muslim)
    if easiest:
        explain(game, "the easiest Recruit roll (9.4.2.5)", easiest)
        return _best_recruit_site(game, easiest, state.board.everywhere)
    game.say("Flowchart: no country suits Recruit (9.4.2.5)")
    return DONE


def _best_recruit_site(game: Match, candidates: Countries, pool: Countries) -> Country:
    state = game.state
    candidates = favour(game, candidates, state.besieged, "Besieged Regime")
    busiest: i64 = 0
    highest: i64 = 0
    rest = candidates
    while rest:
        country = first(rest)
        pieces = state.troops(country) + state.cells(country)
        if pieces >= highest:
            busiest = busiest | bit(country) if pieces == highest else bit(country)
            highest = pieces
        rest &= rest - 1
    candidates = favour(game, candidates, busiest, "the most troops plus cells")
    return any_of(game, richest(game, candidates), pool)

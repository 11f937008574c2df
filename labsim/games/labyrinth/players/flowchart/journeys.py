"""Where the flowchart's cells travel to and from (9.4.2.6)."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, first, has, prefer
from labsim.games.labyrinth.players.flowchart.priorities import (
    any_of,
    by_chance,
    explain,
    favour,
    pakistan_then_richest,
)
from labsim.games.labyrinth.rules.board import SCHENGEN, Countries, Country
from labsim.games.labyrinth.rules.constants import ACTIVE, HARD
from labsim.games.labyrinth.rules.jihad import cells_short, open_to_jihad
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.random_country import schengen_table
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.rules.travel import uncommitted

TO_WEAK_REGIME: Final = 0
TO_MAJOR_JIHAD: Final = 1
TO_NEIGHBOUR: Final = 2
TO_NON_MUSLIM: Final = 3
TO_ANYWHERE: Final = 4
BOX_REASONS: Final = (
    "travel to Besieged Regime, else Regime Change, else Aid (9.4.2.6)",
    "travel to Poor, within two cells of Major Jihad (9.4.2.6)",
    "travel to Good or Fair Muslim, beside a cell (9.4.2.6)",
    "travel to non-Muslim, unmarked if the US is Hard, else Soft (9.4.2.6)",
)
CROWDED: Final = 5


def box_countries(state: State, box: i64) -> Countries:
    """The candidates of one of the "To" boxes (S18)."""
    if box == TO_WEAK_REGIME:
        weak = (state.besieged | state.regime_change | state.with_aid) & ~state.islamist
        if weak & state.besieged:
            return weak & state.besieged
        return prefer(weak, state.regime_change)
    if box == TO_MAJOR_JIHAD:
        ripe: i64 = 0
        poor = state.poor & open_to_jihad(state)
        while poor:
            ripe |= i64(cells_short(state, first(poor)) <= 2) << first(poor)
            poor &= poor - 1
        return ripe
    if box == TO_NEIGHBOUR:
        stable = state.board.muslim & (state.good | state.fair)
        return stable & state.neighbours(state.with_mobile_cells)
    if state.us_posture() == HARD:
        return state.board.posture_boxes & ~state.hard & ~state.soft
    return state.board.posture_boxes & state.soft


def first_box(state: State, box: i64) -> i64:
    """The first box from this one on that has a candidate."""
    while box < TO_ANYWHERE and not box_countries(state, box):
        box += 1
    return box


def destination_in(game: Match, box: i64) -> Country:
    if box == TO_ANYWHERE:
        return any_of(game, game.board.everywhere, game.board.everywhere)
    candidates = box_countries(game.state, box)
    if game.narrating:
        explain(game, BOX_REASONS[box], candidates)
    pool = game.board.non_muslim if box == TO_NON_MUSLIM else game.board.muslim
    return any_of(game, pakistan_then_richest(game, candidates), pool)


def next_destination(game: Match) -> Country:
    """Where the next cell travels. Each box gives one country, and the rest go to one at random."""
    box = first_box(game.state, TO_WEAK_REGIME)
    for _i in range(game.targets.size):
        if box == TO_ANYWHERE:
            return game.targets.top()
        box = first_box(game.state, box + 1)
    return destination_in(game, box)


def schengen_destination(game: Match) -> Country:
    """Where a cell travels by Schengen Visas (S25)."""
    candidates = SCHENGEN
    if not game.targets.size:
        wanted = box_countries(game.state, TO_NON_MUSLIM)
        candidates = favour(game, SCHENGEN, wanted, BOX_REASONS[TO_NON_MUSLIM])
    return by_chance(game, schengen_table(game.jihadist_stream, candidates))


def origin(game: Match, destination: Country, origins: Countries) -> Country:
    """The country from which a cell travels to this destination (S19)."""
    state = game.state
    strongholds: i64 = 0
    crowded: i64 = 0
    rest = origins & (state.islamist | state.regime_change)
    while rest:
        country = first(rest)
        rest &= rest - 1
        cells = state.cells(country)
        if not game.rules.origins_count_every_cell:
            cells -= game.origins.count(country)
        if has(state.islamist, country) and cells > game.value:
            strongholds |= bit(country)
        if has(state.regime_change, country) and cells > CROWDED:
            crowded |= bit(country)

    elsewhere = ~bit(destination)
    pool = state.board.muslim
    if strongholds & elsewhere:
        origins = strongholds & elsewhere
        explain(game, "from Islamist Rule, cells above the value (9.4.2.6.1)", origins)
    elif crowded & elsewhere:
        origins = crowded & elsewhere
        explain(game, "from Regime Change, more than 5 cells (9.4.2.6.1)", origins)
    else:
        origins = favour(game, origins, state.adjacent(destination), "from next door (9.4.2.6.1)")
        pool = state.board.everywhere
    origins = favour(game, origins, _with_actives(game, origins), "from an Active cell")
    other_destinations = game.targets.as_set() & elsewhere
    return any_of(game, favour(game, origins, ~other_destinations, "not from a destination"), pool)


def _with_actives(game: Match, countries: Countries) -> Countries:
    """The countries among these with an Active cell that has no journey planned."""
    found: i64 = 0
    while countries:
        found |= i64(uncommitted(game, first(countries), ACTIVE) != 0) << first(countries)
        countries &= countries - 1
    return found

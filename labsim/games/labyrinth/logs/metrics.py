"""The numbers of the `games`, `turns` and `cards` tables, in the order of columns.py."""

from __future__ import annotations

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import count, has, indicator, least
from labsim.core.fast.pile import Pile
from labsim.games.labyrinth.rules.board import Country
from labsim.games.labyrinth.rules.constants import (
    ALERT,
    DEPLOY,
    DISRUPT,
    EVENT,
    HARD,
    JIHAD,
    JIHADIST,
    MAJOR_JIHAD,
    PLOT,
    PLOTS_BLOCKED,
    PLOTS_PLACED,
    PLOTS_RESOLVED,
    RADICALIZATION,
    REASSESS,
    RECRUIT,
    REGIME_CHANGE,
    RESERVES,
    TRAVEL,
    US,
    USE_COUNT,
    WAR_OF_IDEAS,
    WITHDRAW,
)
from labsim.games.labyrinth.rules.match import CARD_COUNTS, DRAWN, Match
from labsim.games.labyrinth.rules.plot_markers import country_of, wmd_in_play
from labsim.games.labyrinth.rules.state import State

US_USES: Final = vec[i64](
    [EVENT, WAR_OF_IDEAS, DEPLOY, REGIME_CHANGE, WITHDRAW, DISRUPT, ALERT, REASSESS, RESERVES]
)
JIHADIST_USES: Final = vec[i64](
    [EVENT, RECRUIT, TRAVEL, JIHAD, MAJOR_JIHAD, PLOT, RESERVES, RADICALIZATION]
)

PIECE_RADIX: Final = 30
COUNTRY_RADIX: Final = 5 * 4 * 3 * PIECE_RADIX * PIECE_RADIX
COUNTRIES_PER_COLUMN: Final = 4

ACTIVE_RADIX: Final = 26
PLOT_RADIX: Final = 46
AID_RADIX: Final = 128
"""Aid has no limit, so the highest digit stands for any more too."""
MARKERS_RADIX: Final = 3 * AID_RADIX * PLOT_RADIX * 2 * 2 * ACTIVE_RADIX
MARKERS_PER_COLUMN: Final = 3


def log_game(rows: Pile, game: Match, turns: i64) -> None:
    rows.add(game.game_id)
    rows.add(game.winner)
    rows.add(1 if game.winner == US else 0)
    rows.add(game.ending)
    rows.add(turns)
    rows.add(game.plays)
    rows.add(game.decisions)
    _log_metrics(rows, game)


def log_turn(rows: Pile, game: Match, turn: i64) -> None:
    rows.add(game.game_id)
    rows.add(turn)
    _log_metrics(rows, game)
    _log_board(rows, game.state)
    _log_markers(rows, game.state)


def log_cards(rows: Pile, game: Match) -> None:
    """A row for each card that was ever in a hand."""
    for card in range(i64(len(game.events))):
        if game.card_tally[card * CARD_COUNTS + DRAWN]:
            rows.add(game.game_id)
            rows.add(card)
            for what in range(i64(CARD_COUNTS)):
                rows.add(game.card_tally[card * CARD_COUNTS + what])


def _log_metrics(rows: Pile, game: Match) -> None:
    state = game.state
    rows.add(state.prestige)
    rows.add(state.funding)
    rows.add(state.us_posture() - HARD)
    rows.add(state.world_posture())
    rows.add(state.total_resources(state.good))
    rows.add(state.total_resources(state.islamist))
    rows.add(count(state.board.muslim & (state.good | state.fair)))
    rows.add(count(state.poor | state.islamist))
    rows.add(game.rules.troops - state.troops_on_track)
    rows.add(game.rules.cells - state.cells_on_track)
    rows.add(wmd_in_play(state))
    for use in US_USES:
        rows.add(game.tally[US * USE_COUNT + use])
    for use in JIHADIST_USES:
        rows.add(game.tally[JIHADIST * USE_COUNT + use])
    rows.add(game.tally[PLOTS_PLACED])
    rows.add(game.tally[PLOTS_BLOCKED])
    rows.add(game.tally[PLOTS_RESOLVED])


def _log_board(rows: Pile, state: State) -> None:
    size = state.board.size
    for start in range(i64(0), size, COUNTRIES_PER_COLUMN):
        country = least(start + COUNTRIES_PER_COLUMN, size)
        packed: i64 = 0
        while country > start:
            country -= 1
            packed = packed * COUNTRY_RADIX + _pack_country(state, country)
        rows.add(packed)


def _pack_country(state: State, country: Country) -> i64:
    packed = state.mobile_cells(country) * PIECE_RADIX + state.cubes[country]
    packed = packed * 3 + state.regime_change_marker(country)
    return (packed * 4 + state.alignment(country)) * 5 + state.governance(country)


def _log_markers(rows: Pile, state: State) -> None:
    size = state.board.size
    for start in range(i64(0), size, MARKERS_PER_COLUMN):
        packed: i64 = 0
        for country in range(least(start + MARKERS_PER_COLUMN, size) - 1, start - 1, -1):
            packed = packed * MARKERS_RADIX + _pack_markers(state, country)
        rows.add(packed)


def _pack_markers(state: State, country: Country) -> i64:
    packed = state.actives[country] * 2 + indicator(state.besieged, country)
    packed = (packed * 2 + indicator(state.cadre, country)) * PLOT_RADIX
    if has(state.with_plots, country):
        for i in range(state.plots.size):
            packed += i64(country_of(state.plots.at(i)) == country)
    packed = packed * AID_RADIX + least(state.aid[country], AID_RADIX - 1)
    return packed * 3 + state.posture(country)

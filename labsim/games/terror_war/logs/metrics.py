"""The numbers of the `games` and `turns` tables, in the order of columns.py."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from labsim.core.fast.bits import count, first, has, least
from labsim.core.fast.pile import Pile
from labsim.games.terror_war.rules.bases import supplied
from labsim.games.terror_war.rules.board import AFGHANISTAN, COUNTRY_COUNT, Country
from labsim.games.terror_war.rules.constants import CANCELLED, VOID, WINNERS
from labsim.games.terror_war.rules.garrisons import falls_short
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.state import State
from labsim.games.terror_war.rules.status import STATUSES, bin_laden_state, on_garrison, status_of
from labsim.games.terror_war.rules.strategies import conquests_owed
from labsim.games.terror_war.rules.victory import blocking_hostiles, unpacified

RESULTS: Final = ("us", "draw", "terror")
DEATHS: Final = ("none", "assassination", "uav", "leadership-strike", "air-strike", "battle")
EVENT_RESULTS: Final = ("none", "applied", "void", "cancelled")
EVENTS_LOGGED: Final = 2

PIECE_RADIX: Final = 64
STATUS_RADIX: Final[i64] = len(STATUSES)
COUNTRY_RADIX: Final[i64] = STATUS_RADIX * 2**5 * PIECE_RADIX**3
COUNTRIES_PER_COLUMN: Final = 2


def log_game(rows: Pile, game: Match, turns: i64, year: i64) -> None:
    state, winner = game.state, WINNERS[game.ending]
    rows.add(game.game_id)
    rows.add(RESULTS.index(winner))
    _flag(rows, winner == "us")
    rows.add(game.ending)
    rows.add(turns)
    rows.add(game.plays)
    rows.add(game.bin_laden_died)
    rows.add(DEATHS.index(game.bin_laden_killed_by or "none"))
    _flag(rows, not state.bin_laden_dead())
    _flag(rows, state.al_qaeda_units() != 0)
    _flag(rows, blocking_hostiles(state) != 0)
    _flag(rows, unpacified(state) != 0)
    _flag(rows, conquests_owed(state) != 0)
    _log_metrics(rows, game, year)


def log_turn(rows: Pile, game: Match, turn: i64, year: i64) -> None:
    rows.add(game.game_id)
    rows.add(turn)
    _log_events(rows, game.rolled)
    _log_metrics(rows, game, year)
    for start in range(i64(0), COUNTRY_COUNT, COUNTRIES_PER_COLUMN):
        packed: i64 = 0
        for country in range(least(start + COUNTRIES_PER_COLUMN, COUNTRY_COUNT) - 1, start - 1, -1):
            packed = packed * COUNTRY_RADIX + _pack_country(game.state, country)
        rows.add(packed)


def _flag(rows: Pile, flag: bool) -> None:
    rows.add(i64(flag))


def _log_events(rows: Pile, rolled: Pile) -> None:
    for i in range(i64(0), 2 * EVENTS_LOGGED, 2):
        if i < rolled.size:
            fate = rolled.at(i + 1)
            rows.add(rolled.at(i) + 1)
            rows.add(2 if fate == VOID else 3 if fate == CANCELLED else 1)
        else:
            rows.add(0)
            rows.add(0)


def _log_metrics(rows: Pile, game: Match, year: i64) -> None:
    state, rules = game.state, game.rules
    rows.add(year)
    rows.add(state.strategy - 1)
    rows.add(state.ep)
    rows.add(state.energy_payments)
    rows.add(state.street)
    rows.add(state.al_qaeda_ep)
    rows.add(state.al_qaeda_units())
    rows.add(count(state.local.in_play & rules.taliban))
    rows.add(bin_laden_state(state))
    _flag(rows, state.wmd)
    _flag(rows, state.bomb)
    _flag(rows, state.facility)
    rows.add(count(state.hostile))
    rows.add(count(state.conquered))
    rows.add(count(unpacified(state)))
    rows.add(_garrisons_short(state))
    troops, garrisons = count(state.ready() & rules.western.ground), on_garrison(state)
    rows.add(garrisons)
    rows.add(troops - garrisons)
    rows.add(count(state.awaited))
    rows.add(count(state.bases))
    _flag(rows, supplied(state, AFGHANISTAN))
    _flag(rows, state.broken_force)
    rows.add(game.decisions)
    for tally in game.tallies:
        rows.add(tally)


def _garrisons_short(state: State) -> i64:
    short: i64 = 0
    countries = state.garrisoned
    while countries:
        short += i64(falls_short(state, first(countries)))
        countries &= countries - 1
    return short


def _pack_country(state: State, country: Country) -> i64:
    insurgents = state.insurgents_in(country)
    packed = count(insurgents & state.rules.taliban)
    packed = packed * PIECE_RADIX + count(insurgents & state.rules.al_qaeda)
    packed = packed * PIECE_RADIX + count(state.troops_in(country))
    packed = packed * 2 + i64(has(state.bases, country))
    packed = packed * 2 + i64(falls_short(state, country))
    packed = packed * 2 + i64(has(state.civil_war, country))
    packed = packed * 2 + i64(has(state.abandoned, country))
    packed = packed * 2 + i64(has(state.conquered, country))
    return packed * STATUS_RADIX + status_of(state, country)

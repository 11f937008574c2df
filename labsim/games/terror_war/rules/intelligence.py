"""Intelligence operations (8.0)."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import bit, each, has
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules import tallies as t
from labsim.games.terror_war.rules.board import BOXES, COUNTRIES, HIDEOUTS, IRAN, Place, region_of
from labsim.games.terror_war.rules.diplomacy import declarable, may_declare
from labsim.games.terror_war.rules.insurgents import expose_bin_laden, kill_bin_laden
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.roster import Unit
from labsim.games.terror_war.rules.state import State


def station_markers(game: Match) -> None:
    state, roster = game.state, game.rules.western
    game.spent = state.tied
    for marker in each(state.ready() & roster.markers & ~state.tied):
        game.unit = marker
        place = game.ask_place(q.STATION_MARKER, (COUNTRIES | BOXES) & roster.range[marker])
        state.western.move(marker, place)
        game.spent |= bit(marker)
    state.tied = 0


def operations_in(state: State, region: Place) -> i64:
    """What a marker there may do."""
    rules = state.rules
    exposed = state.bin_laden_found
    approachable = has(state.hostile & ~state.invaded & rules.declarable, region)
    may_back = state.strategy == q.FREEDOM_FIGHTERS and not state.friendly_insurgency
    fronts = state.hostile | state.restive | (declarable(state) if may_declare(state) else i64(0))
    troubled = has(fronts & ~state.abandoned & ~state.coin_aided, region)  # R73
    return ~state.barred_words & (
        q.when(state.local.within(region) & state.face_down() != 0, q.REVEAL)
        | q.when(
            has(HIDEOUTS, region) and not (exposed or state.bin_laden_dead()), q.FIND_BIN_LADEN
        )
        | q.when(exposed and region_of(state.bin_laden) == region, q.ASSASSINATE)
        | q.when(state.al_qaeda_ep > 0, q.DRAIN)
        | q.when(approachable and not has(state.talks_aided, region), q.AID_TALKS)
        | q.when(troubled, q.AID_COIN)
        | q.when(
            approachable and may_back and state.ep >= rules.friendly_insurgency_ep,
            q.START_INSURGENCY,
        )
        | q.when(region == IRAN and has(state.hostile, IRAN) and state.facility, q.SABOTAGE)
    )


def run_intelligence(game: Match) -> None:
    state = game.state
    for marker in each(state.ready() & game.rules.western.markers):
        game.unit = marker
        game.place = state.western.place_of(marker)
        operation = game.ask_word(q.INTELLIGENCE, bit(q.DONE) | operations_in(state, game.place))
        game.key_dice(1 + marker)
        _operate(game, marker, game.place, operation)
        game.spent |= bit(marker)


def _operate(game: Match, marker: Unit, region: Place, operation: i64) -> None:
    state, tables = game.state, game.tables
    if operation == q.REVEAL:
        _reveal(game, region)
    elif operation == q.FIND_BIN_LADEN:
        found = game.roll(tables.find_bin_laden) and game.roll(tables.confirm_bin_laden)
        if game.attempt(t.SEARCHES, found):
            expose_bin_laden(state, region)
    elif operation == q.ASSASSINATE:
        assassinate(game)
    elif operation == q.DRAIN:
        if game.attempt(t.DRAINS, game.roll(tables.drain)):
            state.al_qaeda_ep -= 1
    elif operation == q.AID_TALKS:
        if game.attempt(t.TALKS_AIDED, game.roll(tables.aid_talks)):
            state.talks_aided |= bit(region)
            state.tied |= bit(marker)  # R24
    elif operation == q.AID_COIN:
        if game.attempt(t.COIN_AIDED, game.roll(tables.aid_coin)):
            state.coin_aided |= bit(region)
            state.tied |= bit(marker)
    elif operation == q.START_INSURGENCY:
        game.spend_ep(game.rules.friendly_insurgency_ep, t.EP_ON_INSURGENCY)
        if game.attempt(t.INSURGENCIES_BACKED, game.roll(tables.friendly_insurgency)):
            state.friendly_insurgency = bit(region)
    elif operation == q.SABOTAGE and game.attempt(t.SABOTAGES, game.roll(tables.sabotage)):
        state.facility = False


def _reveal(game: Match, country: Place) -> None:
    state = game.state
    places = state.local.places_of(state.local.within(country) & state.face_down())
    place = game.ask_place(q.REVEAL_AT, places)
    if game.attempt(t.REVEALS, game.roll(game.tables.reveal)):
        state.face_up |= bit(game.at_random(state.face_down() & state.local.at(place)))


def assassinate(game: Match) -> None:
    if game.attempt(t.ASSASSINATIONS, game.roll(game.tables.assassinate)):
        kill_bin_laden(game, "assassination")


def intercepted(game: Match, region: Place) -> bool:
    """8.7: one roll, however many markers are there (R24)."""
    watched = game.state.markers_in(region) != 0
    return watched and game.attempt(t.INTERCEPTIONS, game.roll(game.tables.intel_cancel))

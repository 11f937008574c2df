"""Rolling for random events (11.1)."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, has
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules import tallies as t
from labsim.games.terror_war.rules.board import IRAN, ISRAEL, NOWHERE, Countries, Place
from labsim.games.terror_war.rules.constants import APPLIED, CANCELLED, VOID
from labsim.games.terror_war.rules.event import CERTAIN, NO_EVENT, Event, EventTable
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.roster import NOBODY
from labsim.games.terror_war.rules.state import State

OCCASIONS_A_ROLL: Final = 3


def roll_events(game: Match) -> None:
    """A void or cancelled event keeps its second roll (R26, R46)."""
    for roll in range(game.rules.event_rolls):
        game.key_dice(OCCASIONS_A_ROLL * roll)
        event = _draw(game)
        game.tally(t.EVENTS_ROLLED)
        play_event(game, event, OCCASIONS_A_ROLL * roll)
        if not event.second_roll:
            break


def table_in_force(game: Match) -> EventTable:
    for table in game.event_tables:
        if game.state.year <= table.last_year:
            return table
    return game.event_tables[len(game.event_tables) - 1]


def _draw(game: Match) -> Event:
    table = table_in_force(game)
    while True:
        tens, ones = game.die(), game.die()
        cell = 6 * (tens - 1) + ones - 1
        if table.stands[cell] == CERTAIN or game.dice.below(CERTAIN) < table.stands[cell]:
            if game.narrating:
                game.say(f"Event {tens}-{ones}: {table.cells[cell].name}")
            return table.cells[cell]


def can_occur(state: State, event: Event) -> bool:
    iran_settled = state.iran_allied or has(state.conquered, IRAN)  # 9.7, R53
    israel_settled = state.peace_accord or state.israel_occupied
    barred = (
        (event.once and state.has_occurred(event.number))
        or has(state.terms().ignores, event.number)
        or (iran_settled and has(event.involves, IRAN))
        or (israel_settled and has(event.involves, ISRAEL))
    )
    return (
        event.switched_on and not barred and event.requires.holds(state) and event.possible(state)
    )


def play_event(game: Match, event: Event, occasion: i64 = 0) -> None:
    state = game.state
    game.event, game.unit, game.place = event.number, NOBODY, NOWHERE
    game.rolled.add(event.number)
    game.rolled.add(APPLIED)  # So it stands, if it ends the game.
    fate = _resolve(game, event, occasion)
    game.rolled.pop()
    game.rolled.add(fate)
    game.event = NO_EVENT
    if fate in (VOID, CANCELLED):
        state.event_ignored = True
        game.tally(t.EVENTS_VOID if fate == VOID else t.EVENTS_CANCELLED)
        game.say("It has no effect" if fate == VOID else "It is cancelled")
        return
    state.occurred |= bit(event.number)
    state.pending |= bit(event.number)
    if fate == APPLIED:
        game.shift_street(event.street, t.STREET_BY_EVENTS)


def _resolve(game: Match, event: Event, occasion: i64) -> i64:
    if not can_occur(game.state, event):
        return VOID
    game.key_dice(occasion + 1)
    if _headed_off(game, event):
        return CANCELLED
    game.key_dice(occasion + 2)
    return event.occur(game)


def fate_in(state: State, country: Place) -> i64:
    """What becomes of an event whose die has picked a country: APPLIED, unless that is spared."""
    if country == IRAN and state.iran_allied:  # 9.7
        return VOID
    return CANCELLED if _spends_marker(state, bit(country)) else APPLIED


def _spends_marker(state: State, countries: Countries) -> bool:
    """Whether a Regime Change marker in one of them stops an event (9.3, R75)."""
    marked = state.regime_change & countries
    state.regime_change &= ~marked
    return marked != 0


def _headed_off(game: Match, event: Event) -> bool:
    """Whether a Regime Change marker, or one try at diplomacy, stops the event (9.10)."""
    state = game.state
    if _spends_marker(state, event.involves):
        return True
    if event.underlined and state.dos and game.agrees(q.CANCEL_EVENT):
        game.spend_dos(1, t.DO_ON_EVENTS)
        return game.roll(game.tables.cancel_event)
    return False

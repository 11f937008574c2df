"""Phase E: what may end with the turn, the game among them (4.0, R1 to R5)."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import bit, each, first, has
from labsim.games.terror_war.rules.board import EGYPT, LEBANON, NAMES, Countries, Country
from labsim.games.terror_war.rules.constants import (
    DEADLINE_MISSED,
    DRAW_TIME,
    FREEDOM_FIGHTERS_WIN,
    TIMEOUT,
    VICTORY,
)
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.questions import FREEDOM_FIGHTERS, TOTAL_WAR
from labsim.games.terror_war.rules.state import State
from labsim.games.terror_war.rules.strategies import conquests_owed


def crush_friendly_insurgency(game: Match) -> None:
    """Roll for a friendly insurgency to be crushed (12.13, R25)."""
    state, roll = game.state, game.tables.crush_insurgency
    if state.friendly_insurgency and state.event_ignored:
        supported = state.markers_in(first(state.friendly_insurgency)) != 0
        if game.roll(roll, roll.drm if supported else i64(0)):
            state.friendly_insurgency = 0


def roll_for_civil_wars(game: Match) -> None:
    """Roll for the end of each civil war that is not new (11.9, R52)."""
    state = game.state
    for country in each(state.civil_war & ~state.new_civil_war):
        game.key_dice(1 + country)
        if game.narrating:
            game.say(f"Civil war in {NAMES[country]}")
        if game.roll(game.tables.civil_war_ends):
            end_civil_war(state, country)
        else:
            too_long = has(state.long_civil_war, country) or game.rules.withdrawal_after_one_roll
            occupied = has(state.held(), country) and state.troops_in(country) != 0
            if too_long and occupied and state.strategy != TOTAL_WAR:
                state.withdrawal_due |= bit(country)
            state.long_civil_war |= bit(country)
    state.new_civil_war = 0


def end_civil_war(state: State, country: Country) -> None:
    state.civil_war &= ~bit(country)
    state.new_civil_war &= ~bit(country)
    state.long_civil_war &= ~bit(country)
    if country == EGYPT:
        state.confined = 0


def unpacified(state: State) -> Countries:
    """The conquests, abandoned ones among them, that are not Pacified (R3, R50)."""
    conquests = state.conquered
    if state.rules.israeli_conquests_block_victory:
        conquests |= state.israeli_conquests & ~bit(LEBANON)
    return conquests & ~state.pacified


def blocking_hostiles(state: State) -> Countries:
    if state.rules.event_hostiles_block_victory:
        return state.hostile
    return state.hostile & ~state.hostile_by_event


def check_victory(game: Match) -> None:
    state, terms = game.state, game.state.terms()
    owes = conquests_owed(state) > 0
    if owes and state.year == terms.deadline:
        game.end(DEADLINE_MISSED)
    if _settled(state) and not (owes or state.al_qaeda_units() or blocking_hostiles(state)):
        game.end(VICTORY)
    if state.year >= terms.last_year:
        game.end(ending_on_time(state))


def _settled(state: State) -> bool:
    return state.bin_laden_dead() and not unpacified(state)


def ending_on_time(state: State) -> i64:
    """How the last turn ends without the victory of 4.0 A (R3, R5, R58)."""
    rules, survives = state.rules, state.al_qaeda_units() > 0
    if not _settled(state):
        return TIMEOUT
    ameliorated = (rules.insurgency_ameliorates and state.friendly_insurgency != 0) or (
        rules.strategy_ameliorates and state.strategy == FREEDOM_FIGHTERS and survives
    )
    if ameliorated and not blocking_hostiles(state) & ~state.friendly_insurgency:
        return FREEDOM_FIGHTERS_WIN
    return DRAW_TIME if survives else TIMEOUT

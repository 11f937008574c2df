"""Phase E: what may end with the turn, the game among them (4.0, R1 to R5)."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.engine.fast.bits import bit, each, first, has
from labsim.games.terror_war.rules.board import EGYPT, NAMES, Countries
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.questions import FREEDOM_FIGHTERS, TOTAL_WAR
from labsim.games.terror_war.rules.state import State
from labsim.games.terror_war.rules.strategies import conquests_owed
from labsim.games.terror_war.rules.terms import (
    DEADLINE_MISSED,
    DRAW_TIME,
    FREEDOM_FIGHTERS_WIN,
    TIMEOUT,
    VICTORY,
)


def crush_friendly_insurgency(game: Match) -> None:
    """12.13, R25."""
    state, roll = game.state, game.tables.crush_insurgency
    if state.friendly_insurgency and state.event_ignored:
        supported = state.markers_in(first(state.friendly_insurgency)) != 0
        if game.roll(roll, roll.drm if supported else i64(0)):
            state.friendly_insurgency = 0


def roll_for_civil_wars(game: Match) -> None:
    """11.9, R52."""
    state = game.state
    for country in each(state.civil_war & ~state.new_civil_war):
        game.key_dice(1 + country)
        if game.narrating:
            game.say(f"Civil war in {NAMES[country]}")
        if game.roll(game.tables.civil_war_ends):
            state.civil_war &= ~bit(country)
            state.long_civil_war &= ~bit(country)
            if country == EGYPT:
                state.confined = 0
        elif not has(state.long_civil_war, country):
            state.long_civil_war |= bit(country)
        elif (
            has(state.held(), country) and state.troops_in(country) and state.strategy != TOTAL_WAR
        ):
            state.withdrawal_due |= bit(country)
    state.new_civil_war = 0


def unpacified(state: State) -> Countries:
    """The US conquests, abandoned ones among them, that are not Pacified."""
    return state.conquered & ~state.pacified


def blocking_hostiles(state: State) -> Countries:
    if state.rules.event_hostiles_block_victory:
        return state.hostile
    return state.hostile & ~state.hostile_by_event


def check_victory(game: Match) -> None:
    state, rules, terms = game.state, game.rules, game.state.terms()
    owes = conquests_owed(state) > 0
    if owes and state.year == terms.deadline:
        game.end(DEADLINE_MISSED)
    settled = state.bin_laden_dead() and not unpacified(state)
    if settled and not (owes or state.al_qaeda_units() or blocking_hostiles(state)):
        game.end(VICTORY)
    if state.year < terms.last_year:
        return
    if not settled:
        game.end(TIMEOUT)
    ameliorated = (rules.insurgency_ameliorates and state.friendly_insurgency != 0) or (  # R58
        rules.strategy_ameliorates and state.strategy == FREEDOM_FIGHTERS
    )
    game.end(FREEDOM_FIGHTERS_WIN if ameliorated else DRAW_TIME)

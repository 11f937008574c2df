"""Changing strategy, and the duties that a strategy sets (5.0)."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import bit, count, has
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules import tallies as t
from labsim.games.terror_war.rules.board import AFGHANISTAN, GONE, IRAN, Countries
from labsim.games.terror_war.rules.constants import NO_LIMIT
from labsim.games.terror_war.rules.hostility import turn_hostile
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.state import State


def adopt(state: State, strategy: i64) -> None:
    """Put a strategy into effect. Its caps start afresh (R11)."""
    state.strategy = strategy
    state.strategies_used |= bit(strategy)
    state.declarations = 0
    state.named = 0
    state.invasions = 0
    if not state.terms().inherits_reserve_cap:
        state.reserve_cap = state.terms().reserve_cap


def later_strategies(state: State) -> i64:
    """The strategies that may be adopted in mid-game, the current one perhaps among them."""
    legal: i64 = 0
    for strategy in state.rules.strategies:
        if strategy.later and not strategy.barred_after & state.strategies_used:
            legal |= bit(strategy.number)
    legal &= ~state.barred_words
    return legal if state.held() else legal & ~bit(q.WITHDRAWAL)


def review_strategy(game: Match) -> None:
    state = game.state
    if state.strategy == q.TOTAL_WAR:
        return
    strategy_year = game.rules.is_strategy_year(state.year)
    others = later_strategies(state) & ~bit(state.strategy)
    state.withdrawal_due &= state.held()
    if strategy_year and state.withdrawal_due:  # R52
        state.must_change = False
        _change(game, q.WITHDRAWAL, state.withdrawal_due, t.FORCED_CHANGES)
    elif strategy_year and state.must_change:  # R8
        state.must_change = False
        if others:
            _change(game, game.ask_word(q.STRATEGY, others), state.held(), t.FORCED_CHANGES)
    elif gulf_war_allows_change(state):
        _answer_gulf_war(game)
    elif strategy_year and others and game.agrees(q.TRY_CHANGE):
        allowed = game.roll(game.tables.change_strategy)
        if allowed:
            _change(game, game.ask_word(q.STRATEGY, others), state.held(), t.CHOSEN_CHANGES)


def gulf_war_allows_change(state: State) -> bool:
    """Whether last turn's Gulf War allows a change, which is only for invading Iran (R53, R60)."""
    if state.year != state.gulf_war_year + 1 or has(state.invaded, IRAN):
        return False
    made_peace = state.iran_allied or (state.iran_was_hostile and not has(state.hostile, IRAN))
    return not made_peace and not conquests_owed(state)


def gulf_war_strategies(state: State) -> i64:
    """Strategy 3 has no other to turn to for an invasion, so it alone may be taken up anew."""
    renews = state.strategy == q.SMALL_AXIS
    return later_strategies(state) if renews else later_strategies(state) & ~bit(state.strategy)


def _answer_gulf_war(game: Match) -> None:
    """The change is made to invade Iran, so Iran is the country that the new strategy names."""
    state = game.state
    strategies = gulf_war_strategies(state)
    if strategies and game.agrees(q.TRY_CHANGE):
        _change(game, game.ask_word(q.STRATEGY, strategies), state.held(), t.CHOSEN_CHANGES)
        if state.terms().most_declared:
            turn_hostile(state, IRAN)
            state.named = bit(IRAN)
            state.declarations = 1


def _change(game: Match, strategy: i64, may_leave: Countries, tally: i64) -> None:
    state = game.state
    adopt(state, strategy)
    game.tally(tally)
    if strategy == q.WITHDRAWAL:  # R12
        country = game.ask_place(q.LEAVE_COUNTRY, may_leave)
        state.abandoned |= bit(country)
        state.garrisoned &= ~bit(country)
        state.withdrawal_due &= ~bit(country)
        if country == AFGHANISTAN:
            state.western.move_all(game.rules.afghan_allies, GONE)


def conquests_owed(state: State) -> i64:
    """How many more conquests the strategy in effect demands (R9, R60)."""
    demanded = state.terms().must_conquer
    if demanded == NO_LIMIT:
        excused = bit(IRAN) if state.iran_allied else i64(0)
        return count(state.named & ~state.conquered & ~excused)
    made = count(state.named & state.conquered)
    return demanded - made if made < demanded else i64(0)

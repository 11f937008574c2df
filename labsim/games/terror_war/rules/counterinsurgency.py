"""Counterinsurgency (10.11, R38, R39)."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import bit, count, each, has
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules import tallies as t
from labsim.games.terror_war.rules.bases import supplied
from labsim.games.terror_war.rules.board import AFGHANISTAN, ARAB_ALLIES, Country
from labsim.games.terror_war.rules.constants import NO_LIMIT
from labsim.games.terror_war.rules.garrisons import falls_short
from labsim.games.terror_war.rules.hostility import check_pacification
from labsim.games.terror_war.rules.insurgents import kill_insurgent
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.state import State


def may_counter(state: State, country: Country) -> bool:
    roster, insurgents = state.rules.western, state.insurgents_in(country)
    agents = roster.sof | roster.markers if has(ARAB_ALLIES, country) else roster.ground
    return (
        (has(state.insurgency, country) or insurgents != 0)
        and state.western.within(country) & agents != 0
        and state.ep >= state.rules.coin_ep
        and insurgents & ~state.local.at(country) == 0
        and not (state.broken_force or has(state.civil_war | state.abandoned, country))
        and not falls_short(state, country)
        and supplied(state, country)
    )


def coin_modifier(state: State, country: Country) -> i64:
    """The modifiers to a counterinsurgency roll, all but the UAV's."""
    tables = state.rules.tables
    modifier = tables.insurgency.modifier(count(state.troops_in(country)))
    if state.western.within(country) & state.rules.western.sof:
        modifier += tables.sof_drm
    if has(state.coin_aided, country):
        modifier += tables.intel_drm
    if country == AFGHANISTAN and state.year <= state.corruption_until:
        modifier += tables.corruption_drm
    return modifier


def counter_insurgencies(game: Match) -> None:
    state, limit = game.state, game.rules.coin_per_country
    for country in each(state.restive):
        game.place = country
        game.key_dice(1 + country)
        rolls: i64 = 0
        while (limit == NO_LIMIT or rolls < limit) and may_counter(state, country):
            if not game.agrees(q.COIN):
                break
            rolls += 1
            _counter(game, country)


def _counter(game: Match, country: Country) -> None:
    state = game.state
    game.spend_ep(game.rules.coin_ep, t.EP_ON_COIN)
    modifier = coin_modifier(state, country)
    if state.uav_support == q.SUPPORT_COIN and game.agrees(q.UAV_HELPS):
        state.uav_support = q.DONE
        modifier += game.tables.uav_drm
    game.tally(t.COIN_ROLLS)
    game.tally(t.COIN_MODIFIERS, modifier)
    result = game.consult(game.tables.insurgency, modifier)
    if result == "none":
        return
    game.tally(t.COIN_PACIFIES if result == "pacify" else t.COIN_DESTROYS)
    if result == "pacify" and has(state.insurgency, country):
        state.insurgency &= ~bit(country)
        check_pacification(game)
    elif state.insurgents_in(country):
        kill_insurgent(game, game.at_random(state.insurgents_in(country)), t.KILLED_BY_COIN)

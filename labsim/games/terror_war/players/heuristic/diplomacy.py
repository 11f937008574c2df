"""The worth of strategies, declarations and diplomatic operations."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, first, has
from labsim.games.terror_war.players.heuristic.situation import NO_AIM, Situation, real
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules.bases import supplied
from labsim.games.terror_war.rules.board import (
    AFGHANISTAN,
    COUNTRIES,
    IRAN,
    IRAQ,
    PAKISTAN,
    STANS,
    SYRIA,
    Countries,
    Country,
)
from labsim.games.terror_war.rules.diplomacy import (
    bases_to_ask_for,
    benefits,
    bribable,
    negotiable,
    regimes,
)
from labsim.games.terror_war.rules.hostility import beyond_cap
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.parameters import entry
from labsim.games.terror_war.rules.random_events import can_occur
from labsim.games.terror_war.rules.strategies import (
    gulf_war_allows_change,
    gulf_war_strategies,
    later_strategies,
)

NEVER: Final = -1000.0
DANGERS: Final = 5.0
"""The underlined events that can lose the game or block a victory, at the start."""


def strategy_score(situation: Situation, strategy: i64) -> float:
    """The score of changing to a strategy; above 0 the change is worth making."""
    state, weights = situation.state, situation.weights
    declares = state.rules.strategy(strategy).most_declared > 0
    if strategy == q.WITHDRAWAL:
        safe = state.held() & state.pacified != 0
        return (3.0 if situation.aim == strategy else -3.0) if safe else NEVER
    if situation.plays_for_fighters:
        suffices = situation.foil != 0 or state.rules.strategy_ameliorates
        if strategy == q.FREEDOM_FIGHTERS and (suffices or _needs_fresh_caps(situation)):
            return 3.0
        if declares and not situation.foil and _wants_foil(situation):
            return 2.0
    elif strategy == situation.aim:
        return 3.0
    elif situation.aim == NO_AIM and situation.wanted and weights.reopen_war > 0.0:
        if situation.wanted & _opened_by(situation, strategy):
            return 2.0
        detour = not declares and state.terms().most_declared > 0
        if detour and situation.wanted & _opened_by(situation, q.SMALL_AXIS):
            return 1.0
    return -2.0 + (min(1.0, weights.forced_small_axis) if declares else 0.0)


def _opened_by(situation: Situation, strategy: i64) -> Countries:
    """The countries that it could invade after adopting a strategy."""
    state, rules = situation.state, situation.state.rules
    spent = state.invaded != 0 and not rules.invasion_cap_restarts
    if spent or not rules.strategy(strategy).invasion_cap:
        return beyond_cap(strategy)
    if strategy != q.SMALL_AXIS:
        return COUNTRIES
    return bit(IRAN) if gulf_war_allows_change(state) else rules.declarable


def _needs_fresh_caps(situation: Situation) -> bool:
    """The way to another declaration may lead through Freedom Fighters itself."""
    state = situation.state
    spent = state.declarations >= state.terms().most_declared
    direct = later_strategies(state) & ~bit(state.strategy) & bit(q.SMALL_AXIS)
    return spent and not direct and _wants_foil(situation)


def _wants_foil(situation: Situation) -> bool:
    state = situation.state
    years = state.rules.strategy_years
    in_time = len(years) > 0 and state.year < years[len(years) - 1]
    stuck = real(state.al_qaeda_units()) >= situation.weights.new_foil_al_qaeda
    needed = not state.rules.strategy_ameliorates
    return needed and in_time and (stuck or situation.aim == q.FREEDOM_FIGHTERS)


def change_score(situation: Situation) -> float:
    state = situation.state
    best = -1.0
    if situation.duties:
        return best
    kept = state.strategy == situation.aim and not situation.plays_for_fighters
    suffices = situation.foil != 0 or (
        situation.plays_for_fighters and state.rules.strategy_ameliorates
    )
    if kept or (state.strategy == q.FREEDOM_FIGHTERS and suffices):
        return best
    strategies = later_strategies(state) & ~bit(state.strategy)
    if gulf_war_allows_change(state):
        strategies = gulf_war_strategies(state)
    while strategies:
        best = max(best, strategy_score(situation, first(strategies)))
        strategies &= strategies - 1
    return best


def declaration_score(situation: Situation, country: Country) -> float:
    state, weights, terms = situation.state, situation.weights, situation.state.terms()
    wish = weights.conquer[country]
    if state.declarations < terms.fewest_declared:
        only_named = 0 <= terms.must_conquer <= state.declarations
        return wish + weights.name_iran if only_named and country == IRAN else wish
    if terms.fewest_declared:
        return NEVER
    if has(state.hostile, country):  # Strategy 3 must name it to invade it.
        return -NEVER if has(situation.campaigns, country) else NEVER
    if state.year == state.rules.first_year:
        return wish
    if situation.plays_for_fighters:
        wanted = not situation.foil and _wants_foil(situation)
        return (2.0 if country == IRAQ else 1.0) if wanted else NEVER
    in_time = real(situation.turns_left()) >= weights.last_invasion
    useful = in_time and situation.may_plan_invasion() and state.al_qaeda_units() > 0
    return wish + weights.later_war if useful else NEVER


def hold_score(situation: Situation, game: Match) -> float:
    """The worth of stopping, with the DO that are left."""
    state = situation.state
    if state.dos != 1:
        return 0.0
    dangers: i64 = 0
    for event in game.events:
        if event.underlined and event.crisis and can_occur(state, event):
            dangers += 1
    return situation.weights.hold * real(dangers) / DANGERS


def operation_score(situation: Situation, operation: i64) -> float:
    state, weights = situation.state, situation.weights
    if operation == q.PROPAGANDA:
        return _propaganda_score(situation)
    if operation == q.CALL_ALLY:
        if situation.duties and situation.shortage(True) > 0.0:
            return weights.ally_owed
        return weights.ally_needed if situation.shortage(False) > 0.0 else 0.01
    if operation == q.IRANIAN_ALLIANCE:
        return (
            weights.ally_iran + _urgency(situation, IRAN) if _appeases(situation, IRAN) else NEVER
        )
    if operation == q.TURKEY_JOINS:
        return weights.turkey
    if operation == q.NEGOTIATE:
        countries = negotiable(state)
    elif operation == q.BRIBE:
        countries = bribable(state) & (state.hostile | bit(PAKISTAN))
    elif operation == q.REGIME_CHANGE:
        countries = regimes(state) & state.hostile
    else:
        countries = bases_to_ask_for(state)
    best = NEVER
    while countries:
        best = max(best, country_score(situation, operation, first(countries)))
        countries &= countries - 1
    return best


def country_score(situation: Situation, operation: i64, country: Country) -> float:
    if operation == q.NEGOTIATE:
        return negotiation_score(situation, country)
    if operation == q.BASING:
        return _base_score(situation, country)
    rules = situation.state.rules
    if operation == q.REGIME_CHANGE:
        ready = has(situation.state.bribed, country) or not situation.turns_left()
        if not (ready and _topples(situation, country)):
            return NEVER
        return situation.weights.regime_change - situation.ep_cost(rules.regime_change_ep)
    best = NEVER
    offered = benefits(situation.state, country)
    while offered:
        best = max(best, _benefit_score(situation, first(offered), country))
        offered &= offered - 1
    return best - situation.ep_cost(rules.bribe_ep) / 2.0


def _benefit_score(situation: Situation, benefit: i64, country: Country) -> float:
    state, weights = situation.state, situation.weights
    if benefit == q.REGIME_CHANGE:
        affordable = state.ep >= state.rules.regime_change_ep + state.rules.bribe_ep
        follows = affordable and state.dos > 1 and _topples(situation, country)
        return weights.bribe_regime + _urgency(situation, country) if follows else -1.0
    if benefit == q.PAKISTANI_ATTACK:
        hidden = state.insurgents_in(PAKISTAN) & state.face_down()
        sighted = state.insurgents_in(PAKISTAN) & state.face_up & state.rules.al_qaeda
        mixed = hidden != 0 and 0.0 < situation.al_qaeda_share(PAKISTAN) < 1.0
        return weights.bribe_pakistan if mixed and situation.uav_ready() and not sighted else -0.5
    return -0.1


def bought_score(situation: Situation, benefit: i64, country: Country) -> float:
    """The score of a bribe's benefit, once the bribe is paid."""
    if benefit == q.REGIME_CHANGE:
        return 2.0 if _topples(situation, country) else -1.0
    return 1.0 if benefit == q.PAKISTANI_ATTACK else 0.0


def _appeases(situation: Situation, country: Country) -> bool:
    """Whether it would rather be at peace with a country."""
    if has(situation.campaigns, country):
        return False
    if has(situation.foil, country):
        return situation.aim == NO_AIM and situation.only_hostiles_remain()
    return True


def _topples(situation: Situation, country: Country) -> bool:
    """Whether to try regime change, which is kept for countries that talks can hardly reach."""
    stubborn = has(situation.state.hostile & (bit(IRAN) | bit(SYRIA)), country)
    return stubborn and (_appeases(situation, country) or country == SYRIA)


def _urgency(situation: Situation, country: Country) -> float:
    blocks = has(situation.state.hostile, country) and situation.only_hostiles_remain()
    return situation.weights.last_obstacle if blocks else 0.0


def negotiation_score(situation: Situation, country: Country) -> float:
    state, weights = situation.state, situation.weights
    second = has(state.talks_last_turn, country)
    if not (_appeases(situation, country) and (second or situation.turns_left())):
        return NEVER
    if country != IRAN:
        worth = weights.negotiate_again if second else weights.negotiate
    elif has(state.hostile, IRAN):
        worth = weights.court_hostile_iran
    else:
        worth = weights.court_iran if situation.iran_threatens() else 0.0
    return worth + _urgency(situation, country)


def _propaganda_score(situation: Situation) -> float:
    state, weights = situation.state, situation.weights
    if not situation.turns_left():
        return 0.0
    invades = situation.campaigns & ~state.invaded & ~bit(IRAN) != 0
    street = state.street + (state.rules.street_on_invasion if invades else i64(0))
    recruits = entry(state.rules.al_qaeda_recruits, street)
    if recruits > 1:
        return weights.propaganda_high
    return weights.propaganda_mid if recruits else weights.propaganda_low


def _base_score(situation: Situation, base: Country) -> float:
    state, weights = situation.state, situation.weights
    if base != STANS or not has(situation.campaigns | state.held(), AFGHANISTAN):
        return weights.base_other
    busy = has(situation.campaigns | situation.to_pacify(), AFGHANISTAN)
    return weights.base_supply if busy and not supplied(state, AFGHANISTAN) else weights.base_stans

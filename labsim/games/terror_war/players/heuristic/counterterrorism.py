"""The worth of intelligence operations, strikes and counterinsurgency."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, count, each, first, has, least, most
from labsim.games.terror_war.players.heuristic.diplomacy import negotiation_score
from labsim.games.terror_war.players.heuristic.situation import Situation, real
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules.board import (
    AFGHANISTAN,
    BOXES,
    COUNTRIES,
    EUROPE_BOX,
    IRAN,
    OBJECTIVES,
    PAKISTAN,
    Country,
    Place,
    region_of,
)
from labsim.games.terror_war.rules.constants import BATTLES
from labsim.games.terror_war.rules.counterinsurgency import may_counter
from labsim.games.terror_war.rules.intelligence import operations_in
from labsim.games.terror_war.rules.roster import Unit, Units
from labsim.games.terror_war.rules.strikes import open_skies, strikers
from labsim.games.terror_war.rules.tables import Roll
from labsim.games.terror_war.rules.victory import unpacified

SURVIVES_AIR_AND_GROUND: Final = 0.05
"""Roughly, the chance that a face-up counter outlives a turn where the US can fight."""


def chance(roll: Roll, modifier: i64 = 0) -> float:
    return real(roll.faces(modifier)) / 6.0


def _kill_worth(situation: Situation, country: Country, al_qaeda_share: float) -> float:
    weights = situation.weights
    worth = al_qaeda_share * situation.al_qaeda_worth()
    worth += (1.0 - al_qaeda_share) * weights.kill_taliban
    if has(situation.to_pacify() & ~situation.state.insurgency, country):
        worth += weights.kill_the_last / real(
            most(1, count(situation.state.insurgents_in(country)))
        )
    return worth + weights.kill_to_pacify if has(situation.to_thin_out(), country) else worth


def _escape(situation: Situation, region: Place) -> float:
    """The chance that a face-up counter there outlives the military operations."""
    state = situation.state
    opening_war = (
        state.year == state.rules.first_year and situation.weights.conquer[AFGHANISTAN] > 0.0
    )
    if has(state.theatres(), region) or (opening_war and region == AFGHANISTAN):
        return SURVIVES_AIR_AND_GROUND
    if situation.uav_ready() and has(COUNTRIES, region):
        return 1.0 - chance(state.rules.tables.uav_strike)
    return 1.0


def intelligence_score(situation: Situation, operation: i64, region: Place, later: i64) -> float:
    """The score of an intelligence operation. `later` is how many more markers will act there."""
    state, weights, tables = situation.state, situation.weights, situation.state.rules.tables
    if operation == q.ASSASSINATE:
        return weights.kill_bin_laden * chance(tables.assassinate)
    if operation == q.FIND_BIN_LADEN:
        escape = _escape(situation, region)
        for _i in range(later):
            escape *= 1.0 - chance(tables.assassinate)
        if state.rules.bin_laden_stays_found:
            escape *= SURVIVES_AIR_AND_GROUND
        found = chance(tables.find_bin_laden) * chance(tables.confirm_bin_laden)
        return weights.kill_bin_laden * found * (1.0 - escape)
    if operation == q.REVEAL:
        return weights.reveal * chance(tables.reveal) * _reveal_gain(situation, region)
    if operation == q.DRAIN:
        return weights.drain
    if operation == q.AID_TALKS:
        return weights.aid_talks if negotiation_score(situation, region) > 0.0 else -1.0
    if operation == q.AID_COIN:
        return weights.aid_coin if has(situation.to_pacify(), region) else -1.0
    if operation == q.SABOTAGE:
        return _facility_worth(situation) * chance(tables.sabotage)
    return weights.back_insurgency if _backs(situation, region) else -1.0


def _reveal_gain(situation: Situation, country: Country) -> float:
    state = situation.state
    theatre = has(state.theatres(), country)
    if not theatre and state.face_up & state.rules.al_qaeda:  # The UAV has its target.
        return 0.0
    worth = _kill_worth(situation, country, situation.al_qaeda_share(country))
    return worth * (1.0 - _escape(situation, country)) * (0.5 if theatre else 0.7)


def _backs(situation: Situation, country: Country) -> bool:
    late = real(situation.turns_left()) <= situation.weights.back_from
    return late and has(situation.foil, country)


def _facility_worth(situation: Situation) -> float:
    state = situation.state
    matters = situation.iran_threatens() and not (state.bomb_known and state.bomb)
    return situation.weights.facility if matters else 0.0


def station_score(situation: Situation, region: Place, stationed: Units) -> float:
    """The score of a place for a marker. `stationed` are those that already have theirs."""
    state, weights = situation.state, situation.weights
    company = count(state.markers_in(region) & stationed)
    best = 0.0
    operations = operations_in(state, region)
    while operations:
        best = max(best, intelligence_score(situation, first(operations), region, company))
        operations &= operations - 1
    if company:
        return best
    if region == PAKISTAN:
        return best + weights.post_pakistan
    if has(state.friendly_insurgency, region) and _backs(situation, region):
        return best + weights.back_insurgency
    if has(BOXES, region):
        return best + (weights.guard_box if state.wmd else 0.02 if region == EUROPE_BOX else 0.01)
    return best


def target_score(situation: Situation, striker: Unit, target: i64) -> float:
    state, weights, rules = situation.state, situation.weights, situation.state.rules
    uav = rules.tables.uav_strike
    hit = chance(uav) if has(rules.western.uav, striker) else 0.5
    if has(rules.western.markers, striker) and _air_is_idle(situation):
        return -1.0
    if target == q.BIN_LADEN:
        return hit * weights.kill_bin_laden
    if target == q.FACILITY:
        return hit * _facility_worth(situation)
    if target < q.WESTERN:
        country = region_of(target - q.PLACE)
        if has(rules.western.uav, striker):
            hit = chance(uav, uav.drm)
        worth = _kill_worth(situation, country, situation.al_qaeda_share(country))
        return -1.0 if _spoils_capture(situation, target - q.PLACE) else hit * worth
    unit = target - q.LOCAL
    if _spoils_capture(situation, state.local.place_of(unit)):
        return -1.0
    if not has(rules.local.insurgents, unit):
        fights = has(rules.local.air, unit) or state.local.region_of(unit) == IRAN
        return hit * weights.enemy_air * (1.0 if fights else 0.1)
    share = 1.0 if has(rules.al_qaeda, unit) else 0.0
    return hit * _kill_worth(situation, state.local.region_of(unit), share)


def _air_is_idle(situation: Situation) -> bool:
    """Whether an air unit with no other work can make the attack of 9.1 at better odds."""
    state, rules = situation.state, situation.state.rules
    weapons = state.local.within_any(state.hostile) & (rules.local.air | rules.local.missiles)
    work = state.local.within_any(open_skies(state)) & (state.face_up | weapons)
    better = rules.tables.strike.faces("hit", 0) > rules.tables.cia_attack.faces(0)
    able = strikers(state) & rules.western.air
    return better and least(count(able), rules.us_strike_markers) > count(work)


def _spoils_capture(situation: Situation, place: Place) -> bool:
    """Whether a strike could empty an objective, which cannot then be entered this turn."""
    state = situation.state
    return (
        has(OBJECTIVES, place)
        and state.step < BATTLES
        and state.bin_laden != place
        and count(state.enemies_at(place)) == 1
        and state.troops_at(region_of(place)) != 0
        and has(state.theatres(), region_of(place))
    )


def mission_score(situation: Situation, uav: Unit, mission: i64) -> float:
    state, weights, tables = situation.state, situation.weights, situation.state.rules.tables
    if mission == q.LEADERSHIP_STRIKE:
        return weights.kill_bin_laden * chance(tables.uav_leader) * chance(tables.uav_leader_hit)
    if mission == q.SUPPORT_BATTLE:
        return weights.uav_battle if situation.campaigns & state.invaded else -1.0
    if mission == q.SUPPORT_COIN:
        for country in each(situation.to_pacify()):
            if may_counter(state, country):
                return weights.uav_coin
        return -1.0
    best = -1.0
    for place in each(state.local.places_of(state.face_down())):
        best = max(best, target_score(situation, uav, q.PLACE + place))
    for unit in each(state.face_up):
        best = max(best, target_score(situation, uav, q.LOCAL + unit))
    if state.bin_laden_found and has(COUNTRIES, region_of(state.bin_laden)):
        best = max(best, target_score(situation, uav, q.BIN_LADEN))
    if state.facility and state.hostile & bit(IRAN):
        best = max(best, target_score(situation, uav, q.FACILITY))
    return best


def coin_score(situation: Situation, country: Country) -> float:
    state, weights = situation.state, situation.weights
    insurgents = state.insurgents_in(country)
    worth = 0.0
    if not has(state.pacified, country):
        worth = weights.coin if has(unpacified(state), country) else weights.coin_elsewhere
    elif has(situation.to_thin_out(), country):
        worth = weights.coin_thinning
    if insurgents:
        hidden = real(count(insurgents & state.face_down())) * situation.al_qaeda_share(country)
        seen = real(count(insurgents & state.face_up & state.rules.al_qaeda))
        worth += situation.al_qaeda_worth() * (hidden + seen) / real(count(insurgents)) / 2.0
    return worth - situation.ep_cost(state.rules.coin_ep)

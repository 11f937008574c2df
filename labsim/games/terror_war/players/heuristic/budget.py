"""The worth of each way to spend EP on forces."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import count, first, has, least, most
from labsim.games.terror_war.players.heuristic.situation import Situation, real
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules.board import TRANSIT
from labsim.games.terror_war.rules.purchases import batch, price
from labsim.games.terror_war.rules.roster import Unit


def troop_worth(situation: Situation) -> float:
    weights = situation.weights
    if situation.duties and situation.shortage(True) > 0.0:
        return weights.troop_owed
    return weights.troop_needed if situation.shortage(False) > 0.0 else weights.troop_spare


def purchase_score(situation: Situation, purchase: i64, troop: float) -> float:
    state = situation.state
    if purchase == q.UPGRADE:
        return troop * situation.weights.upgrade - situation.ep_cost(state.rules.upgrade_ep)
    units = batch(state, purchase)
    cost = situation.ep_cost(price(state, first(units)))
    worth = 0.0
    while units:
        worth += _unit_worth(situation, first(units), troop)
        units &= units - 1
    return worth - cost


def _unit_worth(situation: Situation, unit: Unit, troop: float) -> float:
    state, weights, roster = situation.state, situation.weights, situation.state.rules.western
    service = situation.turns_left() - roster.delay[unit]
    if service <= 0:
        return 0.0
    if has(roster.ground, unit):
        return troop + weights.elite * real(most(0, roster.drm[unit]))
    if has(roster.markers, unit):
        worth = weights.cia_late if state.bin_laden_dead() else weights.cia
        return worth * real(least(service + 1, 4)) / 4.0
    if has(roster.sof, unit):
        return _sof_worth(situation, unit)
    if has(roster.fleets, unit):
        return weights.fleet if situation.iran_threatens() else weights.air
    return weights.uav if has(roster.uav, unit) else weights.air


def _sof_worth(situation: Situation, unit: Unit) -> float:
    """The worth of buying SOF. With none of the US's or Australia's, 11.23 loses the game."""
    state, weights, rules = situation.state, situation.weights, situation.state.rules
    qualifying = rules.western.sof & (rules.us | rules.australian)
    coming = state.western.at(TRANSIT) & rules.australian
    if has(rules.australian, unit) and not (state.ready() | coming) & qualifying:
        return weights.sof_first
    own = count((state.western.in_play | state.western.at(TRANSIT)) & qualifying & rules.us)
    if has(rules.us, unit) and own < 2:
        return weights.sof_second if own else weights.sof_first
    return weights.sof_allied


def energy_score(situation: Situation) -> float:
    state = situation.state
    to_pay = state.rules.energy_payments - state.energy_payments
    pays_back = (situation.turns_left() - to_pay) * state.rules.energy_bonus > to_pay
    return (situation.weights.energy if pays_back else 0.0) - situation.ep_cost()


def recovery_score(situation: Situation) -> float:
    busy = situation.campaigns | situation.to_pacify() != 0
    return (situation.weights.recovery if busy else 0.0) - situation.ep_cost()

"""Buying, upgrading and demobilizing units (7.3, 15.2)."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import bit, count, each, first, has, least, most
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules import tallies as t
from labsim.games.terror_war.rules.bases import evict_unbased
from labsim.games.terror_war.rules.board import POOL, TRANSIT
from labsim.games.terror_war.rules.constants import NO_LIMIT
from labsim.games.terror_war.rules.garrisons import tied_to_garrison
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.roster import NOBODY, Unit, Units
from labsim.games.terror_war.rules.state import State


def buy_units(game: Match) -> None:
    state = game.state
    while True:
        purchase = game.ask_word(q.PURCHASE, bit(q.DONE) | affordable(state))
        if purchase == q.DONE:
            return
        if purchase == q.UPGRADE:
            state.upgraded |= bit(game.ask_western(q.UPGRADE_UNIT, upgradable(state)))
            game.spend_ep(game.rules.upgrade_ep, t.EP_ON_UPGRADES)
        else:
            units = batch(state, purchase)
            game.spend_ep(price(state, first(units)), t.EP_ON_UNITS)
            for unit in each(units):
                send_for(state, unit, game.rules.western.delay[unit])


def send_for(state: State, unit: Unit, delay: i64) -> None:
    """Put a unit in transit, to arrive after the military operations `delay` turns on (R16)."""
    state.western.move(unit, TRANSIT)
    state.fielded |= bit(unit)
    state.awaited |= bit(unit)
    state.due[unit] = state.year + delay


def affordable(state: State) -> i64:
    words = q.when(upgradable(state) != 0 and state.ep >= state.rules.upgrade_ep, q.UPGRADE)
    for purchase in range(i64(q.REGULAR), i64(q.UPGRADE)):
        units = batch(state, purchase)
        words |= q.when(units != 0 and price(state, first(units)) <= state.ep, purchase)
    return words


def upgradable(state: State) -> Units:
    if state.year < state.terms().upgrades_from:
        return 0
    return state.ready() & state.rules.western.upgradable & ~state.upgraded


def price(state: State, unit: Unit) -> i64:
    roster = state.rules.western
    return roster.replace_ep[unit] if has(state.fielded, unit) else roster.ep[unit]


def batch(state: State, purchase: i64) -> Units:
    """The counters that one purchase would bring."""
    roster = state.rules.western
    stock = _counters(state, purchase) & state.western.at(POOL)
    units: Units = 0
    room = _room(state, purchase, stock) if stock else i64(0)
    while stock and count(units) < room:
        unit = _best(state, stock)
        stock &= ~bit(unit)
        if state.year >= most(roster.first_year[unit], state.due[unit]):
            units |= bit(unit)
    return units


def _counters(state: State, purchase: i64) -> Units:
    rules, roster = state.rules, state.rules.western
    if purchase == q.BRITISH:
        return rules.british & roster.ground if _british_came(state) else rules.british
    if purchase == q.BRITISH_SOF:
        return rules.british & roster.sof if _british_came(state) else i64(0)
    if purchase == q.CANADIAN:
        return rules.canadian
    if purchase == q.AUSTRALIAN:
        return rules.australian
    if purchase == q.RANGER:
        return rules.rangers
    if purchase == q.RESERVES:
        return roster.reserves
    if purchase == q.MARINE:
        return roster.marines & ~roster.reserves
    if purchase == q.REGULAR:
        return rules.us & roster.ground & ~(roster.marines | roster.reserves | rules.rangers)
    if purchase == q.SOF:
        return rules.us & roster.sof
    if purchase == q.CIA:
        return rules.us & roster.markers
    return roster.air if purchase == q.AIR else roster.fleets if purchase == q.FLEET else roster.uav


def _british_came(state: State) -> bool:
    """Whether British ground units have been fielded; they are then replaced one by one (R68)."""
    return state.fielded & state.rules.british & state.rules.western.ground != 0


def _room(state: State, purchase: i64, stock: Units) -> i64:
    roster = state.rules.western
    if purchase == q.BRITISH_SOF or (purchase == q.BRITISH and _british_came(state)):
        return 1
    size = roster.batch[first(stock)]
    if purchase == q.RESERVES and state.reserve_cap != NO_LIMIT:
        return least(size, state.reserve_cap - count(roster.reserves & ~stock))
    return size


def _best(state: State, stock: Units) -> Unit:
    """Of counters that cost the same: the strongest, a bomber, or the soonest to come (R67)."""
    roster = state.rules.western
    best: Unit = NOBODY
    best_merit: i64 = 0
    while stock:
        unit = first(stock)
        stock &= stock - 1
        merit = 2 * (roster.cf[unit] + roster.drm[unit]) - roster.delay[unit]
        if has(roster.bombers, unit):
            merit += 1
        if best == NOBODY or merit > best_merit:
            best, best_merit = unit, merit
    return best


def return_to_pool(state: State, unit: Unit) -> None:
    state.western.move(unit, POOL)
    state.upgraded &= ~bit(unit)
    state.confined &= ~bit(unit)
    state.visiting &= ~bit(unit)
    state.due[unit] = 0


def demobilize(game: Match) -> None:
    """15.2. A set once begun must be finished."""
    state, size = game.state, game.rules.demobilized_per_ep
    while _spare_count(state) >= size:
        for sent in range(size):
            unit = game.ask_western(q.DEMOBILIZE, _spare(state), sent == 0)
            if unit == NOBODY:
                return
            return_to_pool(state, unit)
            state.fielded &= ~bit(unit)  # R70
        evict_unbased(state)
        game.earn_ep(1)
        game.cap_ep()


def _spare(state: State) -> Units:
    ours = state.ready() & state.rules.us & ~state.rules.western.markers
    return ours & ~tied_to_garrison(state)


def _spare_count(state: State) -> i64:
    """How many could go one after another, since each may tie down another."""
    trial = State(state.rules)
    trial.copy_from(state)
    gone: i64 = 0
    while _spare(trial) and gone < state.rules.demobilized_per_ep:
        trial.western.move(first(_spare(trial)), POOL)
        gone += 1
    return gone

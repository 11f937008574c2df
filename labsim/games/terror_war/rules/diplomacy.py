"""Diplomatic operations (9.0)."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, each, has, least
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules import tallies as t
from labsim.games.terror_war.rules.board import (
    AFGHANISTAN,
    BASES,
    COUNTRIES,
    IRAN,
    IRAQ,
    NOWHERE,
    PAKISTAN,
    POOL,
    Countries,
    Country,
)
from labsim.games.terror_war.rules.constants import NO_LIMIT
from labsim.games.terror_war.rules.hostility import call_off_invasion, end_hostility, make_hostile
from labsim.games.terror_war.rules.insurgents import kill_insurgent
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.purchases import send_for
from labsim.games.terror_war.rules.roster import Units
from labsim.games.terror_war.rules.state import State

STRIKE_LEAVE_ROLL: Final = 2


def declarable(state: State) -> Countries:
    """The countries that may be declared Hostile.

    Strategy 3 may name one that is Hostile already, so as to invade it (R61).
    """
    countries = state.rules.declarable & ~state.invaded & ~state.israeli_conquests
    if state.strategy != q.SMALL_AXIS:
        countries &= ~state.hostile
    return countries & ~bit(IRAN) if state.iran_allied else countries


def may_declare(state: State) -> bool:
    """A strategy that must name countries names them all at once (R59)."""
    terms = state.terms()
    return state.declarations < (terms.fewest_declared or terms.most_declared)


def declare_hostile(game: Match) -> None:
    """9.4: one DO names any number of countries, and Afghanistan needs none (R11)."""
    state, terms = game.state, game.state.terms()
    if not may_declare(state):
        return
    paid = False
    while state.declarations < terms.most_declared:
        may_stop = state.declarations >= terms.fewest_declared
        countries = declarable(state)
        if may_stop and not (paid or state.dos):
            countries &= bit(AFGHANISTAN)
        country = game.ask_place(q.DECLARE, countries, may_stop) if countries else i64(NOWHERE)
        if country == NOWHERE:
            return
        make_hostile(state, country)
        state.hostile_by_event &= ~bit(country)
        state.named |= bit(country)
        state.declarations += 1
        if country != AFGHANISTAN and not paid:
            game.spend_dos(least(1, state.dos), t.DO_ON_DECLARING)
            paid = True


def negotiable(state: State) -> Countries:
    """The countries open to negotiation.

    Iran need not be Hostile, but the turn after a success it wants an alliance (R27, R29).
    """
    countries = state.hostile & state.rules.declarable & ~bit(IRAN)
    if not (state.iran_allied or has(state.talks_last_turn, IRAN)):
        countries |= bit(IRAN)
    return countries & ~state.invaded & ~state.talks


def may_ally_iran(state: State) -> bool:
    return has(state.talks_last_turn & ~state.invaded, IRAN) and not state.iran_allied


def regimes(state: State) -> Countries:
    """The countries that the one try at regime change may be aimed at (9.3)."""
    return i64(0) if state.regime_change_tried else i64(COUNTRIES)


def benefits(state: State, country: Country) -> i64:
    """What a bribe there could buy (R74)."""
    can_attack = (
        country == PAKISTAN
        and not has(state.invaded, PAKISTAN)
        and state.army_of(PAKISTAN) != 0
        and state.insurgents_in(PAKISTAN) != 0
    )
    return ~state.barred_words & (
        q.when(has(negotiable(state) & ~state.talks_aided, country), q.NEGOTIATE)
        | q.when(has(regimes(state) & ~state.bribed, country), q.REGIME_CHANGE)
        | q.when(can_attack, q.PAKISTANI_ATTACK)
    )


def bribable(state: State) -> Countries:
    countries: Countries = 0
    if not has(state.barred_words, q.NEGOTIATE):
        countries |= negotiable(state) & ~state.talks_aided
    if not has(state.barred_words, q.REGIME_CHANGE):
        countries |= regimes(state) & ~state.bribed
    return countries | bit(PAKISTAN) if benefits(state, PAKISTAN) else countries


def callable_allies(state: State) -> Units:
    roster = state.rules.western
    allies: Units = 0
    for unit in each(roster.callable & state.western.at(POOL)):
        if roster.dip[unit] <= state.dos:
            allies |= bit(unit)
    return allies


def bases_to_ask_for(state: State) -> Countries:
    """The countries that can be asked for a base. An insurgency closes one for good (11.17)."""
    bases: Countries = 0
    for base in each(BASES & ~state.bases & ~state.hostile & ~state.restive):
        if state.year >= state.base_lost[base] + state.rules.basing_wait:
            bases |= bit(base)
    return bases


def turkish_targets(state: State) -> Countries:
    """The countries that Turkey can be asked to join a war against (9.9, R76)."""
    if state.turkish_front or state.turks_withdrawn or state.street > state.rules.turkey_joins_max:
        return 0
    return state.hostile & state.invaded & (bit(IRAQ) | bit(IRAN))


def _operations(state: State) -> i64:
    rules = state.rules
    if not state.dos:
        return 0
    return (
        q.when(state.street > rules.street_min, q.PROPAGANDA)
        | q.when(negotiable(state) != 0, q.NEGOTIATE)
        | q.when(state.ep >= rules.bribe_ep and bribable(state) != 0, q.BRIBE)
        | q.when(state.ep >= rules.regime_change_ep and regimes(state) != 0, q.REGIME_CHANGE)
        | q.when(callable_allies(state) != 0, q.CALL_ALLY)
        | q.when(bases_to_ask_for(state) != 0, q.BASING)
        | q.when(may_ally_iran(state) and state.dos >= rules.alliance_dos, q.IRANIAN_ALLIANCE)
        | q.when(turkish_targets(state) != 0, q.TURKEY_JOINS)
    )


def run_diplomacy(game: Match) -> None:
    """Let the US spend its DO. Those left are held for this turn's events (R26)."""
    state, limit = game.state, game.rules.propaganda_per_turn
    propaganda: i64 = 0
    used_up: i64 = 0
    while True:
        used_up |= q.when(limit != NO_LIMIT and propaganda >= limit, q.PROPAGANDA)
        game.place = NOWHERE
        operation = game.ask_word(q.DIPLOMACY, bit(q.DONE) | (_operations(state) & ~used_up))
        if operation == q.DONE:
            return
        if operation == q.PROPAGANDA:
            propaganda += 1
            _spread_propaganda(game)
        elif operation == q.NEGOTIATE:
            _negotiate(game, game.ask_place(q.NEGOTIATE_WITH, negotiable(state)))
        elif operation == q.BRIBE:
            _bribe(game, game.ask_place(q.BRIBE_COUNTRY, bribable(state)))
        elif operation == q.REGIME_CHANGE:
            _change_regime(game, game.ask_place(q.REGIME_CHANGE_IN, regimes(state)))
        elif operation == q.CALL_ALLY:
            _call_ally(game)
        elif operation == q.BASING:
            _ask_for_base(game, game.ask_place(q.BASE, bases_to_ask_for(state)))
        elif operation == q.IRANIAN_ALLIANCE:
            _ally_iran(game)
        else:
            used_up |= bit(q.TURKEY_JOINS)  # R27
            _ask_turkey(game)


def _spread_propaganda(game: Match) -> None:
    game.spend_dos(1, t.DO_ON_PROPAGANDA)
    if game.roll(game.tables.propaganda):
        game.shift_street(game.rules.street_on_propaganda, t.STREET_BY_PROPAGANDA)


def _negotiate(game: Match, country: Country) -> None:
    state, roll = game.state, game.tables.negotiate
    game.spend_dos(1, t.DO_ON_NEGOTIATION)
    total = game.total(roll, roll.drm if has(state.talks_aided, country) else i64(0))
    state.talks_aided &= ~bit(country)  # R28
    if total == STRIKE_LEAVE_ROLL:
        state.strike_leave |= bit(country)
    if roll.succeeds(total):
        if has(state.talks_last_turn, country):
            end_hostility(state, country)
        else:
            state.talks |= bit(country)


def _bribe(game: Match, country: Country) -> None:
    state, tables = game.state, game.tables
    game.spend_dos(1, t.DO_ON_BRIBES)
    if not game.roll(tables.bribe):
        return
    game.spend_ep(game.rules.bribe_ep, t.EP_ON_BRIBES)
    game.place = country
    benefit = game.ask_word(q.BRIBE_BENEFIT, benefits(state, country))
    if benefit == q.NEGOTIATE:
        state.talks_aided |= bit(country)
    elif benefit == q.REGIME_CHANGE:
        state.bribed |= bit(country)
    else:  # R31
        modifier = tables.pakistan_cia_drm if state.markers_in(PAKISTAN) else i64(0)
        taliban = state.insurgents_in(PAKISTAN) & game.rules.taliban
        if game.consult(tables.insurgency, modifier) != "none" and taliban:
            kill_insurgent(game, game.at_random(taliban), t.KILLED_BY_PAKISTAN)


def _change_regime(game: Match, country: Country) -> None:
    state, roll = game.state, game.tables.regime_change
    game.spend_dos(1, t.DO_ON_REGIME_CHANGE)
    game.spend_ep(game.rules.regime_change_ep, t.EP_ON_REGIME_CHANGE)
    state.regime_change_tried = True
    if game.roll(roll, roll.drm if has(state.bribed, country) else i64(0)):
        if has(state.hostile, country):
            if has(state.invaded, country):
                call_off_invasion(state, country)
            end_hostility(state, country)
        else:
            state.regime_change |= bit(country)


def _call_ally(game: Match) -> None:
    roster = game.rules.western
    ally = game.ask_western(q.ALLY, callable_allies(game.state))
    game.spend_dos(roster.dip[ally], t.DO_ON_ALLIES)
    send_for(game.state, ally, roster.delay[ally])


def _ask_for_base(game: Match, base: Country) -> None:
    roll = game.tables.basing
    game.spend_dos(1, t.DO_ON_BASING)
    if game.roll(roll, roll.drm if game.state.base_lost[base] else i64(0)):
        game.state.bases |= bit(base)


def _ally_iran(game: Match) -> None:
    state, roll = game.state, game.tables.iran_alliance
    game.spend_dos(game.rules.alliance_dos, t.DO_ON_ALLIANCE)
    if game.roll(roll, roll.drm if state.iran_was_hostile else i64(0)):
        state.iran_allied = True
        end_hostility(state, IRAN)


def _ask_turkey(game: Match) -> None:
    game.spend_dos(1, t.DO_ON_TURKEY)
    if game.roll(game.tables.turkey_joins):
        game.state.turkish_front = turkish_targets(game.state)

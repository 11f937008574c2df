"""Income, energy independence and economic crises (7.0 to 7.5)."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import bit, count, least, most
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules import tallies as t
from labsim.games.terror_war.rules.board import COUNTRY_COUNT
from labsim.games.terror_war.rules.constants import ECONOMIC_COLLAPSE
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.parameters import entry
from labsim.games.terror_war.rules.state import State
from labsim.games.terror_war.rules.tables import Table


def risk_economy(game: Match, table: Table) -> None:
    """Roll on one of the two economic tables of 7.5 (R17)."""
    state = game.state
    result = game.risk_table(table, table.modifier(state.ep), "collapse", ECONOMIC_COLLAPSE)
    state.crisis_pending = result == "crisis"
    if state.crisis_pending:
        state.crisis_survived = True
    else:
        state.economy_sound = True


def oil_loss(state: State) -> i64:
    """A country's oil is lost once, for however many causes (R15, R66)."""
    if state.energy_independent():
        return 0
    lost = ((state.invaded | state.restive) & ~state.pacified | state.civil_war) & state.rules.oil
    for country in range(i64(COUNTRY_COUNT)):
        if state.oil_down[country]:
            lost |= bit(country)
    return least(count(lost), state.rules.oil_loss_cap)


def gross_income(state: State) -> i64:
    rules = state.rules
    income = state.terms().income + least(count(state.pacified & rules.oil), rules.oil_gain_cap)
    income += state.extra_ep
    return income + rules.energy_bonus if state.energy_independent() else income


def collect_income(game: Match) -> None:
    """Oil comes off the income; terror and the Gulf War, off the capped stock (R65)."""
    state, rules = game.state, game.rules
    income = most(0, gross_income(state))
    game.earn_ep(income)
    game.lose_ep(least(oil_loss(state), income), t.EP_LOST_TO_OIL)
    game.cap_ep()
    game.lose_ep(state.terror_loss, t.EP_LOST_TO_TERROR)
    if state.year == state.gulf_war_year + 1:
        game.lose_ep(rules.gulf_war_loss_later, t.EP_LOST_TO_GULF_WAR)
    state.terror_loss = 0
    for country in range(i64(COUNTRY_COUNT)):
        state.oil_down[country] = most(0, state.oil_down[country] - 1)


def yearly_dos(state: State) -> i64:
    """The diplomatic operations that the US gets this year (9.0)."""
    return most(0, entry(state.terms().dos, state.year - state.rules.first_year) + state.extra_dos)


def pay_for_energy(game: Match) -> None:
    """Make or offer this turn's payment toward energy independence (R14)."""
    state = game.state
    compulsory = state.terms().energy
    if state.energy_independent() or not (compulsory or state.energy_payments):
        return
    if state.ep and (compulsory or game.agrees(q.PAY_ENERGY)):
        game.spend_ep(1, t.EP_ON_ENERGY)
        state.energy_payments += 1
    else:
        state.energy_payments = 0


def mend_broken_force(game: Match) -> None:
    """Roll for the Broken Force to recover (11.13)."""
    roll = game.tables.force_recovers
    helped = game.state.ep > 0 and game.agrees(q.HELP_RECOVERY)
    if helped:
        game.spend_ep(1, t.EP_ON_RECOVERY)
    game.state.broken_force = not game.roll(roll, roll.drm if helped else i64(0))

"""What the US is playing for, worked out from what it can see."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import bit, count, first, has, least, most
from labsim.games.terror_war.players.heuristic.weights import Weights
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules.board import (
    AFGHANISTAN,
    IRAN,
    NOWHERE,
    PAKISTAN,
    TALIBAN_LANDS,
    TRANSIT,
    Countries,
    Country,
    Place,
    objectives_of,
)
from labsim.games.terror_war.rules.constants import COUNTERINSURGENCY
from labsim.games.terror_war.rules.diplomacy import declarable, may_declare
from labsim.games.terror_war.rules.economy import gross_income
from labsim.games.terror_war.rules.hostility import beyond_cap, invasions_left, within_cap
from labsim.games.terror_war.rules.state import State
from labsim.games.terror_war.rules.strategies import conquests_owed
from labsim.games.terror_war.rules.victory import blocking_hostiles, unpacified

NO_AIM: Final = 0
SPARED: Final = -5.0
_REALS: Final = vec[float]([float(n) for n in range(4096)])


def real(number: i64) -> float:
    """A count or a year as a float, without boxing."""
    return _REALS[number] if 0 <= number < 4096 else float(number)


@final
class Situation:
    """The US's goals and needs. `aim` is NO_AIM, or the grand strategy that it is bound to."""

    def __init__(self, state: State, weights: Weights, aim: i64) -> None:
        self.state = state
        self.weights = weights
        self.aim = aim
        self.plays_for_fighters = False
        self.foil: Countries = 0
        """The Hostile country that it keeps uninvaded, for a friendly insurgency."""
        self.duties: Countries = 0
        """The conquests to come that the strategy demands."""
        self.campaigns: Countries = 0
        """All the conquests to come."""
        self.wanted: Countries = 0
        """Those that it would make, but for the strategy's cap."""

    def assess(self) -> None:
        state, weights = self.state, self.weights
        year = real(state.year)
        self.campaigns = state.invaded & state.hostile
        untouched = state.hostile & ~state.invaded
        self.duties = 0
        for _i in range(conquests_owed(state)):
            under_way = self.campaigns & state.named & ~self.duties
            duty = self.most_wanted(under_way or untouched & state.named & ~self.duties)
            if duty != NOWHERE:
                self.duties |= bit(duty)
        self.campaigns |= self.duties
        untouched &= ~self.duties

        self.plays_for_fighters = self.aim == q.FREEDOM_FIGHTERS or (
            self.aim == NO_AIM
            and state.strategy != q.TOTAL_WAR
            and state.rules.insurgency_ameliorates
            and (
                (state.al_qaeda_units() > 0 and year >= weights.fighters_from)
                or (has(untouched, IRAN) and year >= weights.fighters_from_iran)
            )
        )
        foils = untouched & state.rules.declarable if self.plays_for_fighters else i64(0)
        if state.rules.strategy_ameliorates:  # Al Qaeda will do, and only Iran is hard to appease.
            foils &= bit(IRAN)
        self.foil = state.friendly_insurgency or foils & bit(IRAN) or foils & -foils
        self._choose_wars(untouched & ~self.foil)

    def _choose_wars(self, candidates: Countries) -> None:
        state = self.state
        self.wanted = 0
        if real(self.turns_left()) < self.weights.last_invasion:
            return
        lawful = within_cap(state) | (declarable(state) if may_declare(state) else i64(0))
        while candidates:
            country = self.most_wanted(candidates)
            candidates &= ~bit(country)
            if self.weights.conquer[country] <= 0.0:
                return
            if has(beyond_cap(state.strategy), country) or (
                has(lawful, country) and self.may_plan_invasion()
            ):
                self.campaigns |= bit(country)
            else:
                self.wanted |= bit(country)

    def may_plan_invasion(self) -> bool:
        """Whether the strategy's cap has room for one beside those that it has planned."""
        state = self.state
        planned = self.campaigns & ~state.invaded & ~beyond_cap(state.strategy)
        return count(planned) < invasions_left(state)

    def most_wanted(self, countries: Countries) -> Country:
        best: Country = NOWHERE
        while countries:
            country = first(countries)
            countries &= countries - 1
            if best == NOWHERE or self.weights.conquer[country] > self.weights.conquer[best]:
                best = country
        return best

    def turns_left(self) -> i64:
        return self.state.terms().last_year - self.state.year

    def only_hostiles_remain(self) -> bool:
        state = self.state
        return state.bin_laden_dead() and not (unpacified(state) or state.al_qaeda_units())

    def spares_al_qaeda(self) -> bool:
        """Whether to spare al Qaeda's last unit, which makes a draw of a lost game (4.0 F)."""
        state = self.state
        lasting = blocking_hostiles(state) & ~state.friendly_insurgency & ~self.campaigns
        return lasting != 0 and not self.turns_left() and state.al_qaeda_units() == 1

    def al_qaeda_worth(self) -> float:
        """The worth of killing an al Qaeda unit."""
        return SPARED if self.spares_al_qaeda() else self.weights.kill_al_qaeda

    def iran_threatens(self) -> bool:
        state = self.state
        return not (state.iran_allied or has(state.conquered, IRAN) or state.gulf_war_year)

    def uav_ready(self) -> bool:
        return self.state.ready() & self.state.rules.western.uav != 0

    def to_pacify(self) -> Countries:
        return unpacified(self.state) & ~self.state.abandoned

    def to_thin_out(self) -> Countries:
        """A Taliban killed in either of its lands leaves fewer to be dealt to both."""
        countries = self.to_pacify()
        return countries | TALIBAN_LANDS if countries & TALIBAN_LANDS else countries

    def ep_cost(self, price: i64 = 1) -> float:
        """What it costs to spend so many EP now."""
        state, weights = self.state, self.weights
        if not price:
            return 0.0
        left = state.ep - price
        for_coin = count(self.to_pacify() | self.campaigns & self.duties)
        if state.step < COUNTERINSURGENCY and not state.broken_force:
            left -= for_coin * state.rules.coin_ep
        cost = weights.ep_for_coin if left < 0 else 0.0
        if self.turns_left() and left + gross_income(state) <= state.rules.ep_cap:
            cost += weights.ep
        exposed = not (state.economy_sound or state.strategy == q.TOTAL_WAR)
        if exposed and left < state.rules.tables.economic_collapse.per:
            cost += weights.ep_for_safety + (weights.ep_in_crisis if state.crisis_pending else 0.0)
        return cost * real(price)

    def al_qaeda_share(self, country: Country) -> float:
        """The chance that a face-down insurgent there is al Qaeda's, by the order of the deal."""
        state = self.state
        hidden = state.face_down()
        here = count(state.local.within(country) & hidden)
        if not (here and has(TALIBAN_LANDS, country)):
            return 1.0
        among_taliban = hidden & state.local.within_any(TALIBAN_LANDS)
        unseen = state.al_qaeda_units() - count(state.face_up & state.rules.al_qaeda)
        unseen -= count(hidden & ~among_taliban)
        seen_in_pakistan = count(
            state.local.within(PAKISTAN) & state.face_up & state.rules.al_qaeda
        )
        in_pakistan = most(0, (unseen + 1 - seen_in_pakistan) // 2)
        in_pakistan = most(in_pakistan, unseen - count(state.local.within(AFGHANISTAN) & hidden))
        in_pakistan = least(in_pakistan, count(state.local.within(PAKISTAN) & hidden))
        return real(in_pakistan if country == PAKISTAN else unseen - in_pakistan) / real(here)

    def defence_of(self, place: Place) -> i64:
        """The enemy's strength in a place, with each face-down counter taken as a 1."""
        state, roster = self.state, self.state.rules.local
        enemies, hidden = state.enemies_at(place), state.face_down()
        return roster.total(roster.cf, enemies & ~hidden) + count(enemies & hidden)

    def assault_strength(self, country: Country) -> float:
        """The strength that it wants for taking all of the enemy's objectives there."""
        state, roster, weights = self.state, self.state.rules.local, self.weights
        held = objectives_of(country) & ~state.free_objectives(country)
        strength = 0.0
        while held:
            place = first(held)
            held &= held - 1
            defenders = count(state.enemies_at(place) & (roster.ground | roster.insurgents))
            strength += real(self.defence_of(place)) + weights.assault_margin
            strength += weights.assault_margin_each * real(most(0, defenders - 1))
        return strength

    def shortage(self, owed_only: bool) -> float:
        """How many more ground units its tasks call for than it has or has bought."""
        state, rules, roster = self.state, self.state.rules, self.state.rules.western
        garrison = real(rules.garrison)
        wanted = garrison * real(count(state.held()))
        air = real(state.strength(state.western.in_play & roster.air))
        campaigns = self.duties if owed_only else self.campaigns
        while campaigns:
            country = first(campaigns)
            campaigns &= campaigns - 1
            assault = real(count(state.free_objectives(country))) + self.assault_strength(country)
            wanted += max(garrison, assault - air)
        if not owed_only:
            wanted += 2.0 + (real(rules.tables.insurgency.per) if self.to_pacify() else 0.0)
        troops = (state.western.in_play | state.western.at(TRANSIT)) & roster.ground & ~rules.turks
        if not has(state.held() | self.campaigns, AFGHANISTAN):
            troops &= ~rules.afghan_allies
        heads = real(count(troops))
        posts = garrison * real(count(state.held() | self.duties))  # strength mans no more posts
        return max(wanted - (heads + real(state.strength(troops))) / 2.0, posts - heads)

"""Where the heuristic sends its units."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, count, each, first, has, most
from labsim.core.fast.pile import fill, zeros
from labsim.games.terror_war.players.heuristic.situation import Situation, real
from labsim.games.terror_war.rules.bases import flying, supplied
from labsim.games.terror_war.rules.board import (
    AFGHANISTAN,
    ARAB_ALLIES,
    ASIA_BOX,
    BOXES,
    COUNTRIES,
    EUROPE_BOX,
    INDIAN_OCEAN,
    IRAQ,
    MEDITERRANEAN,
    NOWHERE,
    PLACE_COUNT,
    SEAS,
    TEL_AVIV,
    Countries,
    Country,
    Place,
    Places,
    objectives_of,
    region_of,
)
from labsim.games.terror_war.rules.hostility import open_to_invasion
from labsim.games.terror_war.rules.movement import mobile_troops
from labsim.games.terror_war.rules.roster import NOBODY, Unit, Units
from labsim.games.terror_war.rules.state import State


def station_score(situation: Situation, unit: Unit, place: Place) -> float:
    """The score of a place for a fleet, an air unit, or any unit that arrives."""
    state, roster = situation.state, situation.state.rules.western
    if has(BOXES, place):
        return 1.0 if place == _box_to_guard(state) else 0.5
    if has(roster.fleets, unit):
        front = situation.campaigns & state.rules.adjacent[place] != 0
        if front and situation.weights.fleet_to_front > 0.0:
            return 4.0
        return 3.0 if place == MEDITERRANEAN else 2.0 if place == INDIAN_OCEAN else 0.0
    flies = has(roster.air & ~roster.bombers, unit) and situation.campaigns | state.held() != 0
    return (2.0 if has(SEAS, place) else 3.0) if flies else 0.0


def _box_to_guard(state: State) -> Place:
    guarded = count(state.western.at(ASIA_BOX)) > state.rules.tables.far_east.per
    return i64(EUROPE_BOX) if state.crisis_survived and guarded else i64(ASIA_BOX)


@final
class Deployment:
    """A place for each ground and SOF unit, by task: garrisons, fronts, deterrence, pacifying."""

    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.state = situation.state
        self.orders = zeros(situation.state.rules.western.size)
        self.free: Units = 0
        self.covered: Places = 0
        self.heads = zeros(PLACE_COUNT)
        """Ground units by region."""
        self.punch = zeros(PLACE_COUNT)
        """Their strength."""
        self.fronts: Countries = 0
        self.air = 0.0
        """The air strength that no front has claimed yet."""

    def plan(self, moved: Units, far_east_war_to_come: bool) -> None:
        state, roster = self.state, self.state.rules.western
        fill(self.heads, 0)
        fill(self.punch, 0)
        self.covered = 0
        self.fronts = 0
        self.free = mobile_troops(state) & ~moved
        self.air = real(state.strength(flying(state)))
        settled = state.ready() & roster.ground & moved
        while settled:
            self._send(first(settled), state.western.place_of(first(settled)))
            settled &= settled - 1

        self._post_afghan_allies(state.ready() & state.rules.afghan_allies & ~moved)
        self._man_garrisons()
        self._open_fronts()
        if not self.fronts & self.situation.duties and self.situation.weights.deter > 0.0:
            self._deter(far_east_war_to_come)
        self._reinforce_fronts()
        self._swarm()
        self._deter(far_east_war_to_come)
        haven = AFGHANISTAN if has(state.held(), AFGHANISTAN) else EUROPE_BOX
        while self.free:
            self._send(first(self.free), TEL_AVIV if state.syrian_war else self._camp(haven))
        self._post_sof(state.ready() & roster.sof & ~moved)

    def _send(self, unit: Unit, place: Place) -> None:
        self.orders[unit] = place
        self.free &= ~bit(unit)
        self.covered |= bit(place)
        self.heads[region_of(place)] += 1
        self.punch[region_of(place)] += self.state.strength(bit(unit))

    def _pick(self, strongest: bool) -> Unit:
        roster = self.state.rules.western
        best: Unit = NOBODY
        best_merit: i64 = 0
        free = self.free
        while free:
            unit = first(free)
            free &= free - 1
            strength = (
                roster.upgraded_cf[unit] if has(self.state.upgraded, unit) else roster.cf[unit]
            )
            merit = strength + roster.drm[unit] if strongest else -strength - roster.drm[unit]
            if best == NOBODY or merit > best_merit:
                best, best_merit = unit, merit
        return best

    def _camp(self, region: Place) -> Place:
        """Where troops stand in a region. In a civil war only the objectives have supply."""
        if has(self.state.civil_war, region) and self.state.free_objectives(region):
            return first(self.state.free_objectives(region))
        return region

    def _post_afghan_allies(self, allies: Units) -> None:
        state = self.state
        active = has(state.held() | self.situation.campaigns, AFGHANISTAN)
        active = active and (has(state.invaded, AFGHANISTAN) or supplied(state, AFGHANISTAN))
        while allies:
            ally = first(allies)
            allies &= allies - 1
            posts = state.free_objectives(AFGHANISTAN) & state.rules.western.range[ally]
            posts &= ~self.covered
            self._send(ally, first(posts) if posts and active else i64(AFGHANISTAN))

    def _cover(self, country: Country) -> None:
        bare = self.state.free_objectives(country) & ~self.covered
        while bare and self.free:
            self._send(self._pick(False), first(bare))
            bare &= bare - 1

    def _occupations(self) -> Countries:
        """The US's conquests, and those of Israel's that its troops have to pacify."""
        return self.state.held() | (self.situation.to_pacify() & ~ARAB_ALLIES)

    def _man_garrisons(self) -> None:
        held = self._occupations()
        while held:
            country = first(held)
            held &= held - 1
            self._cover(country)
            while self.free and self.heads[country] < self.state.rules.garrison:
                self._send(self._pick(False), self._camp(country))

    def _open_fronts(self) -> None:
        state, situation = self.state, self.situation
        held = self._occupations()
        while held:
            if state.free_objectives(first(held)) != objectives_of(first(held)):
                self._commit(first(held))
            held &= held - 1
        begun = situation.campaigns & state.invaded
        rest = begun | (situation.campaigns & open_to_invasion(state))
        while rest:
            country = situation.most_wanted(rest & begun or rest)
            rest &= ~bit(country)
            if has(begun, country) or self._ready_for(country):
                self._commit(country)

    def _ready_for(self, country: Country) -> bool:
        state, situation, weights = self.state, self.situation, self.situation.weights
        to_deadline = real(state.terms().deadline - state.year)
        if has(situation.duties, country) and to_deadline <= max(0.0, weights.haste):
            return self.free != 0
        if not supplied(state, country):
            return False
        heads = count(self.free) + self.heads[country]
        strength = real(state.strength(self.free) + self.punch[country]) + self.air
        wanted = situation.assault_strength(country) + real(count(state.free_objectives(country)))
        return heads >= count(objectives_of(country)) and strength >= weights.readiness * wanted

    def _commit(self, country: Country) -> None:
        """Send enough units to enter every objective and, with air support, to win the battles."""
        self.fronts |= bit(country)
        self._cover(country)
        posted = count(self.covered & objectives_of(country))
        wanted = self.situation.assault_strength(country) + real(posted)
        while self.free and (
            self.heads[country] < count(objectives_of(country))
            or real(self.punch[country]) + self.air < wanted
        ):
            self._send(self._pick(True), self._camp(country))
        self.air = max(0.0, min(self.air, real(self.punch[country]) + self.air - wanted))

    def _reinforce_fronts(self) -> None:
        """Send each spare unit where the odds are worst."""
        while self.free and self.fronts:
            worst: Country = NOWHERE
            worst_odds = 0.0
            fronts = self.fronts
            while fronts:
                country = first(fronts)
                fronts &= fronts - 1
                odds = real(self.punch[country]) / (1.0 + self.situation.assault_strength(country))
                if worst == NOWHERE or odds < worst_odds:
                    worst, worst_odds = country, odds
            if worst_odds > 2.0:
                return
            self._send(self._pick(True), self._camp(worst))

    def _deter(self, far_east_war_to_come: bool) -> None:
        state, rules = self.state, self.state.rules
        if far_east_war_to_come:
            steps = 1 - rules.tables.escalation_drm if state.korea_escalated else i64(1)
            self._fill_box(rules.far_east_box, steps * rules.tables.far_east.per)
        if state.crisis_survived:
            self._fill_box(rules.european_box, rules.tables.european_war.per)

    def _fill_box(self, box: Place, wanted: i64) -> None:
        roster = self.state.rules.western
        present = self.state.western.at(box) & (roster.air | roster.fleets | self.state.awaited)
        missing = wanted - count(present) - self.heads[box]
        if missing <= count(self.free):
            for _i in range(most(0, missing)):
                self._send(self._pick(False), box)

    def _swarm(self) -> None:
        """Raise the counterinsurgency modifier a step at a time, in one country after another."""
        state, table = self.state, self.state.rules.tables.insurgency
        countries = self._to_comb() & ~ARAB_ALLIES
        if state.al_qaeda_units() > 1 and self.situation.weights.swarm_iraq <= 0.0:
            countries &= ~bit(IRAQ)
        for _step in range(table.cap):
            rest = countries
            while rest:
                country = self._most_infested(rest)
                rest &= ~bit(country)
                missing = table.per - self.heads[country] % table.per
                if missing <= count(self.free) and self.heads[country] < table.per * table.cap:
                    for _i in range(missing):
                        self._send(self._pick(False), self._camp(country))

    def _most_infested(self, countries: Countries) -> Country:
        state, best = self.state, first(countries)
        while countries:
            if count(state.insurgents_in(first(countries))) > count(state.insurgents_in(best)):
                best = first(countries)
            countries &= countries - 1
        return best

    def _to_comb(self) -> Countries:
        """Where counterinsurgency is worth while."""
        state = self.state
        countries = self.situation.to_pacify()
        others = state.restive & ~state.abandoned & ~countries
        while others:
            country = first(others)
            others &= others - 1
            wanted = has(self.situation.to_thin_out(), country)
            if state.insurgents_in(country) and (
                wanted or self.situation.al_qaeda_share(country) > 0.0
            ):
                countries |= bit(country)
        return countries & ~state.civil_war

    def _post_sof(self, sof: Units) -> None:
        state = self.state
        tasks = self.fronts
        later = self._to_comb() | (state.restive & ~state.pacified & ARAB_ALLIES)
        if self.fronts:
            later = self.fronts
        if not state.ready() & state.rules.western.sof & state.rules.us:
            for unit in each(sof & state.rules.australian & ~state.visiting):
                self.orders[unit] = ASIA_BOX  # There it stays in play, to answer 11.23.
                sof &= ~bit(unit)
        while sof:
            if not tasks:
                tasks = later
            task = self.situation.most_wanted(tasks & COUNTRIES)
            self.orders[first(sof)] = i64(EUROPE_BOX) if task == NOWHERE else self._camp(task)
            tasks &= ~bit(most(0, task))
            sof &= sof - 1

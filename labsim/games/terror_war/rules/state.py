"""A position. Between two steps of a turn it is complete."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, count, first, has
from labsim.core.fast.pile import overwrite, zeros
from labsim.games.terror_war.rules.board import (
    COUNTRY_COUNT,
    GONE,
    ISRAEL,
    OBJECTIVES,
    POOL,
    Countries,
    Country,
    Place,
    Places,
    objectives_of,
)
from labsim.games.terror_war.rules.constants import NEW_YEAR
from labsim.games.terror_war.rules.forces import Forces
from labsim.games.terror_war.rules.parameters import Rules, Strategy
from labsim.games.terror_war.rules.questions import AXIS_OF_EVIL, DONE
from labsim.games.terror_war.rules.roster import Unit, Units


@final
class State:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.western = Forces(rules.western)
        self.local = Forces(rules.local)
        self.due = zeros(rules.western.size)
        """By unit: when an awaited one arrives, one on tour leaves, one in the pool is for sale."""
        self.base_lost = zeros(COUNTRY_COUNT)
        """By country: the year in which an event last closed its base."""
        self.oil_down = zeros(COUNTRY_COUNT)
        """By country: the incomes that its struck oil field has yet to miss."""

        # The calendar and the strategy (5.0)
        self.year: i64 = rules.first_year
        self.step: i64 = NEW_YEAR
        """The next step to be played."""
        self.strategy: i64 = AXIS_OF_EVIL
        self.strategies_used: i64 = 0
        self.declarations: i64 = 0
        """Since the strategy was adopted, as are `named` and `invasions`."""
        self.named: Countries = 0
        self.invasions: i64 = 0
        self.reserve_cap: i64 = 0
        self.must_change = False
        self.withdrawal_due: Countries = 0

        # Tracks (7.0, 9.0)
        self.ep: i64 = 0
        self.dos: i64 = 0
        self.extra_dos: i64 = 0
        """Each turn, from 14.4.1 and 11.25."""
        self.extra_ep: i64 = 0
        """Each turn, from a designer's events."""
        self.energy_payments: i64 = 0
        self.terror_loss: i64 = 0
        """EP to be lost after the next income."""
        self.street: i64 = 0
        self.al_qaeda_ep: i64 = 0

        # Countries
        self.hostile: Countries = 0
        self.hostile_by_event: Countries = 0
        self.invaded: Countries = 0
        self.conquered: Countries = 0
        """Ever, by the US."""
        self.garrisoned: Countries = 0
        """Those that need a garrison this turn."""
        self.abandoned: Countries = 0
        self.israeli_conquests: Countries = 0
        self.insurgency: Countries = 0
        """Those with the marker."""
        self.restive: Countries = 0
        """Those that ever had it."""
        self.pacified: Countries = 0
        self.friendly_insurgency: Countries = 0
        self.regime_change: Countries = 0
        """Those with the marker, which voids an event."""
        self.talks_last_turn: Countries = 0
        self.talks: Countries = 0
        """Where negotiations succeeded this turn."""
        self.bases: Countries = 0
        """Those that are open."""
        self.civil_war: Countries = 0
        self.new_civil_war: Countries = 0
        self.long_civil_war: Countries = 0
        """Those that have outlasted a roll to end them."""
        self.turkish_front: Countries = 0
        """What the Turks have joined the war against."""

        # Iran
        self.iran_allied = False
        self.iran_was_hostile = False
        self.facility = True
        """Whether the nuclear facility is intact."""
        self.bomb = False
        """Secret until `bomb_known`."""
        self.bomb_known = False
        self.bomb_barred = False

        # Al Qaeda
        self.bin_laden: Place = POOL
        """POOL in hiding, GONE when dead."""
        self.bin_laden_found = False
        """Whether his counter is face up."""
        self.decoy = False
        """Secret: whether his face-down counter is a blank (15.4)."""
        self.face_up: Units = 0
        """Of the insurgents."""
        self.offensive = False
        self.wmd = False
        self.wmd_check_due = False

        # What events and diplomacy have left behind
        self.occurred: i64 = 0
        """The events that have been played."""
        self.civil_wars: i64 = 0
        """How many there have been."""
        self.gulf_war_year: i64 = 0
        self.arab_israeli_war_year: i64 = 0
        self.corruption_until: i64 = 0
        self.syrian_war = False
        self.israel_occupied = False
        self.peace_accord = False
        self.egypt_defeated = False
        self.pakistan_collapsed = False
        self.korea_escalated = False
        self.broken_force = False
        self.crisis_pending = False
        self.crisis_survived = False
        """With no Boom since."""
        self.economy_sound = False
        """Whether a result of none has retired Economic Collapse."""
        self.regime_change_tried = False
        self.turks_withdrawn = False

        # Western units
        self.upgraded: Units = 0
        self.fielded: Units = 0
        """Those that have been bought or set up, and not demobilized since."""
        self.awaited: Units = 0
        """Those that arrive, or return from a loan, in their `due` year."""
        self.tied: Units = 0
        """Markers that may not move at the next stationing."""
        self.confined: Units = 0
        """Fleets kept in their box by Egypt's civil war."""
        self.visiting: Units = 0
        """Allied SOF that bombings brought (12.1). They leave when `due`, even from a box."""

        # This turn only
        self.talks_aided: Countries = 0
        self.coin_aided: Countries = 0
        self.bribed: Countries = 0
        """Towards regime change."""
        self.strike_leave: Countries = 0
        """Where negotiations have allowed one attack, by air or by the CIA (R28)."""
        self.struck: Units = 0
        """Those that have made their strike, and a UAV that has had its mission."""
        self.uav_support: i64 = DONE
        """SUPPORT_BATTLE or SUPPORT_COIN, until it is used."""
        self.pending: i64 = 0
        """Events whose operations are still to come."""
        self.event_ignored = False
        self.barred_words: i64 = 0
        self.barred_offers: i64 = 0
        """The answers that the scenario bars, and the questions to which it bars a yes."""

    def copy_from(self, other: State) -> None:
        self.western.copy_from(other.western)
        self.local.copy_from(other.local)
        overwrite(self.due, other.due)
        overwrite(self.base_lost, other.base_lost)
        overwrite(self.oil_down, other.oil_down)
        self.year = other.year
        self.step = other.step
        self.strategy = other.strategy
        self.strategies_used = other.strategies_used
        self.declarations = other.declarations
        self.named = other.named
        self.invasions = other.invasions
        self.reserve_cap = other.reserve_cap
        self.must_change = other.must_change
        self.withdrawal_due = other.withdrawal_due
        self.ep = other.ep
        self.dos = other.dos
        self.extra_dos = other.extra_dos
        self.extra_ep = other.extra_ep
        self.energy_payments = other.energy_payments
        self.terror_loss = other.terror_loss
        self.street = other.street
        self.al_qaeda_ep = other.al_qaeda_ep
        self.hostile = other.hostile
        self.hostile_by_event = other.hostile_by_event
        self.invaded = other.invaded
        self.conquered = other.conquered
        self.garrisoned = other.garrisoned
        self.abandoned = other.abandoned
        self.israeli_conquests = other.israeli_conquests
        self.insurgency = other.insurgency
        self.restive = other.restive
        self.pacified = other.pacified
        self.friendly_insurgency = other.friendly_insurgency
        self.regime_change = other.regime_change
        self.talks_last_turn = other.talks_last_turn
        self.talks = other.talks
        self.bases = other.bases
        self.civil_war = other.civil_war
        self.new_civil_war = other.new_civil_war
        self.long_civil_war = other.long_civil_war
        self.turkish_front = other.turkish_front
        self.iran_allied = other.iran_allied
        self.iran_was_hostile = other.iran_was_hostile
        self.facility = other.facility
        self.bomb = other.bomb
        self.bomb_known = other.bomb_known
        self.bomb_barred = other.bomb_barred
        self.bin_laden = other.bin_laden
        self.bin_laden_found = other.bin_laden_found
        self.decoy = other.decoy
        self.face_up = other.face_up
        self.offensive = other.offensive
        self.wmd = other.wmd
        self.wmd_check_due = other.wmd_check_due
        self.occurred = other.occurred
        self.civil_wars = other.civil_wars
        self.gulf_war_year = other.gulf_war_year
        self.arab_israeli_war_year = other.arab_israeli_war_year
        self.corruption_until = other.corruption_until
        self.syrian_war = other.syrian_war
        self.israel_occupied = other.israel_occupied
        self.peace_accord = other.peace_accord
        self.egypt_defeated = other.egypt_defeated
        self.pakistan_collapsed = other.pakistan_collapsed
        self.korea_escalated = other.korea_escalated
        self.broken_force = other.broken_force
        self.crisis_pending = other.crisis_pending
        self.crisis_survived = other.crisis_survived
        self.economy_sound = other.economy_sound
        self.regime_change_tried = other.regime_change_tried
        self.turks_withdrawn = other.turks_withdrawn
        self.upgraded = other.upgraded
        self.fielded = other.fielded
        self.awaited = other.awaited
        self.tied = other.tied
        self.confined = other.confined
        self.visiting = other.visiting
        self.talks_aided = other.talks_aided
        self.coin_aided = other.coin_aided
        self.bribed = other.bribed
        self.strike_leave = other.strike_leave
        self.struck = other.struck
        self.uav_support = other.uav_support
        self.pending = other.pending
        self.event_ignored = other.event_ignored
        self.barred_words = other.barred_words
        self.barred_offers = other.barred_offers

    def terms(self) -> Strategy:
        """The terms of the strategy in effect."""
        return self.rules.strategy(self.strategy)

    def held(self) -> Countries:
        """The conquests that the US has not withdrawn from."""
        return self.conquered & ~self.abandoned

    def theatres(self) -> Countries:
        """Where the US may fight without a new invasion (R35)."""
        return (self.invaded | self.israeli_conquests) & ~self.abandoned

    def energy_independent(self) -> bool:
        return self.energy_payments >= self.rules.energy_payments

    def bin_laden_dead(self) -> bool:
        return self.bin_laden == GONE

    def ready(self) -> Units:
        """The Western counters that are in play and not on loan."""
        return self.western.in_play & ~self.awaited

    def troops_at(self, place: Place) -> Units:
        """The Western ground units in a place."""
        return self.western.at(place) & self.rules.western.ground

    def troops_in(self, country: Country) -> Units:
        return self.western.within(country) & self.rules.western.ground

    def markers_in(self, region: Place) -> Units:
        return self.western.at(region) & self.rules.western.markers

    def strength(self, western: Units) -> i64:
        roster = self.rules.western
        upgraded = roster.total(roster.upgraded_cf, western & self.upgraded)
        return upgraded + roster.total(roster.cf, western & ~self.upgraded)

    def insurgents_in(self, country: Country) -> Units:
        return self.local.within(country) & self.rules.local.insurgents

    def face_down(self) -> Units:
        return self.local.in_play & self.rules.local.insurgents & ~self.face_up

    def al_qaeda_units(self) -> i64:
        """How many are on the map, which anyone can work out from recruits and losses."""
        return count(self.local.in_play & self.rules.al_qaeda)

    def forces_of(self, country: Country) -> Units:
        """A country's own counters that are in play."""
        return self.local.in_play & self.rules.armies[country]

    def army_of(self, country: Country) -> Units:
        """A country's own ground units that are in play."""
        return self.forces_of(country) & self.rules.local.ground

    def enemies_at(self, place: Place) -> Units:
        """The local counters, Israel's aside, that bar the way to a place."""
        return self.local.at(place) & ~self.rules.armies[ISRAEL]

    def holds_objective_alone(self, unit: Unit) -> bool:
        """Whether a unit is the only Western ground unit on an objective."""
        place = self.western.place_of(unit)
        return has(OBJECTIVES, place) and self.troops_at(place) == bit(unit)

    def free_objectives(self, country: Country) -> Places:
        """A country's objectives that have no enemy counter."""
        free = rest = objectives_of(country)
        while rest:
            if self.enemies_at(first(rest)):
                free &= ~bit(first(rest))
            rest &= rest - 1
        return free

    def occupied_objectives(self, country: Country, by: Units) -> Places:
        """A country's objectives on which one of these Western ground units stands."""
        return self.western.places_of(self.troops_in(country) & by) & objectives_of(country)

    def has_occurred(self, event: i64) -> bool:
        return has(self.occurred, event)

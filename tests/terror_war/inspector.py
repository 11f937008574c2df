"""What must be true of any position between two steps."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, count, each, has
from labsim.games.terror_war.rules import tallies as t
from labsim.games.terror_war.rules.board import (
    AFGHANISTAN,
    ARAB_ALLIES,
    BASES,
    BOXES,
    COUNTRIES,
    COUNTRY_COUNT,
    EGYPT,
    FIRED,
    GONE,
    HIDEOUTS,
    INDIAN_OCEAN,
    IRAN,
    IRAQ,
    ISRAEL,
    KUWAIT,
    LOST,
    OBJECTIVES,
    PLACE_COUNT,
    POOL,
    SEAS,
    STANS,
    SYRIA,
    TALIBAN_LANDS,
    TRANSIT,
    TURKEY,
    Places,
    region_of,
)
from labsim.games.terror_war.rules.constants import (
    ARRIVALS,
    DIPLOMATIC_OPERATIONS,
    MOVEMENT,
    NO_LIMIT,
    STEPS,
    STRATEGY_STEP,
)
from labsim.games.terror_war.rules.forces import Forces
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.movement import on_tour
from labsim.games.terror_war.rules.player import Watcher
from labsim.games.terror_war.rules.roster import Roster, Units
from labsim.games.terror_war.rules.state import State


def faults(state: State) -> list[str]:
    """The invariants that the position breaks."""
    checks = {
        **_tracks(state),
        **_countries(state),
        **_western(state),
        **_local(state),
        **_insurgents(state),
    }
    return [invariant for invariant, holds in checks.items() if not holds]


def _indexed(forces: Forces, roster: Roster) -> bool:
    """Whether each counter is in one place, and every index of `forces` says so."""
    by_place, by_region = [0] * PLACE_COUNT, [0] * PLACE_COUNT
    for unit in range(roster.size):
        by_place[forces.place_of(unit)] |= bit(unit)
        by_region[forces.region_of(unit)] |= bit(unit)
    return (
        by_place == list(forces.by_place)
        and by_region == list(forces.by_region)
        and forces.in_play == sum(by_place[:POOL])
    )


def _only_in(forces: Forces, units: Units, regions: Places) -> bool:
    return units & forces.in_play & ~forces.within_any(regions) == 0


def _tracks(state: State) -> dict[str, bool]:
    rules, terms = state.rules, state.terms()
    return {
        "the year on its track": rules.first_year <= state.year <= terms.last_year,
        "EP on its track": 0 <= state.ep <= rules.ep_cap,
        "no DO overdrawn": state.dos >= 0,
        "the Street on its track": rules.street_min <= state.street <= rules.street_max,
        "al Qaeda's EP on its track": 0 <= state.al_qaeda_ep <= rules.al_qaeda_ep_cap,
        "no payment after independence": 0 <= state.energy_payments <= rules.energy_payments,
        "terror's toll within its cap": 0 <= state.terror_loss <= rules.terror_loss_cap,
        "the strategy is among those used": has(state.strategies_used, state.strategy),
        "declarations within the cap": count(state.named)
        <= state.declarations
        <= terms.most_declared,
        "invasions within the cap": terms.invasion_cap == NO_LIMIT
        or state.invasions <= terms.invasion_cap,
    }


def _countries(state: State) -> dict[str, bool]:
    enemies = state.rules.declarable | bit(SYRIA)
    overrun = state.conquered | state.israeli_conquests
    unsettled = state.restive & ~state.insurgency & ~state.pacified & ~state.abandoned
    return {
        "only enemies are Hostile or invaded": not (state.hostile | state.invaded) & ~enemies,
        "Hostile by event is Hostile": not state.hostile_by_event & ~state.hostile,
        "an invaded country is Hostile until overrun": state.invaded & ~overrun
        == state.invaded & state.hostile
        and not overrun & state.hostile,
        "conquest follows invasion": not state.conquered & ~state.invaded,
        "garrisons in held conquests": not state.garrisoned & ~state.held(),
        "only conquests are left": not (state.abandoned | state.withdrawal_due) & ~state.conquered,
        "insurgency follows conquest, or an ally's unrest": not overrun & ~state.restive
        and not state.restive & ~(overrun | ARAB_ALLIES),
        "insurgency or Pacified, not both": not state.insurgency & state.pacified
        and not (state.insurgency | state.pacified) & ~state.restive,
        "a calm country is Pacified": all(
            state.insurgents_in(country) != 0 for country in each(unsettled)
        ),
        "one friendly insurgency, in an uninvaded Hostile": count(state.friendly_insurgency) <= 1
        and not state.friendly_insurgency & ~(state.hostile & ~state.invaded),
        "an allied Iran is at peace": not (
            state.iran_allied and has(state.hostile | state.invaded, IRAN)
        ),
        "Syria's war makes it Hostile": not state.syrian_war or has(state.hostile, SYRIA),
        "civil wars within their markers": count(state.civil_war)
        <= state.civil_wars
        <= state.rules.most_civil_wars
        and not (state.new_civil_war | state.long_civil_war) & ~state.civil_war,
        "open bases are bases at peace": not state.bases & ~(BASES & ~state.restive),
    }


def _western(state: State) -> dict[str, bool]:
    rules, roster, western = state.rules, state.rules.western, state.western
    leaving = state.abandoned if STRATEGY_STEP < state.step <= MOVEMENT else i64(0)
    camps = BOXES | SEAS | state.bases | bit(KUWAIT) | bit(ISRAEL) | leaving
    fronts = camps | (state.theatres() & ~ARAB_ALLIES)
    # SOF may be in a country as it makes peace, and leave with that turn's movement.
    making_peace = DIPLOMATIC_OPERATIONS < state.step <= MOVEMENT
    covert = rules.declarable | bit(SYRIA) if making_peace else state.hostile
    regulars = roster.ground & ~rules.afghan_allies & ~rules.turks
    afloat = western.within_any(SEAS)
    return {
        "every Western counter once": _indexed(western, roster),
        "Western counters within their range": all(
            has(roster.range[unit], western.place_of(unit)) for unit in each(western.in_play)
        ),
        "ground units where they may go": _only_in(western, regulars, fronts),
        "SOF where they may go": _only_in(
            western, roster.sof, fronts | covert | (state.restive & ARAB_ALLIES)
        ),
        "Turks at home unless at war": _only_in(
            western, rules.turks, bit(TURKEY) | (fronts if state.turkish_front else i64(0))
        ),
        "only Marines, fleets and air at sea": not afloat
        & ~(roster.marines | roster.fleets | roster.air),
        "fleets at sea or in a box": _only_in(western, roster.fleets, SEAS | BOXES),
        "no fleet past Egypt's civil war": not (
            has(state.civil_war, EGYPT) and western.at(INDIAN_OCEAN) & roster.fleets
        ),
        "air units have a base": _only_in(western, roster.air, SEAS | BOXES | state.bases),
        "markers in a country or a box": not western.places_of(western.in_play & roster.markers)
        & ~(COUNTRIES | BOXES),
        "bases within capacity": all(_base_holds(state, base) for base in each(state.bases)),
        "fleets within capacity": all(
            count(western.at(sea) & roster.air)
            <= roster.total(roster.air_capacity, western.at(sea))
            for sea in each(SEAS)
        ),
        "what is in transit is awaited": not western.at(TRANSIT) & ~state.awaited
        and not state.awaited & ~(western.at(TRANSIT) | western.within_any(BOXES)),
        "no Western counter lost or fired": not western.at(LOST) | western.at(FIRED),
        "upgrades on units in play": not state.upgraded & ~(western.in_play & roster.upgradable),
        "only markers are tied": not state.tied & ~(western.in_play & roster.markers),
        "only allied SOF in play are visiting": not state.visiting
        & ~(western.in_play & roster.touring),
        "no tour overstayed": all(state.due[unit] >= state.year for unit in each(on_tour(state))),
    }


def _base_holds(state: State, base: i64) -> bool:
    rules, roster = state.rules, state.rules.western
    here = state.western.at(base) & ~rules.turks
    air, land = count(here & roster.air), count(here & (roster.ground | roster.sof))
    shared = base == STANS and air > 0 and land > 0 and state.step != MOVEMENT
    return air <= rules.base_air[base] and land <= rules.base_ground[base] and not shared


def _local(state: State) -> dict[str, bool]:
    rules, local = state.rules, state.local
    ours = state.western.places_of(state.western.in_play) & OBJECTIVES
    return {
        "every local counter once": _indexed(local, rules.local),
        "no objective shared with an enemy": not any(
            state.enemies_at(place) != 0 for place in each(ours)
        ),
        "armies at home, or Iran's in Iraq": all(
            _only_in(local, rules.armies[c], bit(c) | (bit(IRAQ) if c == IRAN else i64(0)))
            for c in range(i64(COUNTRY_COUNT))
        ),
        "no army where overrun": not any(
            state.forces_of(c) != 0 for c in each(state.conquered | state.israeli_conquests)
        ),
        "only returning missiles are fired": not local.at(FIRED) & ~rules.local.returning,
    }


def _insurgents(state: State) -> dict[str, bool]:
    rules, local = state.rules, state.local
    havens = TALIBAN_LANDS | (state.invaded & bit(IRAQ)) | (state.restive & bit(EGYPT))
    havens |= state.restive & bit(SYRIA)
    if state.regime_change_tried:  # A new regime in Iraq leaves al Qaeda there until the deal.
        havens |= bit(IRAQ)
    surging = local.within(AFGHANISTAN) & rules.taliban  # 7.6.2 lets an offensive's units in
    on_map = state.bin_laden < POOL
    opening = state.year == rules.first_year and state.step <= ARRIVALS
    return {
        "al Qaeda in its havens": _only_in(local, rules.al_qaeda, havens),
        "the Taliban in their lands": _only_in(local, rules.taliban, TALIBAN_LANDS),
        "insurgents in play or in the pool": not rules.local.insurgents
        & ~(local.in_play | local.at(POOL)),
        "only insurgents in play are face up": not state.face_up
        & ~(local.in_play & rules.local.insurgents),
        "few insurgents where Pacified": all(
            count(state.insurgents_in(country) & ~surging) <= rules.insurgents_in_pacified
            for country in each(state.pacified)
        ),
        "an offensive has attackers": not (state.offensive and state.step == STRATEGY_STEP)
        or state.insurgents_in(AFGHANISTAN) != 0,
        "bin Laden in a hideout, in hiding or dead": has(HIDEOUTS, region_of(state.bin_laden))
        or state.bin_laden in (POOL, GONE),
        "bin Laden on the map only if found, or at first": state.bin_laden_found == on_map
        or (on_map and opening),
        "a decoy lies face down": not state.decoy or (on_map and not state.bin_laden_found),
    }


def _unexplained(game: Match) -> dict[str, int]:
    """What each track holds beyond the sum of its tallies."""
    state, tallies = game.state, list(game.tallies)
    ep_gone = sum(tallies[t.EP_WASTED : t.EP_ON_RECOVERY + 1])
    dos_gone = sum(tallies[t.DO_UNUSED : t.DO_ON_EVENTS + 1])
    return {
        "EP": state.ep - tallies[t.EP_EARNED] + ep_gone,
        "DO": state.dos - tallies[t.DO_RECEIVED] + dos_gone,
        "Street": state.street - sum(tallies[t.STREET_BY_INVASION : t.STREET_BY_EVENTS + 1]),
    }


@final
class Inspector(Watcher):
    """Checks the position at the start and after every step, and notes which events occur."""

    def __init__(self) -> None:
        self.steps = 0
        self.occurred: i64 = 0
        """The events that have been played in any game."""
        self.at_start: dict[str, int] = {}

    def begin_step(self, game: Match) -> None:
        if game.plays == 1:
            self.at_start = _unexplained(game)
            self._check(game)

    def end_step(self, game: Match) -> None:
        self.steps += 1
        self.occurred |= game.state.occurred
        self._check(game)

    def _check(self, game: Match) -> None:
        state, now = game.state, _unexplained(game)
        broken = faults(state)
        broken += [f"tallies add up to the {k}" for k in now if now[k] != self.at_start[k]]
        if broken:
            moment = f"{state.year}, before {STEPS[state.step]}"
            raise AssertionError(f"game {game.game_id}, {moment}: {'; '.join(broken)}")

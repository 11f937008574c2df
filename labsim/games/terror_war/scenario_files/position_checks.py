"""What cannot be so in a position."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import Final

from labsim.core.fast.bits import count, each, has
from labsim.core.game import Scenario
from labsim.games.terror_war.data import STRATEGIES
from labsim.games.terror_war.data.names import STRATEGY_NAMES
from labsim.games.terror_war.rules import board
from labsim.games.terror_war.rules.board import BASES, BOXES, COUNTRIES, IDS, NAMES, POOL, SEAS
from labsim.games.terror_war.rules.constants import REASONS, WINNERS
from labsim.games.terror_war.rules.roster import Roster
from labsim.games.terror_war.rules.state import State
from labsim.games.terror_war.scenario_files.position import INVADABLE
from labsim.input.problems import Problem

_LAND: Final = COUNTRIES | board.OBJECTIVES
_OUT: Final = 1 << POOL | 1 << board.GONE
_OPEN_TO_TROOPS: Final = BASES | 1 << board.KUWAIT | 1 << board.ISRAEL
RESTIVE: Final = INVADABLE | board.ARAB_ALLIES | 1 << board.LEBANON
_LOANS: Final = "is not a fleet or an air unit (11.5)"


def impossibilities(scenario: Scenario, state: State) -> Iterator[Problem]:
    for check in (_calendar, _tracks, _countries, _counters, _stacks):
        yield from check(scenario, state)


def _calendar(scenario: Scenario, state: State) -> Iterator[Problem]:
    name, rules = STRATEGY_NAMES[scenario["strategy"]], state.rules
    if not scenario["earlier_strategies"]:
        may_open = rules.values["strategies"][str(STRATEGIES.index(scenario["strategy"]) + 1)]
        if state.year == rules.first_year and not may_open["first"]:
            cure = "give a later year, or earlier_strategies"
            yield Problem("strategy", f"a game cannot open with {name} (5.3); {cure}")
        if state.year > state.terms().last_year:
            yield Problem("year", f"{name} ends with {state.terms().last_year} (5.3)")
    winner = WINNERS[REASONS.index(scenario["reason"])] if scenario["reason"] else None
    if scenario["winner"] != winner:
        yield Problem("winner", f"must be {winner or 'none'}, to agree with `reason`")


def _tracks(scenario: Scenario, state: State) -> Iterator[Problem]:
    rules = state.rules
    for key, low, high in (
        ("ep", 0, rules.ep_cap),
        ("street", rules.street_min, rules.street_max),
        ("al_qaeda_ep", 0, max(rules.al_qaeda_ep_cap, rules.values["setup"]["aq_ep"])),
    ):
        if not low <= (value := getattr(state, key)) <= high:
            yield Problem(key, f"must be from {low} to {high} under these rules, not {value}")
    if state.bin_laden < POOL and not has(board.HIDEOUTS, board.region_of(state.bin_laden)):
        yield Problem("setup.placements", "bin Laden must be in Afghanistan, Pakistan or Europe")
    if scenario["bin_laden_found"] and not state.bin_laden_found:
        yield Problem("bin_laden_found", "needs his place; give it as bin_laden")
    if state.decoy and (state.bin_laden_found or state.bin_laden >= POOL):
        yield Problem("decoy", "needs bin Laden's counter face down on the map (15.4)")
    if state.bomb_known and scenario["iran_bomb"] is None:
        yield Problem("iran_bomb_known", "needs iran_bomb, true or false")


def _countries(scenario: Scenario, state: State) -> Iterator[Problem]:
    allied = [id_ for id_, keys in scenario["countries"].items() if _is_allied(keys)]
    uninvaded = state.hostile & ~state.invaded
    for key, countries, possible, why in (
        ("status", board.places_named(allied), 1 << board.IRAN, "only Iran can ally (9.7)"),
        ("status", state.hostile | state.invaded, INVADABLE, "it cannot be Hostile (3.5)"),
        ("status", state.restive, RESTIVE, "it cannot have an insurgency (11.17, 12.10)"),
        ("conquered", state.conquered, state.invaded & state.restive, "its status is not so (3.6)"),
        ("israeli_conquest", state.israeli_conquests, state.restive, "needs an insurgency (12.10)"),
        ("declared", state.named, INVADABLE, "it cannot be declared Hostile (3.5.2)"),
        ("hostile_by_event", state.hostile_by_event, state.hostile, "it is not Hostile"),
        ("abandoned", state.abandoned, state.conquered, "the US has not conquered it (5.3.4)"),
        ("garrisoned", state.garrisoned, state.held(), "the US does not hold it (3.5.4)"),
        ("base", state.bases, BASES, "it has no airbase (10.6)"),
        ("turkish_front", state.turkish_front, state.invaded, "the US has not invaded it (9.9)"),
        ("friendly_insurgency", state.friendly_insurgency, uninvaded, "needs it Hostile (8.8)"),
    ):
        for country in each(countries & ~possible):
            yield Problem(f"countries.{IDS[country]}.{key}", why)
    if count(state.friendly_insurgency) > 1:
        yield Problem("countries", "there is only one friendly insurgency at a time (8.8)")


def _is_allied(keys: dict[str, object]) -> bool:
    return bool(keys.get("allied") or keys.get("status") == "allied")


def _western_places(roster: Roster, unit: int) -> int:
    places = BOXES & roster.range[unit] | _OUT
    for kind, allowed in (
        (roster.ground | roster.sof, _LAND),
        (roster.marines | roster.fleets, SEAS),
        (roster.air, BASES | SEAS),
        (roster.markers, COUNTRIES),
    ):
        places |= allowed & roster.range[unit] if has(kind, unit) else 0
    return places | 1 << board.TRANSIT if has(roster.for_sale | roster.callable, unit) else places


def _local_places(state: State, unit: int) -> int:
    rules = state.rules
    if has(rules.local.insurgents, unit):
        lands = board.TALIBAN_LANDS if has(rules.taliban, unit) else RESTIVE & ~(1 << board.IRAN)
        return _within(lands) & _LAND | _OUT
    home = next(country for country in each(COUNTRIES) if has(rules.armies[country], unit))
    abroad = 1 << board.IRAQ if home == board.IRAN else 0  # 11.11
    spent = 1 << board.FIRED if has(rules.local.missiles, unit) else 0
    return _within(1 << home | abroad) | _OUT | 1 << board.LOST | spent


@cache
def _within(countries: int) -> int:
    return sum(1 << place for place in range(POOL) if has(countries, board.region_of(place)))


def _misplaced(scenario: Scenario, id_: str, message: str) -> Problem:
    if id_ in scenario["counters"]:
        return Problem(f"counters.{id_}", message)
    return Problem("setup.placements", f"{id_} {message}")


def _counters(scenario: Scenario, state: State) -> Iterator[Problem]:
    western, local = state.rules.western, state.rules.local
    for forces, roster in ((state.western, western), (state.local, local)):
        for unit, id_ in enumerate(roster.ids):
            places = (
                _local_places(state, unit) if roster is local else _western_places(roster, unit)
            )
            if not has(places, place := forces.place_of(unit)):
                yield _misplaced(scenario, id_, f"cannot be at {IDS[place]}")
    for key, units, kind, what in (
        ("upgraded", state.upgraded, western.upgradable, "has no upgrade (7.3.2)"),
        ("tied", state.tied, western.markers, "is not a marker"),
        ("confined", state.confined, western.fleets, "is not a fleet"),
        ("visiting", state.visiting, western.touring, "is not an allied SOF unit (12.1)"),
        ("on_loan", state.awaited & state.western.in_play, western.fleets | western.air, _LOANS),
    ):
        yield from (Problem(key, f"{western.ids[unit]} {what}") for unit in each(units & ~kind))


def _stacks(scenario: Scenario, state: State) -> Iterator[Problem]:
    rules = state.rules
    barred = COUNTRIES & ~(state.invaded | state.israeli_conquests | _OPEN_TO_TROOPS)
    troops = state.western.in_play & rules.western.ground
    for unit in each(troops):
        id_, place = rules.western.ids[unit], state.western.place_of(unit)
        region = board.region_of(place)
        if has(barred, region) and not (has(rules.afghan_allies, unit) and place == region):
            message = f"cannot be in {NAMES[region]}, which the US has not invaded (3.5.4)"
            yield _misplaced(scenario, id_, message)
        elif has(board.OBJECTIVES, place) and (enemies := state.enemies_at(place)):
            others = ", ".join(rules.local.ids[enemy] for enemy in each(enemies))
            yield _misplaced(scenario, id_, f"cannot share {NAMES[place]} with {others}")
    for country in each(state.conquered | state.israeli_conquests):
        for unit in each(state.forces_of(country)):
            message = f"must be gone, since {NAMES[country]} is conquered (3.6)"
            yield _misplaced(scenario, rules.local.ids[unit], message)

"""Which US operations to try."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import bit, clamp, first, has, least, most, prefer
from labsim.games.labyrinth.players.expert.operations import Operations
from labsim.games.labyrinth.rules.board import NOWHERE, SCHENGEN, TRACK, Board, Countries, Country
from labsim.games.labyrinth.rules.constants import (
    ALERT,
    DEPLOY,
    DISRUPT,
    HARD,
    MAX_VALUE,
    REASSESS,
    REGIME_CHANGE,
    UNMARKED,
    WAR_OF_IDEAS,
    WITHDRAW,
)
from labsim.games.labyrinth.rules.deployment import (
    able_to_send,
    destinations,
    free_cubes,
    regime_change_targets,
    withdraw_origins,
)
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.rules.us_operations import disrupt_targets, war_of_ideas_targets


def try_us_operations(found: Operations, uses: i64, value: i64) -> None:
    """Try the operations among `uses` that this value allows."""
    state = found.trials.root
    if has(uses, WAR_OF_IDEAS):
        _try_each(
            found, WAR_OF_IDEAS, _worth_persuading(state, war_of_ideas_targets(state, value)), value
        )
    if has(uses, DISRUPT):
        targets = disrupt_targets(state, value)
        targets = prefer(targets, state.with_cells | state.with_troops | state.board.muslim)
        _try_each(found, DISRUPT, targets, value)
    if has(uses, DEPLOY):
        _try_deployments(found, value)
    if value < MAX_VALUE:
        return
    if has(uses, ALERT):
        _try_each(found, ALERT, state.with_plots, value)
    if has(uses, REGIME_CHANGE):
        _try_invasions(found)
    if has(uses, WITHDRAW):
        origins = withdraw_origins(state)
        while origins:
            found.add(WITHDRAW, MAX_VALUE, TRACK, first(origins), state.cubes[first(origins)])
            origins &= origins - 1
    if has(uses, REASSESS):
        found.add(REASSESS, MAX_VALUE, NOWHERE, NOWHERE, 0)


def _worth_persuading(state: State, targets: Countries) -> Countries:
    """Every Ally or aided country, and of the others the most promising of each kind."""
    found = (
        targets
        & state.board.muslim
        & (state.ally | state.with_aid | state.with_troops | state.good)
    )
    plain = targets & state.board.muslim & ~found
    beside_good = state.neighbours(state.good & state.ally)
    found |= _largest(state.board, plain & state.fair, beside_good)
    found |= _largest(state.board, plain & state.poor, beside_good)
    found |= _largest(state.board, plain & ~state.neutral, beside_good)
    abroad = targets & state.board.non_muslim
    agreeing = state.hard if state.us_posture() == HARD else state.soft
    untested = abroad & ~state.hard & ~state.soft
    found |= _safest(state, untested) | _safest(state, abroad & ~untested & ~agreeing)
    return found if untested & state.good else found | _safest(state, abroad & agreeing)


def _largest(board: Board, countries: Countries, beside_good: Countries) -> Countries:
    """The one with most resources, and also the best one beside a Good Ally."""
    largest = board.richest(countries)
    helped = board.richest(countries & beside_good)
    largest = prefer(largest, beside_good)
    return (largest & -largest) | (helped & -helped)


def _safest(state: State, countries: Countries) -> Countries:
    """One that a low card reaches, and whose posture no plot is likely to roll again."""
    countries = prefer(prefer(prefer(countries, state.good), ~state.with_cells), ~SCHENGEN)
    return countries & -countries


def _try_each(found: Operations, use: i64, countries: Countries, value: i64) -> None:
    state = found.trials.root
    while countries:
        country = first(countries)
        countries &= countries - 1
        needed = state.governance(country)
        found.add(use, value if needed == UNMARKED or use == ALERT else needed, country, NOWHERE, 0)


def _enough_troops(state: State, country: Country) -> i64:
    """The troops that allow War of Ideas under Regime Change, or else Disrupt at its best."""
    if has(state.regime_change, country):
        return state.cells(country) + state.rules.regime_change_margin
    return most(
        state.rules.disrupt_troops, state.cells(country) + 2 - state.rules.major_jihad_margin
    )


def _try_deployments(found: Operations, value: i64) -> None:
    """Find who can best spare troops, then who best takes them, then how many should go."""
    state = found.trials.root
    begun = found.size
    origins = able_to_send(state, 1) & ~bit(TRACK)
    while origins and has(state.open_countries(), TRACK):
        origin = first(origins)
        origins &= origins - 1
        found.add(DEPLOY, 1, TRACK, origin, free_cubes(state, origin))
    readiest = found.best(begun, bit(DEPLOY), value)
    donor = found.plans[readiest].origin(0) if readiest >= 0 else i64(TRACK)

    hosts = destinations(state, value) & ~bit(TRACK)
    at_risk = state.with_cells | state.cadre
    if not state.bound:
        hosts &= at_risk | state.neighbours(at_risk) | state.regime_change
    while hosts:
        host = first(hosts)
        hosts &= hosts - 1
        needed = most(1, state.governance(host))
        troops = _enough_troops(state, host) - state.troops(host)
        if troops <= 0 and not has(state.with_cells, host):
            continue
        troops = most(troops, 1)
        if state.troops_on_track:
            found.add(DEPLOY, needed, host, TRACK, least(troops, state.troops_on_track))
        if donor != TRACK and donor != host:
            found.add(DEPLOY, needed, host, donor, least(troops, free_cubes(state, donor)))
    best = found.best(begun, bit(DEPLOY), value)
    if best >= 0 and _near_the_best(found, found.plans[best].chance):
        _try_other_numbers(found, best, 1)


def _near_the_best(found: Operations, chance: i64) -> bool:
    """Whether this gains at least a third as much as the best operation so far."""
    base = found.trials.network.base_chance
    best = found.plans[found.best(0, -1, MAX_VALUE)].chance
    return chance == best or 3 * (chance - base) > best - base


def _try_invasions(found: Operations) -> None:
    state = found.trials.root
    fewest = state.rules.regime_change_troops
    targets = regime_change_targets(state)
    while targets:
        target = first(targets)
        targets &= targets - 1
        origins = able_to_send(state, fewest) & ~bit(target)
        enough = state.cells(target) + state.rules.regime_change_margin - state.troops(target)
        while origins:
            origin = first(origins)
            origins &= origins - 1
            troops = clamp(enough, fewest, free_cubes(state, origin))
            chance = found.add(REGIME_CHANGE, MAX_VALUE, target, origin, troops)
            if _near_the_best(found, chance):
                _try_other_numbers(found, found.size - 1, fewest)


def _try_other_numbers(found: Operations, index: i64, fewest: i64) -> None:
    """Send more troops, or else fewer, for as long as that gains."""
    plan = found.plans[index]
    free = free_cubes(found.trials.root, plan.origin(0))
    best = plan.chance
    for step in range(i64(1), i64(-2), -2):
        troops = plan.troops + step
        while fewest <= troops <= free:
            chance = found.add(plan.use, plan.value, plan.target(0), plan.origin(0), troops)
            if chance <= best:
                break
            best = chance
            troops += step
        if best > plan.chance:
            return

"""Reading the inputs of the whole position: victory, opinion, forces and the phase."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import bit, count, first, least, most
from labsim.games.labyrinth.players.expert import features as f
from labsim.games.labyrinth.players.expert.country_inputs import known_of
from labsim.games.labyrinth.players.expert.event_notes import UNSEEN, support
from labsim.games.labyrinth.players.expert.inputs import (
    FORCE_SLOTS,
    OPINION_SLOTS,
    VICTORY_SLOTS,
    Inputs,
)
from labsim.games.labyrinth.rules.board import PAKISTAN, UNITED_STATES
from labsim.games.labyrinth.rules.constants import (
    FAIR,
    HARD,
    MAX_VALUE,
    MAX_WORLD_POSTURE,
    US,
    WMD,
    opponent,
)
from labsim.games.labyrinth.rules.deployment import regime_change_targets
from labsim.games.labyrinth.rules.jihad import (
    cells_short,
    major_jihad_targets,
    successes_for_revolution,
)
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.plot_markers import country_of
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.rules.us_operations import local_modifier


def read_victory(inputs: Inputs, game: Match, rest: i64, dealt: i64) -> None:
    state = game.state
    rules = state.rules
    slot: i64 = VICTORY_SLOTS
    row = f.RULES.five(
        rules.plots_per_success - 1,
        rules.cells_per_recruit - 1,
        6 - rules.major_jihad_margin,
        i64(rules.us_plays_every_card),
        i64(rules.jihad_loses_cells),
    )
    inputs.put(slot, row)
    inputs.put(slot + 1, f.RULES_OF_HANDS.two(rules.hand_war - 6, rules.hand_moderate - 6))

    later_passes = rules.decks - state.deck_pass
    cards = state.deck.size + later_passes * most(0, len(game.events) - state.removed.size - 9)
    deals = cards // dealt
    inputs.put(slot + 2, f.CLOCK.two(least(deals, 4 + deals // 2), rest))
    spare = (cards - deals * dealt) * 9 // dealt
    inputs.put(slot + 3, f.LAST_DEALS.two(deals, spare) * i64(deals < 3))

    good = state.total_resources(state.good)
    islamist = state.total_resources(state.islamist)
    against = islamist if deals else state.total_resources(state.islamist | state.green)
    needed = rules.final_resource_ratio * against + 1
    if rules.solitaire:
        needed = most(needed, rules.solitaire_good_resources)
    stage = least(deals, 2) + i64(deals > 3) + i64(deals > 6)
    inputs.put(slot + 4, f.FINAL_COUNT.three(good - needed + 8, stage, rest))
    us_gap = rules.good_resources_to_win - good - 1
    gap = rules.islamist_resources_to_win - islamist - 1
    inputs.put(slot + 5, f.GOOD_RESOURCES.two(us_gap, (deals + 1) // 2))
    joined = state.islamist != 0 and (
        rules.solitaire or state.neighbours(state.islamist) & state.islamist != 0
    )
    inputs.put(slot + 6, f.RESOURCE_RACE.three(us_gap // 2, gap, i64(islamist > 0) + i64(joined)))
    near = state.total_resources(state.fair & state.ally)
    inputs.put(slot + 7, f.NEAR_GOOD.two(near, us_gap // 2))
    fair = count(state.board.muslim & (state.good | state.fair))
    inputs.put(slot + 8, f.FAIR_COUNTRIES.one(rules.fair_good_countries_to_win - fair - 1))


def read_opinion(inputs: Inputs, state: State, rest: i64) -> None:
    rules = state.rules
    slot: i64 = OPINION_SLOTS
    hard = state.us_posture() == HARD
    backing = support(state)
    inputs.put(slot, f.PRESTIGE.two(state.prestige - 1, -backing))
    modifier = state.prestige_modifier() - state.gwot_penalty() + 5 - rules.war_of_ideas_roll
    scope = state.total_resources(state.ally & ~state.good)
    inputs.put(slot + 1, f.WAR_OF_IDEAS.two(modifier + 4, (scope + 1) // 3))
    inputs.put(slot + 2, f.WORLD.two(backing + 6, i64(hard)))
    untested = count(state.board.posture_boxes & ~state.hard & ~state.soft)
    opposed = count(state.board.posture_boxes & (state.soft if hard else state.hard))
    inputs.put(slot + 3, f.UNTESTED.two(untested // 3, opposed // 2))
    backed = i64(backing >= MAX_WORLD_POSTURE)
    row = f.TURN_END.four((state.prestige - 1) % 3, i64(state.islamist != 0), backed, rest)
    inputs.put(slot + 4, row)
    poor = rules.poor_islamist_countries_to_win - count(state.poor | state.islamist)
    inputs.put(slot + 5, f.ISOLATION.two(poor, state.prestige // 2))

    faces: i64 = 0
    gap = rules.good_resources_to_win - state.total_resources(state.good)
    countries = state.fair & state.ally if gap <= 4 else i64(0)
    while countries:
        country = first(countries)
        countries &= countries - 1
        if state.resources(country) >= gap:
            faces = most(faces, 2 + modifier + local_modifier(state, country))
    coming = inputs.again + i64(state.us_hand.size > 0)
    inputs.put(slot + 6, f.WINNING_ROLL.two(faces, coming) * i64(faces > 0))


def read_forces(inputs: Inputs, state: State, rest: i64, wmd: i64) -> None:
    rules = state.rules
    slot: i64 = FORCE_SLOTS
    inputs.put(slot, f.FUNDING.two(state.funding - 1, rest))
    sites = state.with_cells | state.cadre
    sure = sites & (state.islamist | state.regime_change) != 0
    roll = i64(2) if sure else i64(sites & state.poor != 0)
    cards = (state.jihadist_hand.size + 2) // 3
    inputs.put(slot + 1, f.RECRUITS.three(state.available_cells(), roll, cards))
    cells = rules.cells - state.cells_on_track
    inputs.put(slot + 2, f.CELLS_ON_MAP.two(cells, count(state.with_cells) // 3))
    troops = state.troops_on_track * 5 // rules.troops_per_box
    inputs.put(slot + 3, f.TROOPS_ON_TRACK.two(troops, rest))
    prize = state.total_resources(state.islamist)
    possible = i64(regime_change_targets(state) != 0)
    inputs.put(slot + 4, f.INVASION.three(prize, possible, count(state.regime_change)))

    good = state.good & state.board.muslim
    beside = good & state.neighbours(state.with_cells) if good else i64(0)
    within = state.total_resources(good & state.with_cells)
    row = f.EXPOSURE.two((state.total_resources(beside) + 1) // 2, (within + 1) // 2)
    inputs.put(slot + 5, row)
    near = i64(state.adjacent(UNITED_STATES) & state.with_cells != 0)
    row = f.WMD_THREAT.four(wmd, state.cells(UNITED_STATES), state.actives[UNITED_STATES], near)
    inputs.put(slot + 6, row)
    short = cells_short(state, PAKISTAN) if state.arsenal else i64(6)
    inputs.put(slot + 7, f.ARSENAL.two(short, state.wmd_in_box))
    inputs.put(slot + 8, _revolution(inputs, state))


def phase_row(inputs: Inputs, state: State) -> i64:
    reserves = state.reserves[opponent(inputs.side)]
    disrupted = i64(state.disrupted != 0)
    return f.PHASE.four(i64(state.first_plot), reserves, disrupted, i64(state.improved != 0))


def alerts_row(inputs: Inputs, game: Match) -> i64:
    state = game.state
    deadly: i64 = 0
    for i in range(state.plots.size):
        plot = state.plots.at(i)
        if country_of(plot) == UNITED_STATES:
            known = known_of(inputs, state, plot)
            deadly += i64(known == WMD or known == 6)
    hand = state.us_hand
    alerts = least(hand.size, MAX_VALUE)
    if inputs.side == US:
        alerts = inputs.again
        for i in range(hand.size * inputs.again):
            seen = inputs.notes[hand.at(i)] != UNSEEN
            if seen and game.events[hand.at(i)].ops + state.reserves[US] >= MAX_VALUE:
                alerts = 2
    return f.ALERTS.four(deadly, state.plots.size - deadly, alerts, inputs.again)


def _revolution(inputs: Inputs, state: State) -> i64:
    """The row for the most dangerous Major Jihad, if one is possible."""
    targets = major_jihad_targets(state)
    gap = state.rules.islamist_resources_to_win
    gap -= state.total_resources(state.islamist) if targets else i64(0)
    worst: i64 = -1
    while targets:
        country = first(targets)
        targets &= targets - 1
        wins = state.resources(country) >= gap and (
            state.rules.solitaire
            or state.neighbours(state.islamist | bit(country)) & state.islamist != 0
        )
        ease = most(0, 4 - successes_for_revolution(state, country))
        worst = most(worst, least(ease, 3) + 4 * i64(wins and state.governance(country) >= FAIR))
    if worst < 0:
        return 0
    return f.REVOLUTION.four(worst & 3, worst >> 2, state.jihadist_hand.size, inputs.again)

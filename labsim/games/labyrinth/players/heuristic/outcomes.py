"""What each thing that can happen to a country is expected to be worth to the US."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from labsim.core.fast.bits import clamp, first, has, least, most, prefer
from labsim.games.labyrinth.players.heuristic.appraisal import (
    NEVER,
    Appraisal,
    chance_at_least,
    chance_of,
    real,
)
from labsim.games.labyrinth.players.heuristic.appraisal_cache import (
    CELLS_ARRIVING,
    CELLS_LEAVING,
    INVADED,
    INVADED_IN_FORCE,
    SHIFTED,
    TROOPS_MOVED,
    WAR_OF_IDEAS_ROLLED,
)
from labsim.games.labyrinth.players.heuristic.endings import (
    PRESSING,
    URGENT,
    ending_by_governance,
    may_be_fatal,
)
from labsim.games.labyrinth.rules.board import SCHENGEN, TRACK, UNITED_STATES, Country
from labsim.games.labyrinth.rules.constants import (
    ADVERSARY,
    ALLY,
    FAIR,
    GOOD,
    ISLAMIST,
    MAX_PRESTIGE,
    MAX_VALUE,
    NEUTRAL,
    POOR,
    UNMARKED,
    WMD,
)
from labsim.games.labyrinth.rules.jihad import successes_for_revolution
from labsim.games.labyrinth.rules.plot_markers import (
    BACKLASH,
    Plot,
    country_of,
    face_up,
    marker_of,
    under_nest,
)
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.rules.unblocked_plots import funding_from
from labsim.games.labyrinth.rules.us_operations import cells_disrupted, garrisoned

TYPICAL_PLOT: Final = 2
CHANCE_OF_FAIR: Final = 1.0 / 3.0


def _tested_change(a: Appraisal) -> float:
    """The sketch's worth once an unmarked country has been tested."""
    if a.governance != UNMARKED:
        change = a.change()
        untested = has(a.board.posture_boxes, a.country) and a.agreement(a.country) == 0
        return change + a.posture_roll(a.country) if untested else change
    if a.alignment == UNMARKED:
        a.alignment = NEUTRAL
    a.governance = FAIR
    fair = a.change()
    a.governance = POOR
    return CHANCE_OF_FAIR * fair + (1.0 - CHANCE_OF_FAIR) * a.change()


def cells_arriving(a: Appraisal, country: Country, cells: i64) -> float:
    """The worth of cells arriving in a country, apart from the change in the map's total."""
    if cells <= 0:
        return 0.0
    slot = CELLS_ARRIVING + least(cells, 8)
    if a.cache.holds(country, slot):
        return a.cache.recall(country, slot)
    a.look(country)
    a.cells += least(cells, 8)
    if has(a.board.posture_boxes, country) and a.agreement(country) == 0:
        return _tested_change(a)  # It depends on World Posture, which the cache ignores.
    return a.cache.keep(country, slot, _tested_change(a))


def cells_leaving(a: Appraisal, country: Country, cells: i64, leaves_cadre: bool) -> float:
    """The worth of cells leaving a country, apart from the change in the map's total."""
    cells = least(cells, 5)
    slot = CELLS_LEAVING + 2 * cells + i64(leaves_cadre)
    if a.cache.holds(country, slot):
        return a.cache.recall(country, slot)
    a.look(country)
    a.cells = most(0, a.cells - cells)
    a.actives = most(0, a.actives - cells)
    a.cadre = a.cadre or leaves_cadre
    return a.cache.keep(country, slot, a.change())


def cells_placed(a: Appraisal, country: Country, cells: i64) -> float:
    cells = least(cells, a.state.cells_on_track)
    return cells_arriving(a, country, cells) + a.scarcity(cells)


def cells_removed(a: Appraisal, country: Country, cells: i64) -> float:
    cells = least(cells, a.state.cells(country))
    return cells_leaving(a, country, cells, True) + a.scarcity(-cells) if cells else 0.0


def troops_moved(a: Appraisal, country: Country, troops: i64) -> float:
    if country == TRACK:
        return a.troops_on_track(troops)
    slot = TROOPS_MOVED + troops
    usual = -8 <= troops <= 8 and has(a.board.muslim, country)
    if usual and a.cache.holds(country, slot):
        return a.cache.recall(country, slot)
    a.look(country)
    a.troops += troops
    return a.cache.keep(country, slot, a.change()) if usual else a.change()


def aid_added(a: Appraisal, country: Country, markers: i64) -> float:
    a.look(country)
    a.aid = most(0, a.aid + markers)
    return a.change()


def besieged(a: Appraisal, country: Country, marker: bool) -> float:
    a.look(country)
    a.besieged = marker
    return a.change()


def becoming(a: Appraisal, country: Country, governance: i64, alignment: i64) -> float:
    """The worth of a new governance and alignment. UNMARKED leaves that part as it is."""
    a.look(country)
    if governance != UNMARKED:
        a.governance = governance
    if alignment != UNMARKED:
        a.alignment = alignment
    return _tested_change(a) + ending_by_governance(a.state, country, governance)


def improved(a: Appraisal, country: Country) -> float:
    a.look(country)
    if a.governance == UNMARKED:
        return becoming(a, country, FAIR, NEUTRAL)
    a.governance = most(GOOD, a.governance - 1)
    return a.change() + ending_by_governance(a.state, country, a.governance)


def worsened(a: Appraisal, country: Country, levels: i64, aid_lost: i64) -> float:
    a.look(country)
    if a.governance == UNMARKED:
        return becoming(a, country, POOR, NEUTRAL)
    if a.governance != ISLAMIST:
        a.governance = least(POOR, a.governance + levels)
    a.aid = most(0, a.aid - aid_lost)
    if a.state.prestige == 1 and a.governance == POOR:
        return a.change() + ending_by_governance(a.state, country, POOR)
    return a.change()


def shifted(a: Appraisal, country: Country, boxes: i64) -> float:
    """The worth of a shift by one box toward Adversary, or with -1 toward Ally."""
    if a.cache.holds(country, SHIFTED + boxes):
        return a.cache.recall(country, SHIFTED + boxes)
    now = a.state.alignment(country)
    then = clamp((i64(NEUTRAL) if now == UNMARKED else now) + boxes, ALLY, ADVERSARY)
    change = becoming(a, country, UNMARKED, then)
    return (
        a.cache.keep(country, SHIFTED + boxes, change) if has(a.board.muslim, country) else change
    )


def jihadist_chance(state: State, country: Country) -> float:
    """The chance that one Jihadist die succeeds in a country."""
    governance = state.governance(country)
    if governance == UNMARKED:
        return 4.0 / 9.0
    return 1.0 if governance == ISLAMIST else real(governance) / 6.0


def undermined(a: Appraisal, country: Country, dice: i64) -> float:
    state = a.state
    if not has(state.good | state.fair | state.with_aid, country):
        return 0.0
    chance = jihadist_chance(state, country)
    expected = 0.0
    for hits in range(i64(1), dice + 1):
        expected += chance_of(hits, dice, chance) * worsened(a, country, hits, hits)
    return expected


def plot_going_off(a: Appraisal, country: Country, marker: i64) -> float:
    state = a.state
    if marker == WMD and country == UNITED_STATES:
        return -2.0 * a.w.defeat
    damage = a.funding(funding_from(state, country, marker, False))
    if has(state.with_troops, country):
        damage += a.prestige(-MAX_PRESTIGE if marker == WMD else -1)
    if has(state.board.muslim, country):
        damage += undermined(a, country, least(marker, MAX_VALUE))
    elif country == UNITED_STATES:
        damage += a.posture_roll(country) + a.prestige_roll()
    elif has(state.board.posture_boxes, country):
        damage += a.posture_roll(country)
        if has(SCHENGEN, country):
            damage += 2.0 * a.posture_roll(first(prefer(SCHENGEN, ~state.hard & ~state.soft)))
            damage -= a.w.plot_in_schengen * a.future
    return a.w.plot_danger * damage


def hidden_plot_going_off(a: Appraisal, country: Country) -> float:
    """The expected worth of a plot going off, if the US has not seen its marker."""
    damage = plot_going_off(a, country, TYPICAL_PLOT)
    if not a.wmd:
        return damage
    chance = real(a.wmd) / 6.0
    if country == UNITED_STATES and not a.state.rules.solitaire:
        chance = a.w.wmd_suspicion
    return damage + chance * (plot_going_off(a, country, WMD) - damage)


def plot_as_seen(a: Appraisal, plot: Plot) -> float:
    """What the US expects of a plot on the map."""
    state = a.state
    country = country_of(plot)
    if a.wmd and may_be_fatal(state, plot):
        return -URGENT
    if face_up(state, plot):
        damage = plot_going_off(a, country, marker_of(plot))
    elif under_nest(state, plot):
        damage = plot_going_off(a, country, TYPICAL_PLOT)
    else:
        damage = hidden_plot_going_off(a, country)
    return damage + backlashed(a, country) if plot & BACKLASH else damage


def backlashed(a: Appraisal, country: Country) -> float:
    gain: i64 = 2 if has(a.state.good, country) else 1
    return a.funding(-gain) - a.funding(gain)


def plot_blocked(a: Appraisal, country: Country) -> float:
    """The worth of blocking the worst of a country's plots."""
    best = NEVER
    for i in range(a.state.plots.size):
        if country_of(a.state.plots.at(i)) == country:
            best = higher(best, -plot_as_seen(a, a.state.plots.at(i)))
    return best


def disrupted(a: Appraisal, country: Country) -> float:
    state = a.state
    gain = a.prestige(state.rules.disrupt_prestige) if garrisoned(state, country) else 0.0
    affected = least(state.mobile_cells(country), cells_disrupted(state, country))
    if not affected:
        a.look(country)
        a.cadre = False
        return gain + a.change()
    removed = least(affected, state.actives[country])
    now = cells_removed(a, country, removed)
    if removed == affected:
        return gain + now
    woken = a.w.active_cell * real(affected - removed)
    later = cells_removed(a, country, affected) - now
    return gain + now + woken + a.w.exposure * (later if later < PRESSING else PRESSING)


def war_of_ideas_rolled(a: Appraisal, country: Country, value: i64, modifier: i64) -> float:
    """The expected worth of War of Ideas in a Muslim country, with a further modifier."""
    modifier = clamp(modifier, -4, 4)
    slot = WAR_OF_IDEAS_ROLLED + 2 * (modifier + 4) + i64(value >= POOR)
    if a.cache.holds(country, slot):
        return a.cache.recall(country, slot)
    return a.cache.keep(country, slot, _war_of_ideas(a, country, value, modifier))


def _war_of_ideas(a: Appraisal, country: Country, value: i64, modifier: i64) -> float:
    rules = a.state.rules
    a.look(country)
    modifier += rules.aid_modifier * a.aid
    if has(a.beside_good, country):
        modifier += rules.adjacent_good_ally_modifier
    if a.governance != UNMARKED:
        return _roll_on_sketch(a, modifier, 0.0)
    a.alignment = NEUTRAL
    a.governance = FAIR
    fair = a.change()
    if value >= FAIR:
        fair = _roll_on_sketch(a, modifier, fair)
    a.alignment = NEUTRAL
    a.governance = POOR
    poor = a.change()
    if value >= POOR:
        poor = _roll_on_sketch(a, modifier, poor)
    return CHANCE_OF_FAIR * fair + (1.0 - CHANCE_OF_FAIR) * poor


def _roll_on_sketch(a: Appraisal, modifier: i64, failure: float) -> float:
    rules = a.state.rules
    if a.governance == FAIR and a.alignment == ALLY:
        modifier += rules.shift_to_good_modifier
    needed = rules.war_of_ideas_roll - modifier
    expected = failure
    if not a.aid and 2 <= needed <= 7:
        expected += a.first_aid() / 6.0
    if needed <= 6:
        if a.alignment == ALLY:
            a.governance -= 1
        else:
            a.alignment = ALLY
        expected += chance_at_least(needed) * (a.change() - failure)
    return expected


def aid_from_a_bid(a: Appraisal, country: Country) -> float:
    """With a free choice of country, Aid is worth what it adds to a War of Ideas roll there."""
    state = a.state
    if has(state.adversary, country):
        return 0.0
    modifier = state.prestige_modifier() - state.gwot_penalty()
    aided = war_of_ideas_rolled(a, country, MAX_VALUE, modifier + state.rules.aid_modifier)
    return aided - war_of_ideas_rolled(a, country, MAX_VALUE, modifier)


def courted(a: Appraisal, country: Country) -> float:
    return a.posture_roll(country) + a.chance_of_agreeing(country) * a.prestige(1)


def invaded(a: Appraisal, country: Country, origin: Country, troops: i64) -> float:
    gain = troops_moved(a, origin, -troops) + a.prestige_roll()
    usual = troops == a.state.rules.regime_change_troops
    slot = i64(INVADED) if usual else i64(INVADED_IN_FORCE)
    if a.cache.holds(country, slot) and (usual or a.cache.force[country] == troops):
        return gain + a.cache.recall(country, slot)
    a.look(country)
    a.troops += troops
    a.actives = a.cells
    a.occupied = True
    a.alignment = ALLY
    a.governance = UNMARKED
    if a.last_turn:  # 2.3: a green marker counts as Islamist Rule
        return gain - (0.0 if has(a.state.islamist, country) else a.if_islamist)
    if not usual:
        a.cache.force[country] = troops
    return gain + a.cache.keep(country, slot, _tested_change(a))


def withdrawn(a: Appraisal, country: Country, troops: i64) -> float:
    a.look(country)
    a.troops -= troops
    a.aid = 0
    a.besieged = True
    return a.change() + a.troops_on_track(troops) + a.prestige_roll()


def jihad_rolled(a: Appraisal, country: Country, dice: i64, major: bool) -> float:
    state = a.state
    if not dice:
        return 0.0
    chance = jihadist_chance(state, country)
    expected = 0.0
    for hits in range(dice + 1):
        a.look(country)
        if a.governance == UNMARKED:
            a.governance = POOR
        lost: i64 = dice - hits if state.rules.jihad_loses_cells else i64(0)
        a.actives = (a.cells if major else most(a.actives, dice)) - lost
        a.cells -= lost
        outcome = a.scarcity(-lost)
        if major and hits >= successes_for_revolution(state, country):
            outcome += a.funding(state.board.resources[country]) - a.w.initiative * a.if_islamist
            outcome += a.prestige(-MAX_PRESTIGE) if a.troops else 0.0
            outcome += ending_by_governance(state, country, ISLAMIST)
            a.governance = ISLAMIST
        else:
            if major and dice >= MAX_VALUE and a.governance == POOR:
                a.besieged = True
                a.alignment = most(ALLY, a.alignment - 1)
            a.governance = least(POOR, a.governance + hits)
            a.aid = most(0, a.aid - hits)
        expected += chance_of(hits, dice, chance) * (outcome + a.change())
    return expected


def higher(one: float, other: float) -> float:
    return one if one > other else other

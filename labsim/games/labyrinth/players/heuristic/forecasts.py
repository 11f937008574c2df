"""The kinds of thing that events do, each able to say what it is worth to the US right now."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, clamp, first, has, least, most, prefer
from labsim.games.labyrinth.events.steps import insurgencies
from labsim.games.labyrinth.events.two_sided import hizballah_range
from labsim.games.labyrinth.players.heuristic.appraisal import NEVER, Appraisal, real
from labsim.games.labyrinth.players.heuristic.endings import DECISIVE, down_to_one_cell
from labsim.games.labyrinth.players.heuristic.outcomes import (
    aid_added,
    backlashed,
    becoming,
    besieged,
    cells_placed,
    cells_removed,
    courted,
    disrupted,
    hidden_plot_going_off,
    higher,
    improved,
    jihadist_chance,
    plot_blocked,
    shifted,
    undermined,
    war_of_ideas_rolled,
    worsened,
)
from labsim.games.labyrinth.rules.board import SAUDI_ARABIA, Countries, Country
from labsim.games.labyrinth.rules.constants import MAX_VALUE, US, Side
from labsim.games.labyrinth.rules.event import Event
from labsim.games.labyrinth.rules.jihadist_operations import plot_targets
from labsim.games.labyrinth.rules.plot_priorities import first_step, step_countries
from labsim.games.labyrinth.rules.us_operations import disrupt_targets

# What a country effect does
PLACING: Final = 0
REMOVING: Final = 1
CLEARING: Final = 2
AIDING: Final = 3
BESIEGING: Final = 4
RELIEVING: Final = 5
IMPROVING: Final = 6
WORSENING: Final = 7
UNDERMINING: Final = 8
BEFRIENDING: Final = 9
ESTRANGING: Final = 10
PLOTTING: Final = 11
BLOCKING: Final = 12
BACKLASHING: Final = 13
DISRUPTING: Final = 14
PERSUADING: Final = 15
COURTING: Final = 16
AGREEING: Final = 17
OPPOSING: Final = 18
REROLLING: Final = 19
ARMING: Final = 20

# Sets of countries that depend on the map. They lie above the countries, and may be joined to them.
EVERYWHERE: Final = 1 << 50
MUSLIM: Final = 1 << 51
SHIA_MIX: Final = 1 << 52
POSTURE_BOXES: Final = 1 << 53
HIZBALLAH_RANGE: Final = 1 << 54
BESIDE_SAUDI_ARABIA: Final = 1 << 55

# Which of its countries it may pick
ANY: Final = 0
WITH_CELLS: Final = 1
WITH_TROOPS: Final = 2
WITH_BOTH: Final = 3
NEAR_TROOPS: Final = 4
OCCUPIED: Final = 5
INSURGENT: Final = 6
ALLIED: Final = 7
HOSTILE: Final = 8
FALLEN: Final = 9
UNDER_SIEGE: Final = 10
WITH_PLOTS: Final = 11
WITH_FRIENDLY_PLOTS: Final = 12
PLOT_SITES: Final = 13
DISRUPTABLE: Final = 14
JUST_DISRUPTED: Final = 15
JUST_IMPROVED: Final = 16
NOT_YET_POOR: Final = 17
DISAGREEING: Final = 18


def worth_in(a: Appraisal, action: i64, country: Country, event: Event) -> float:
    """The worth of one action in one country, at the strength that the event gives it."""
    if action == PLACING:
        return cells_placed(a, country, most(1, event.cells))
    if action == REMOVING:
        return cells_removed(a, country, most(1, event.cells))
    if action == CLEARING:
        return cells_removed(a, country, a.state.cells(country))
    if action == AIDING:
        return aid_added(a, country, most(1, event.aid))
    if action in (BESIEGING, RELIEVING):
        return besieged(a, country, action == BESIEGING)
    if action == IMPROVING:
        return improved(a, country)
    if action == WORSENING:
        return worsened(a, country, 1, 0)
    if action == UNDERMINING:
        return undermined(a, country, event.dice)
    if action in (BEFRIENDING, ESTRANGING):
        return shifted(a, country, 1 if action == ESTRANGING else -1)
    if action == PLOTTING:
        return hidden_plot_going_off(a, country) * real(most(1, event.plots))
    if action == BLOCKING:
        return plot_blocked(a, country)
    if action == BACKLASHING:
        return backlashed(a, country)
    if action == DISRUPTING:
        return disrupted(a, country)
    if action == PERSUADING:
        if has(a.state.adversary, country):
            return aid_added(a, country, event.aid)
        modifier = a.state.prestige_modifier() + event.aid
        return aid_added(a, country, event.aid) + war_of_ideas_rolled(a, country, 3, modifier)
    if action == COURTING:
        return courted(a, country)
    if action == REROLLING:
        return a.posture_roll(country)
    if action == ARMING:
        chance = jihadist_chance(a.state, country)
        failure = DECISIVE if down_to_one_cell(a.state) else 0.0
        return (1.0 - chance) * failure - chance * a.future * a.w.arsenal / 2.0
    return a.world((1 if action == AGREEING else -1) - a.agreement(country))


def _on_the_map(a: Appraisal, regions: i64, among: Countries) -> Countries:
    """Those of some countries that lie in these regions."""
    board = a.board
    if not among or regions & EVERYWHERE:
        return among
    if regions & MUSLIM:
        regions |= board.muslim
    if regions & SHIA_MIX:
        regions |= board.shia_mix
    if regions & POSTURE_BOXES:
        regions |= board.posture_boxes
    if regions & HIZBALLAH_RANGE and among & board.shia_mix:
        regions |= hizballah_range(a.state)
    if regions & BESIDE_SAUDI_ARABIA:
        regions |= board.links[SAUDI_ARABIA]
    return regions & among


def _among(a: Appraisal, which: i64) -> Countries:
    state = a.state
    if which == ANY:
        return state.board.everywhere
    if which == WITH_CELLS:
        return state.with_cells
    if which == WITH_TROOPS:
        return state.with_troops
    if which == WITH_BOTH:
        return state.with_troops & state.with_cells
    if which == NEAR_TROOPS:
        return state.with_cells & (state.with_troops | state.neighbours(state.with_troops))
    if which == OCCUPIED:
        return state.regime_change
    if which == INSURGENT:
        return insurgencies(state)
    if which == ALLIED:
        return state.ally
    if which == HOSTILE:
        return state.adversary
    if which == FALLEN:
        return state.islamist
    if which == UNDER_SIEGE:
        return state.besieged
    if which == WITH_PLOTS:
        return state.with_plots
    if which == WITH_FRIENDLY_PLOTS:
        return state.with_plots & (state.ally | state.good)
    if which == PLOT_SITES:
        sites = plot_targets(state)
        return (
            sites & step_countries(state, first_step(state, sites))
            if state.rules.solitaire
            else sites
        )
    if which == DISRUPTABLE:
        return disrupt_targets(state, MAX_VALUE)
    if which == JUST_DISRUPTED:
        return state.disrupted | state.disrupted_before
    if which == JUST_IMPROVED:
        return (state.improved | state.improved_before) & (state.good | state.fair)
    if which == NOT_YET_POOR:
        return state.good | state.fair
    return bit(first(least_agreeing(a, state.board.posture_boxes)))


def least_agreeing(a: Appraisal, countries: Countries) -> Countries:
    state = a.state
    countries = prefer(countries, state.soft if a.hard else state.hard)
    return prefer(countries, ~(state.hard if a.hard else state.soft))


class Effect:
    """One thing that an event does, as the heuristic estimates it."""

    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        raise NotImplementedError


class InCountries(Effect):
    """An action in those of `countries` that are also `among` a kind, weighted by `times`."""

    def __init__(self, action: i64, countries: Countries, among: i64 = ANY, times: float = 1.0):
        self.action = action
        self.countries = countries
        self.among = among
        self.times = times


@final
class InOne(InCountries):
    """An action in whichever of some countries suits the event's side best."""

    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        sign = 1.0 if side == US else -1.0
        countries = _on_the_map(a, self.countries, _among(a, self.among))
        best = NEVER if countries else 0.0
        while countries:
            best = higher(best, sign * worth_in(a, self.action, first(countries), event))
            countries &= countries - 1
        return sign * best * self.times


@final
class InEach(InCountries):
    """An action in each of some countries."""

    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        total = 0.0
        countries = _on_the_map(a, self.countries, _among(a, self.among))
        while countries:
            total += worth_in(a, self.action, first(countries), event)
            countries &= countries - 1
        return total * self.times


@final
class Becomes(Effect):
    def __init__(self, country: Country, governance: i64, alignment: i64) -> None:
        self.country = country
        self.governance = governance
        self.alignment = alignment

    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        return becoming(a, self.country, self.governance, self.alignment)


@final
class Tracks(Effect):
    """The event's own changes of Prestige and Funding, and its draws and discards."""

    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        state = a.state
        prestige = event.prestige
        funding = event.funding
        if state.islamist:
            prestige = event.prestige_if_islamist if event.prestige_if_islamist else prestige
            funding = event.funding_if_islamist if event.funding_if_islamist else funding
        total = a.prestige(prestige) if prestige else 0.0
        if funding:
            total += a.funding(funding)
        if event.draws:
            total += real(event.draws) * (a.w.us_card if side == US else -a.w.jihadist_card)
        if event.discards and event.side == US:
            total += real(least(event.discards, state.jihadist_hand.size)) * a.w.jihadist_card
        elif event.discards:
            total -= real(clamp(state.us_hand.size - 1, 0, event.discards)) * a.w.us_card
        return total


@final
class Only(Effect):
    """An effect that applies only when one side plays the card."""

    def __init__(self, side: Side, effect: Effect) -> None:
        self.side = side
        self.effect = effect

    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        return self.effect.worth(a, event, side) if side == self.side else 0.0

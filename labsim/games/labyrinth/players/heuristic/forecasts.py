"""The kinds of thing that coded events do, and what each is worth to the US right now."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from labsim.core.fast.bits import clamp, first, has, least, most, prefer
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
    jihadist_chance,
    plot_blocked,
    shifted,
    undermined,
    war_of_ideas_rolled,
    worsened,
)
from labsim.games.labyrinth.rules.board import Countries, Country
from labsim.games.labyrinth.rules.constants import MAX_VALUE, US, Side
from labsim.games.labyrinth.rules.event import Event
from labsim.games.labyrinth.rules.us_operations import disrupt_targets

# What a country effect does
PLACING: Final = 0
REMOVING: Final = 1
AIDING: Final = 2
BESIEGING: Final = 3
WORSENING: Final = 4
UNDERMINING: Final = 5
BEFRIENDING: Final = 6
ESTRANGING: Final = 7
PLOTTING: Final = 8
BLOCKING: Final = 9
BACKLASHING: Final = 10
DISRUPTING: Final = 11
PERSUADING: Final = 12
COURTING: Final = 13
AGREEING: Final = 14
OPPOSING: Final = 15
REROLLING: Final = 16
ARMING: Final = 17

# Sets of countries that depend on the map. They lie above the countries, and may be joined to them.
EVERYWHERE: Final = 1 << 50
MUSLIM: Final = 1 << 51
SHIA_MIX: Final = 1 << 52

# Which of its countries it may pick
ANY: Final = 0
WITH_CELLS: Final = 1
WITH_TROOPS: Final = 2
WITH_BOTH: Final = 3
OCCUPIED: Final = 4
ALLIED: Final = 5
HOSTILE: Final = 6
WITH_PLOTS: Final = 7
DISRUPTABLE: Final = 8
NOT_YET_POOR: Final = 9


def worth_in(a: Appraisal, action: i64, country: Country, event: Event) -> float:
    """The worth of one action in one country, at the strength that the event gives it."""
    if action == PLACING:
        return cells_placed(a, country, most(1, event.cells))
    if action == REMOVING:
        return cells_removed(a, country, most(1, event.cells))
    if action == AIDING:
        return aid_added(a, country, most(1, event.aid))
    if action == BESIEGING:
        return besieged(a, country, True)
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
    if which == OCCUPIED:
        return state.regime_change
    if which == ALLIED:
        return state.ally
    if which == HOSTILE:
        return state.adversary
    if which == WITH_PLOTS:
        return state.with_plots
    if which == DISRUPTABLE:
        return disrupt_targets(state, MAX_VALUE)
    return state.good | state.fair


def least_agreeing(a: Appraisal, countries: Countries) -> Countries:
    state = a.state
    countries = prefer(countries, state.soft if a.hard else state.hard)
    return prefer(countries, ~(state.hard if a.hard else state.soft))


class Estimate:
    """One thing that an event does, as the heuristic estimates it."""

    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        raise NotImplementedError


class InCountries(Estimate):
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
class Becomes(Estimate):
    def __init__(self, country: Country, governance: i64, alignment: i64) -> None:
        self.country = country
        self.governance = governance
        self.alignment = alignment

    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        return becoming(a, self.country, self.governance, self.alignment)


@final
class Tracks(Estimate):
    """The event's own changes of Prestige and Funding, and its discards."""

    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        state = a.state
        total = a.prestige(event.prestige) if event.prestige else 0.0
        if event.funding:
            total += a.funding(event.funding)
        if event.discards and event.side == US:
            total += real(least(event.discards, state.jihadist_hand.size)) * a.w.jihadist_card
        elif event.discards:
            total -= real(clamp(state.us_hand.size - 1, 0, event.discards)) * a.w.us_card
        return total


@final
class Only(Estimate):
    """An estimate that applies only when one side plays the card."""

    def __init__(self, side: Side, estimate: Estimate) -> None:
        self.side = side
        self.estimate = estimate

    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        return self.estimate.worth(a, event, side) if side == self.side else 0.0

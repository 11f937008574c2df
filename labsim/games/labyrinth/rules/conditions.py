"""An event's conditions (6.2.6), made from its data: sets of countries, and tests of a position."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import bit, clamp, first, indicator, least
from labsim.games.labyrinth.rules.board import Countries, Country
from labsim.games.labyrinth.rules.constants import (
    ADVERSARY,
    ALLY,
    FAIR,
    GOOD,
    HARD,
    ISLAMIST,
    JIHADIST,
    NEUTRAL,
    POOR,
    SOFT,
    UNMARKED,
    US,
    Side,
)
from labsim.games.labyrinth.rules.markers import (
    ENHANCED_MEASURES,
    OIL_PRICE_SPIKE,
    RENDITIONS,
    WIRETAPPING,
)
from labsim.games.labyrinth.rules.plot_markers import country_of, wmd_in_play
from labsim.games.labyrinth.rules.state import State

# What can be asked of a country. The answers that are allowed form a bit set, by their numbers.
GOVERNANCE: Final = 0
ALIGNMENT: Final = 1
POSTURE: Final = 2
REGIME_CHANGE: Final = 3
WITH_ANY: Final = 4
WITHOUT_ANY: Final = 5
"""For these two the bit set is of SIGNS."""
BESIDE: Final = 6
NOT_BESIDE: Final = 7
"""For these two it is of countries."""
CELLS: Final = 8
TROOPS: Final = 9
SLEEPERS: Final = 10
ACTIVES: Final = 11
AID: Final = 12
PLOTS: Final = 13
RESOURCES: Final = 14

SIGNS: Final = ("cadre", "besieged", "nato", "sadr", "ctr", "disrupted", "improved")
HIGHEST_COUNT: Final = 61
"""It stands for any higher one too."""
ONE_OR_MORE: Final = (1 << (HIGHEST_COUNT + 1)) - 2

# What can be asked of the position, each named after its word
US_POSTURE: Final = 0
PRESTIGE: Final = 1
FUNDING: Final = 2
TROOP_COMMITMENT: Final = 3
GWOT_PENALTY: Final = 4
FLIPPED: Final = 5
WORLD_POSTURE: Final = 6
GOOD_RESOURCES: Final = 7
ISLAMIST_RESOURCES: Final = 8
TROOPS_ON_TRACK: Final = 9
CELLS_AVAILABLE: Final = 10
TURN: Final = 11
DECK: Final = 12
TO_MOVE: Final = 13
CARDS_PLAYED: Final = 14
OPPONENT_HAND_SIZE: Final = 15
DECK_SIZE: Final = 16
FIRST_PLOT: Final = 17
ARSENAL: Final = 18
WMD_IN_BOX: Final = 19
WMD_IN_PLAY: Final = 20
US_RESERVES: Final = 21
JIHADIST_RESERVES: Final = 22
LOWEST_FACT: Final = -3
FACT_VALUES: Final = 256


@final
class Filter:
    """Conditions on a country."""

    def __init__(
        self,
        fixed: Countries,
        traits: list[tuple[int, int]],
        near: list[Filter],
        any_of: list[Filter],
    ) -> None:
        """`fixed` fit in all that never changes. Each trait comes with the answers allowed."""
        self.fixed: Final = fixed

        # The usual traits are masks of all countries or none, so that they need no branch.
        rest = list(traits)
        self.lacking_cells: Final = _mask_unless(rest, CELLS, ONE_OR_MORE)
        self.lacking_troops: Final = _mask_unless(rest, TROOPS, ONE_OR_MORE)
        self.lacking_plots: Final = _mask_unless(rest, PLOTS, ONE_OR_MORE)
        self.unoccupied: Final = _mask_unless(rest, REGIME_CHANGE, 0b110)
        self.levels: Final = _answers(rest, GOVERNANCE)
        self.boxes: Final = _answers(rest, ALIGNMENT)
        self.simple: Final = not (rest or near or any_of)
        self.traits: Final = vec[i64]([trait for trait, _ in rest])
        self.allowed: Final = vec[i64]([allowed for _, allowed in rest])
        self.near: Final = vec[Filter](near)
        self.any_of: Final = vec[Filter](any_of)
        self.constant: Final = not (traits or near or any_of)

    def select(self, state: State, among: Countries) -> Countries:
        found = self.fixed & among & (state.with_cells | self.lacking_cells)
        found &= (state.with_troops | self.lacking_troops) & (state.with_plots | self.lacking_plots)
        found &= state.regime_change | self.unoccupied
        if self.levels & self.boxes != -1:
            found &= _standing(state, self.levels, self.boxes)
        return found if self.simple or not found else self._narrow(state, found)

    def _narrow(self, state: State, found: Countries) -> Countries:
        for i in range(i64(len(self.traits))):
            found = _having(state, self.traits[i], self.allowed[i], found)
            if not found:
                return 0
        if len(self.any_of):
            fitting: i64 = 0
            for i in range(i64(len(self.any_of))):
                fitting |= self.any_of[i].select(state, found)
            found = fitting
        if found and len(self.near):
            centres = self.near[0].select(state, -1)
            found &= centres | state.neighbours(centres)
        return found


def _mask_unless(traits: list[tuple[int, int]], trait: int, allowed: int) -> Countries:
    """No country if this is among the traits, which it then leaves; or else every one."""
    if (trait, allowed) not in traits:
        return -1
    traits.remove((trait, allowed))
    return 0


def _answers(traits: list[tuple[int, int]], wanted: int) -> i64:
    """The answers allowed to a trait, which leaves the list; or all, if it is not there."""
    for i in range(len(traits)):
        if traits[i][0] == wanted:
            return traits.pop(i)[1]
    return -1


def _standing(state: State, levels: i64, boxes: i64) -> Countries:
    """The countries with one of these governances and one of these alignments."""
    governed = state.good | state.fair | state.poor | state.islamist
    found = _if(levels, GOOD, state.good) | _if(levels, FAIR, state.fair)
    found |= _if(levels, POOR, state.poor) | _if(levels, ISLAMIST, state.islamist)
    found |= _if(levels, UNMARKED, ~governed)
    aligned = _if(boxes, ALLY, state.ally) | _if(boxes, NEUTRAL, state.neutral)
    aligned |= _if(boxes, ADVERSARY, state.adversary)
    return found & (aligned | _if(boxes, UNMARKED, ~(state.ally | state.neutral | state.adversary)))


def _if(allowed: i64, answer: i64, countries: Countries) -> Countries:
    return countries & -indicator(allowed, answer)


def _having(state: State, trait: i64, allowed: i64, among: Countries) -> Countries:
    if trait >= CELLS:
        return _counting(state, trait, allowed, among)
    if trait == REGIME_CHANGE:
        found = _if(allowed, 0, ~state.regime_change) | _if(allowed, 1, state.green)
        found |= _if(allowed, 2, state.regime_change & ~state.green)
    elif trait == POSTURE:
        found = _if(allowed, HARD, state.hard) | _if(allowed, SOFT, state.soft)
        found |= _if(allowed, UNMARKED, ~(state.hard | state.soft))
    elif trait >= BESIDE:
        found = state.neighbours(allowed)
    else:
        found = _if(allowed, 0, state.cadre) | _if(allowed, 1, state.besieged)
        found |= _if(allowed, 2, state.nato) | _if(allowed, 3, state.sadr)
        found |= _if(allowed, 4, state.ctr)
        found |= _if(allowed, 5, state.disrupted | state.disrupted_before)
        found |= _if(allowed, 6, state.improved | state.improved_before)
    return among & ~found if trait in (WITHOUT_ANY, NOT_BESIDE) else among & found


def _counting(state: State, trait: i64, allowed: i64, among: Countries) -> Countries:
    if trait == CELLS:
        some = state.with_cells
    elif trait == TROOPS:
        some = state.with_troops
    elif trait == AID:
        some = state.with_aid
    elif trait == PLOTS:
        some = state.with_plots
    else:
        return _counted(state, trait, allowed, among)
    if allowed == ONE_OR_MORE:
        return among & some
    return _if(allowed, 0, among & ~some) | _counted(state, trait, allowed, among & some)


def _counted(state: State, trait: i64, allowed: i64, countries: Countries) -> Countries:
    found: i64 = 0
    while countries:
        country = first(countries)
        countries &= countries - 1
        found |= _if(allowed, least(_count(state, trait, country), HIGHEST_COUNT), bit(country))
    return found


def _count(state: State, trait: i64, country: Country) -> i64:
    if trait == CELLS:
        return state.cells(country)
    if trait == TROOPS:
        return state.troops(country)
    if trait == SLEEPERS:
        return state.sleepers[country]
    if trait == ACTIVES:
        return state.actives[country]
    if trait == AID:
        return state.aid[country]
    return plots_at(state, country) if trait == PLOTS else state.resources(country)


def plots_at(state: State, country: Country) -> i64:
    plots: i64 = 0
    for i in range(state.plots.size * indicator(state.with_plots, country)):
        plots += i64(country_of(state.plots.at(i)) == country)
    return plots


EVERY_COUNTRY: Final = Filter(-1, [], [], [])


@final
class Condition:
    """Conditions on the position, for one side's play of an event."""

    def __init__(
        self,
        side: Side,
        events: tuple[int, int],
        facts: list[tuple[int, list[int]]],
        countries: tuple[list[Filter], list[Filter]],
        any_of: list[Condition],
    ) -> None:
        """Each pair is of what must be there and what must not.

        Each fact comes with a 0 or 1 for every value from LOWEST_FACT on.
        """
        self.side: Final = side
        self.needed: Final[i64] = events[0]
        self.barred: Final[i64] = events[1]
        self.facts: Final = vec[i64]([fact for fact, _ in facts])
        self.allowed: Final = vec[i64]([flag for _, flags in facts for flag in flags])
        self.foremost: Final = countries[0][0] if countries[0] else EVERY_COUNTRY
        self.some: Final = vec[Filter](countries[0][1:])
        self.none: Final = vec[Filter](countries[1])
        self.any_of: Final = vec[Condition](any_of)
        self.always: Final = not (any(events) or facts or any(countries) or any_of)
        self.simple: Final = not (facts or countries[0][1:] or countries[1] or any_of)

    def holds(self, state: State, card: i64) -> bool:
        """The event's own card counts as in no hand."""
        events = state.events | (OIL_PRICE_SPIKE * i64(state.oil_price_spikes != 0))
        lacking = i64(self.needed != 0) & i64(events & self.needed == 0)
        if (events & self.barred) | lacking | i64(self.foremost.select(state, -1) == 0):
            return False
        return self.simple or self._rest_holds(state, card)

    def _rest_holds(self, state: State, card: i64) -> bool:
        for i in range(i64(len(self.facts))):
            value = _fact(state, self.facts[i], self.side, card) - LOWEST_FACT
            if not self.allowed[i * FACT_VALUES + clamp(value, 0, FACT_VALUES - 1)]:
                return False
        for i in range(i64(len(self.some))):
            if not self.some[i].select(state, -1):
                return False
        for i in range(i64(len(self.none))):
            if self.none[i].select(state, -1):
                return False
        for i in range(i64(len(self.any_of))):
            if self.any_of[i].holds(state, card):
                return True
        return len(self.any_of) == 0


def _fact(state: State, fact: i64, side: Side, card: i64) -> i64:
    if fact == US_POSTURE:
        return state.us_posture()
    if fact == PRESTIGE:
        return state.prestige
    if fact == FUNDING:
        return state.funding
    if fact == TROOP_COMMITMENT:
        return i64(not state.low_intensity()) + i64(state.overstretch())
    if fact == GWOT_PENALTY:
        return state.gwot_penalty()
    if fact == FLIPPED:
        flipped = i64(state.flipped & ENHANCED_MEASURES != 0)
        flipped += 2 * i64(state.flipped & RENDITIONS != 0)
        return flipped + 4 * i64(state.flipped & WIRETAPPING != 0)
    if fact == WORLD_POSTURE:
        return state.world_posture()
    if fact in (GOOD_RESOURCES, ISLAMIST_RESOURCES):
        return state.total_resources(state.good if fact == GOOD_RESOURCES else state.islamist)
    if fact == TROOPS_ON_TRACK:
        return state.troops_on_track
    if fact == CELLS_AVAILABLE:
        return state.available_cells()
    if fact in (TURN, DECK):
        return state.turn if fact == TURN else state.deck_pass
    if fact in (TO_MOVE, CARDS_PLAYED):
        return state.to_move if fact == TO_MOVE else state.cards_played
    if fact == OPPONENT_HAND_SIZE:
        hand = state.jihadist_hand if side == US else state.us_hand
        return hand.size - hand.count(card)
    if fact == US_RESERVES:
        return state.reserves[US]
    if fact == JIHADIST_RESERVES:
        return state.reserves[JIHADIST]
    if fact == DECK_SIZE:
        return state.deck.size
    if fact in (FIRST_PLOT, ARSENAL):
        return i64(state.first_plot if fact == FIRST_PLOT else state.arsenal)
    return state.wmd_in_box if fact == WMD_IN_BOX else wmd_in_play(state)

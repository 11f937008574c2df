"""Which Jihadist operations to try. They are built up one die, or one journey, at a time."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import bit, first, has, least, most, prefer
from labsim.core.fast.pile import zeros
from labsim.games.labyrinth.players.expert.alike_countries import distinct
from labsim.games.labyrinth.players.expert.operations import Operations, highest
from labsim.games.labyrinth.players.expert.plan import Plan
from labsim.games.labyrinth.rules.board import (
    CENTRAL_ASIA,
    MOST_COUNTRIES,
    NOWHERE,
    RUSSIA,
    UNITED_STATES,
    Countries,
    Country,
)
from labsim.games.labyrinth.rules.constants import (
    ACTIVE,
    JIHAD,
    MAJOR_JIHAD,
    PLOT,
    RECRUIT,
    SLEEPER,
    TRAVEL,
)
from labsim.games.labyrinth.rules.jihad import cells_short, jihad_targets, major_jihad_targets
from labsim.games.labyrinth.rules.jihadist_operations import jihadist_operations, plot_targets
from labsim.games.labyrinth.rules.markers import BIOMETRICS
from labsim.games.labyrinth.rules.recruit import recruit_sites
from labsim.games.labyrinth.rules.sequence import end_play


@final
class JihadistCandidates:
    def __init__(self, found: Operations) -> None:
        self.found: Final = found
        self.tried: Final = zeros(PLOT + 1)
        """For each operation, the countries where it has been tried with one die."""
        self.with_one_die: Final = vec[vec[i64]]([zeros(MOST_COUNTRIES) for _ in range(5)])
        self.without_a_cell: Final = zeros(MOST_COUNTRIES)
        """The chance for each country, with a first die there or with one of its cells gone."""
        self.empty: Final = Plan()

    def try_operations(self, uses: i64, value: i64) -> None:
        """Try the operations among `uses`, with each number of dice up to this value."""
        state = self.found.trials.root
        uses &= jihadist_operations(state)
        if not state.available_cells():
            uses &= ~bit(RECRUIT)
        if has(uses, TRAVEL):
            self._weigh_departures()
        begun = self.found.size
        self._try_one_die(uses, RECRUIT, recruit_sites(state))
        self._try_one_die(uses, TRAVEL, self._destinations())
        self._try_one_die(uses, JIHAD, jihad_targets(state) & (~state.poor | state.with_aid))
        self._try_one_die(uses, PLOT, plot_targets(state))
        best = self.found.best(begun, uses, 1)
        if best >= 0:
            # An operation is worth more dice only if its first one comes near the best.
            chance = self.found.plans[best].chance
            bar = chance - most(0, chance - self.found.trials.network.base_chance) * 2 // 3
            for use in (RECRUIT, TRAVEL, JIHAD, PLOT):
                self._try_more_dice(use, value, bar)
        targets = major_jihad_targets(state) if has(uses, MAJOR_JIHAD) else i64(0)
        while targets:
            for dice in range(i64(1), value + 1):
                self._extend(self.empty, MAJOR_JIHAD, first(targets), dice)
            targets &= targets - 1

    def _try_one_die(self, uses: i64, use: i64, countries: Countries) -> None:
        self.tried[use] = 0
        while countries and has(uses, use):
            country = first(countries)
            countries &= countries - 1
            chance = self._extend(self.empty, use, country, 1)
            self.with_one_die[use - RECRUIT][country] = chance
            self.tried[use] |= i64(chance >= 0) << country

    def _try_more_dice(self, use: i64, value: i64, bar: i64) -> None:
        found = self.found
        state = found.trials.root
        tried = self.tried[use]
        if not tried:
            return
        chances = self.with_one_die[use - RECRUIT]
        leader = highest(chances, tried)
        front = bit(leader) | bit(highest(chances, prefer(tried, ~bit(leader))))
        if chances[leader] < bar and not (use == PLOT and not state.first_plot):
            front = 0
        for dice in range(i64(2), value + 1):
            so_far = found.plans[found.best(0, bit(use), dice - 1)]
            rest = tried
            while rest:
                country = first(rest)
                rest &= rest - 1
                extended = has(front, country)
                if extended:
                    self._extend(so_far, use, country, dice)
                massing = use <= TRAVEL and has(state.poor, country)
                massing = massing and 0 < cells_short(state, country) <= dice
                all_there = extended and so_far.dice_in(country) == so_far.dice
                if (massing or (extended and country == leader)) and not all_there:
                    self._extend(self.empty, use, country, dice)

    def _extend(self, start: Plan, use: i64, country: Country, value: i64) -> i64:
        """Try a plan with all its remaining dice added in one country. Gives -1 if none can be."""
        state = self.found.trials.root
        plan = self.found.draft(use, value)
        plan.targets = start.targets
        plan.origins = start.origins
        plan.dice = start.dice
        while plan.dice < value:
            origin: i64 = NOWHERE
            if use == TRAVEL:
                origin = self._origin_for(plan, country)
                if origin == NOWHERE:
                    break
            elif use != RECRUIT and plan.dice_in(country) == state.cells(country):
                break
            plan.aim(country, origin)
        return self.found.keep() if plan.dice > start.dice else i64(-1)

    def _destinations(self) -> Countries:
        state = self.found.trials.root
        near = state.neighbours(state.with_mobile_cells)
        worth_a_roll = (state.good & state.board.muslim) | state.with_cells | state.with_troops
        worth_a_roll |= bit(UNITED_STATES) | bit(RUSSIA) | bit(CENTRAL_ASIA)
        far = distinct(
            state, state.board.everywhere & ~near & ~state.good & ~state.adversary & ~state.soft
        )
        return distinct(state, near) | far | worth_a_roll

    def _weigh_departures(self) -> None:
        trials = self.found.trials
        origins = trials.root.with_mobile_cells
        while origins:
            origin = first(origins)
            origins &= origins - 1
            game = trials.restore()
            game.state.lose_cell(origin, ACTIVE if game.state.actives[origin] else SLEEPER)
            end_play(game)
            self.without_a_cell[origin] = trials.network.chance(game, False)

    def _origin_for(self, plan: Plan, destination: Country) -> Country:
        """The cell that is missed least, from next door if there is one, or else NOWHERE."""
        state = self.found.trials.root
        origins = state.with_mobile_cells & ~bit(destination)
        for i in range(plan.dice):
            if plan.cells_from(plan.origin(i)) == state.mobile_cells(plan.origin(i)):
                origins &= ~bit(plan.origin(i))
            origins &= ~bit(plan.target(i))
        near = state.adjacent(destination)
        origins = origins & near if state.in_effect(BIOMETRICS) else origins
        if (
            plan.cells_from(destination) < least(state.actives[destination], 3)
            and not origins & near
        ):
            return destination  # Staying put turns an Active cell into a Sleeper.
        if not origins:
            return NOWHERE
        readiest = highest(self.without_a_cell, origins)
        neighbour = highest(self.without_a_cell, prefer(origins, near))
        base = self.found.trials.network.base_chance
        # A journey that may fail is worth the risk only if a neighbour would be missed far more.
        dear = base - self.without_a_cell[neighbour] > 4 * (base - self.without_a_cell[readiest])
        return readiest if dear and not has(state.good, destination) else neighbour

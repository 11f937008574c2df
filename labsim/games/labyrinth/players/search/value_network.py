"""The value network: a small neural network's estimate of the US's chance to win.

It values the start of a turn, and so lets a rollout stop at the end of one, which is both shorter
and far less noisy than playing on. tools/fit_value_network.py fits it to games of the heuristic.
"""

from __future__ import annotations

from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import clamp, count, first, has, least, most
from labsim.core.fast.pile import fill, zeros
from labsim.games.labyrinth.players.heuristic.appraisal import CARDS_PER_TURN, WMD_SOURCES
from labsim.games.labyrinth.players.heuristic.outcomes import higher
from labsim.games.labyrinth.rules.board import (
    MUSLIM,
    PAKISTAN,
    POSTURE_BOXES,
    RESOURCES,
    UNITED_STATES,
)
from labsim.games.labyrinth.rules.constants import (
    ADVERSARY,
    ALIGNMENTS,
    ALLY,
    FAIR,
    GOOD,
    GOVERNANCES,
    HARD,
    JIHADIST,
    MAX_VALUE,
    MAX_WORLD_POSTURE,
    NEUTRAL,
    POOR,
    US,
)
from labsim.games.labyrinth.rules.deployment import surplus
from labsim.games.labyrinth.rules.jihad import cells_short, open_to_jihad
from labsim.games.labyrinth.rules.markers import (
    ABBAS,
    BENAZIR_BHUTTO,
    FATA,
    IRAQI_WMD,
    LEAKABLE,
    PATRIOT_ACT,
    PIRATES,
)
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.plot_markers import wmd_in_play
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.rules.us_operations import disrupt_targets, garrisoned

DEALS_TOLD_APART: Final = 7


@final
class PositionFeatures:
    """The network's inputs: the numbers that describe a position."""

    def __init__(self) -> None:
        self.values: vec[float] = vec[float]([0.0] * 128)
        self.size: i64 = 0
        self.by_standing = zeros(len(GOVERNANCES) * len(ALIGNMENTS))
        self.by_shortfall = zeros(4)

    def add(self, value: i64) -> None:
        self.values[self.size] = float(value)
        self.size += 1

    def flag(self, value: bool) -> None:
        self.add(1 if value else 0)

    def read(self, game: Match) -> None:
        self.size = 0
        self._read_clock(game)
        self._read_tracks(game.state)
        self._read_regimes(game.state)
        self._read_cells(game.state)

    def _read_clock(self, game: Match) -> None:
        state = game.state
        rules = game.rules
        self.flag(rules.solitaire)
        self.add(rules.major_jihad_margin)
        self.add(rules.plots_per_success)
        self.add(rules.cells_per_recruit)
        self.flag(rules.us_plays_every_card)
        self.flag(rules.jihad_loses_cells)
        cards = state.deck.size + (rules.decks - state.deck_pass) * (
            len(game.events) - state.removed.size - CARDS_PER_TURN
        )
        self.add(least(cards, 150))
        deals = cards // (state.hand_size(US) + state.hand_size(JIHADIST))
        for left in range(i64(DEALS_TOLD_APART)):
            self.flag(deals <= left)
        held = game.events[
            state.us_hand.at(0) if state.us_hand.size > state.hand_size(US) else i64(0)
        ]
        self.add(held.ops)
        self.add(held.ops if held.side == JIHADIST else i64(0))

    def _read_tracks(self, state: State) -> None:
        rules = state.rules
        good = state.total_resources(state.good)
        islamist = state.total_resources(state.islamist)
        needed = rules.final_resource_ratio * islamist + 1
        if rules.solitaire:
            needed = most(needed, rules.solitaire_good_resources)
        self.add(rules.good_resources_to_win - good)
        self.add(rules.islamist_resources_to_win - islamist)
        self.add(clamp(good - needed, -7, 4))
        self.flag(good >= needed)
        self.flag(good >= needed - 3)
        self.flag(good >= rules.good_resources_to_win - 3)
        self.flag(islamist >= rules.islamist_resources_to_win - 3)
        self.flag(islamist > 0)
        self.add(count(state.poor | state.islamist))
        self.add(state.prestige)
        self.add(state.prestige_modifier())
        self.add(state.gwot_penalty())
        balance = state.posture_balance()
        self.add(clamp(balance if state.us_posture() == HARD else -balance, -6, 6))
        self.flag(state.world_support() == MAX_WORLD_POSTURE)
        self.flag(state.us_posture() == HARD)
        self.add(count(POSTURE_BOXES & ~state.hard & ~state.soft))
        self.add(state.funding)
        self.add(state.funding_boxes_short())
        self.add(state.troops_on_track)
        self.add(state.hand_size(US))
        self.add(wmd_in_play(state))
        for marker in (PATRIOT_ACT, BENAZIR_BHUTTO, FATA, LEAKABLE, ABBAS, IRAQI_WMD, PIRATES):
            self.flag(state.in_effect(marker))

    def _read_regimes(self, state: State) -> None:
        """Each sum is of resources, squared where size counts for more than itself."""
        fill(self.by_standing, 0)
        beside_good = state.neighbours(state.good & state.ally)
        aided: i64 = 0
        tutored: i64 = 0
        stuck: i64 = 0
        countries = MUSLIM
        while countries:
            country = first(countries)
            countries &= countries - 1
            size = RESOURCES[country] * (RESOURCES[country] + 1)
            self.by_standing[state.governance(country) * 4 + state.alignment(country)] += size
            if has(state.good | state.islamist | state.adversary, country):
                continue
            promise = (
                size
                * (2 if has(state.ally, country) else 1)
                * (2 if has(state.fair, country) else 1)
            )
            aided += promise * least(state.aid[country], 2)
            tutored += promise if has(beside_good, country) else i64(0)
            stuck += (
                size
                if has(state.regime_change, country) and surplus(state, country) < 0
                else i64(0)
            )
        self.add(self.by_standing[0])
        self.add(self.by_standing[GOOD * 4 + ALLY])
        for governance in (FAIR, POOR):
            for alignment in (ALLY, NEUTRAL, ADVERSARY):
                self.add(self.by_standing[governance * 4 + alignment])
        self.add(state.total_resources(state.fair & state.ally))
        self.add(aided)
        self.add(tutored)
        self.add(stuck)
        self.add(count(state.regime_change))
        self.add(state.total_resources(state.besieged))
        self.add(state.total_resources(state.neighbours(state.islamist) & state.islamist))

    def _read_cells(self, state: State) -> None:
        fill(self.by_shortfall, 0)
        in_good: i64 = 0
        in_fair: i64 = 0
        in_islamist: i64 = 0
        abroad: i64 = 0
        among_troops: i64 = 0
        hunting: i64 = 0
        exposed: i64 = 0
        ripe_besieged: i64 = 0
        disruptable = disrupt_targets(state, MAX_VALUE)
        countries = state.with_cells
        while countries:
            country = first(countries)
            countries &= countries - 1
            cells = state.cells(country)
            resources = RESOURCES[country]
            if has(disruptable, country):
                exposed += state.actives[country]
                if garrisoned(state, country):
                    hunting += 1
                    among_troops += least(cells, 5)
            if has(state.islamist, country):
                in_islamist += cells
            elif not has(MUSLIM, country):
                abroad += cells
            elif has(state.good, country):
                in_good += resources * (1 + least(cells, 3))
            else:
                in_fair += resources * (1 + least(cells, 3)) if has(state.fair, country) else i64(0)
                short = most(0, cells_short(state, country))
                if short < 4 and has(open_to_jihad(state), country):
                    self.by_shortfall[short] += resources * (2 if has(state.poor, country) else 1)
                    ripe_besieged += (
                        resources * (4 - short) if has(state.besieged, country) else i64(0)
                    )
        for total in (in_good, in_fair, in_islamist, abroad, among_troops, hunting, exposed):
            self.add(total)
        for total in self.by_shortfall:
            self.add(total)
        self.add(ripe_besieged)
        self.add(state.cells_on_track)
        self.add(state.available_cells())
        self.add(least(state.rules.cells - state.cells_on_track, 4))
        self.add(count(state.with_cells))
        self.add(count(state.cadre))
        self.add(state.total_resources(state.neighbours(state.with_cells) & state.good))
        self.add(least(state.cells(UNITED_STATES), 3))
        self.add(least(state.cells(UNITED_STATES), 3) * least(wmd_in_play(state), 2))
        self.add(clamp(cells_short(state, PAKISTAN), 0, 5) if state.arsenal else i64(5))
        self.add(count(state.with_cells & WMD_SOURCES & ~state.ctr))


@final
class ValueNetwork:
    """A network with one hidden layer of rectified linear units."""

    def __init__(self, network: dict[str, Any]) -> None:
        self.features = PositionFeatures()
        self.weights = vec[float]([float(w) for unit in network["hidden"] for w in unit])
        """Each unit's bias, then its weight for each feature."""
        self.output = vec[float]([float(w) for w in network["output"]])
        """The output's bias, then its weight for each unit."""

    def chance(self, game: Match) -> float:
        self.features.read(game)
        features = self.features.values
        size = self.features.size
        weights = self.weights
        log_odds = self.output[0]
        at: i64 = 0
        for unit in range(i64(1), len(self.output)):
            total = weights[at]
            for i in range(size):
                total += weights[at + 1 + i] * features[i]
            at += size + 1
            if total > 0.0:
                log_odds += total * self.output[unit]
        return _logistic(log_odds)


def _logistic(log_odds: float) -> float:
    """The logistic function by arithmetic, as `exp` differs between machines in its last digit."""
    against = 1.0 + higher(-20.0, -higher(-20.0, log_odds)) / 1024.0
    for _i in range(10):
        against *= against
    return 1.0 / (1.0 + against)

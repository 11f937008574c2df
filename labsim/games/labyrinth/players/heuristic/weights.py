"""The weights of one side's features, laid out for speed. data/features.toml explains them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import clamp, least
from labsim.games.labyrinth.data import FEATURES
from labsim.games.labyrinth.data.world import MOST_NEW, MOST_RESOURCES
from labsim.games.labyrinth.rules.board import NOWHERE, Board
from labsim.games.labyrinth.rules.constants import (
    ADVERSARY,
    ALIGNMENTS,
    GOVERNANCES,
    MAX_FUNDING,
    MAX_PRESTIGE,
    MAX_VALUE,
    MAX_WORLD_POSTURE,
)

RIPE_WITHIN: Final = 5
MOST_AID: Final = 3
WIDE_LEAD: Final = 3
BALANCES: Final = 21 + MOST_NEW
"""The table of support runs from minus this many countries to plus this many."""


@final
class Weights:
    def __init__(self, weights: Mapping[str, float], board: Board) -> None:
        w = {name: float(weights.get(name, 0.0)) for name in FEATURES}
        self.victory = w["victory"]
        self.defeat = w["defeat"]
        self.final_pass = w["final_pass"]
        self.patience = w["patience"]
        self.aid = w["aid"]
        self.good_ally = w["good_ally"]
        self.good_neighbour = w["good_neighbour"]
        self.beside_good = w["beside_good"]
        self.poor_country = w["poor_country"]
        self.decoy = w["decoy"]
        self.few_cells = w["few_cells"]
        self.dry_track = w["dry_track"]
        self.radicalization = w["radicalization"]
        self.cell_in_good = w["cell_in_good"]
        self.cell_in_fair = w["cell_in_fair"]
        self.cell_in_islamist = w["cell_in_islamist"]
        self.cell_in_us = w["cell_in_us"]
        self.cell_in_us_with_wmd = w["cell_in_us_with_wmd"]
        self.cell_near_wmd = w["cell_near_wmd"]
        self.cadre = w["cadre"]
        self.active_cell = w["active_cell"]
        self.exposure = w["exposure"]
        self.arsenal = w["arsenal"]
        self.war = w["war"]
        self.overstretch = w["overstretch"]
        self.troop_on_track = w["troop_on_track"]
        self.hunting_ground = w["hunting_ground"]
        self.hunting_cell = w["hunting_cell"]
        self.hunting_when_low = w["hunting_when_low"]
        self.garrison = w["garrison"]
        self.garrison_at_risk = w["garrison_at_risk"]
        self.occupation = w["occupation"]
        self.quagmire = w["quagmire"]
        self.isolation = w["isolation"]
        self.hard = w["hard"]
        self.hard_against_islamist = w["hard_against_islamist"]
        self.plot_danger = w["plot_danger"]
        self.plot_in_schengen = w["plot_in_schengen"]
        self.wmd_suspicion = w["wmd_suspicion"]
        self.us_card = w["us_card"]
        self.jihadist_card = w["jihadist_card"]
        self.reserve = w["reserve"]
        self.event = w["event"]
        self.triggered_event = w["triggered_event"]
        self.dump = w["dump"]
        self.wait = w["wait"]
        self.hold = w["hold"]
        self.hold_event = w["hold_event"]
        self.war_of_ideas = w["war_of_ideas"]
        self.courting = w["courting"]
        self.disrupt = w["disrupt"]
        self.alert = w["alert"]
        self.deploy = w["deploy"]
        self.regime_change = w["regime_change"]
        self.withdraw = w["withdraw"]
        self.reassess = w["reassess"]
        self.recruit = w["recruit"]
        self.travel = w["travel"]
        self.jihad = w["jihad"]
        self.major_jihad = w["major_jihad"]
        self.initiative = w["initiative"]
        self.plot = w["plot"]
        self.events = {
            name.removeprefix("event_").replace("_", "-"): weight
            for name, weight in w.items()
            if name.startswith("event_")
        }

        # Tables, by resources, by card value, by cells and by a track's position
        self.size = vec[float]([w.get(f"size_{n}", float(n)) for n in range(MOST_RESOURCES + 1)])
        resources = board.printed_resources(board.muslim)
        self.good_total = _totals(w["good_resource"], w["good_growth"], resources)
        self.islamist_total = _totals(w["islamist_resource"], w["islamist_growth"], resources)
        self.final_leads = vec[float](
            [w["final_lead"] * n for n in range(-WIDE_LEAD, WIDE_LEAD + 1)]
        )
        self.keep = vec[float]([0.0, w["keep_1"], w["keep_2"], w["keep_3"]])
        self.cell_in = vec[float]([w["cell"] + w["cell_abroad"], w["cell"]])
        """A cell's cost elsewhere, and in a Muslim country."""
        self.pressure = vec[float](
            [1.0 + w["further_cell"] * (n - 1) if n else 0.0 for n in range(MAX_VALUE + 1)]
        )
        self.support = vec[float]([_support(w, n) for n in range(-BALANCES, BALANCES + 1)])
        self.prestige = vec[float](
            [
                w["prestige"] * level
                + w["prestige_medium"] * int(level >= 4)
                + w["prestige_high"] * int(level >= 7)
                + w["prestige_very_high"] * int(level >= 10)
                + w["prestige_top"] * max(0, level - 10)
                for level in range(MAX_PRESTIGE + 1)
            ]
        )
        self.funding = vec[float](
            [
                w["funding"] * level
                + w["funding_moderate"] * int(level >= 4)
                + w["funding_ample"] * int(level >= 7)
                + w["funding_full"] * int(level == MAX_FUNDING)
                for level in range(MAX_FUNDING + 1)
            ]
        )
        self.standings = vec[float](
            [
                _standing(w, level, box, aid, beside_good)
                for level in GOVERNANCES
                for box in ALIGNMENTS
                for aid in range(MOST_AID + 1)
                for beside_good in (False, True)
            ]
        )
        self.risks = vec[float](
            [
                (w[f"ripe_{short}"] if short < RIPE_WITHIN else 0.0) * factor
                for short in range(RIPE_WITHIN + 1)
                for factor in (1.0, w["ripe_besieged"], w["ripe_fair"], 1.0)
            ]
        )

    def standing(self, governance: i64, alignment: i64, aid: i64, beside_good: i64) -> float:
        """The worth, for its size, of a Muslim country that is neither Good nor Islamist."""
        regime = 4 * governance + alignment
        return self.standings[2 * (4 * regime + least(aid, MOST_AID)) + beside_good]

    def risk(self, cells_short: i64, fair: bool, besieged: bool) -> float:
        """The weight of the threat of a Major Jihad."""
        return self.risks[4 * clamp(cells_short, 0, RIPE_WITHIN) + 2 * i64(fair) + i64(besieged)]


def _totals(each: float, growth: float, resources: int) -> vec[float]:
    return vec[float]([n * (each + growth * n) for n in range(resources + 1)])


def _standing(w: dict[str, float], level: str, box: str, aid: int, beside_good: bool) -> float:
    standing = w.get(f"{level}_{box}", w["unmarked"])
    if box != ALIGNMENTS[ADVERSARY]:
        standing += w["aid"] * aid
    return standing + standing * w["beside_good"] if beside_good else standing


def _support(w: dict[str, float], balance: int) -> float:
    """The worth of World Posture, when so many more countries agree with the US than do not."""
    if balance < 0:
        penalty = min(-balance, MAX_WORLD_POSTURE)
        return -w["gwot_penalty"] * penalty - w["deep_penalty"] * (-balance - penalty)
    if balance < MAX_WORLD_POSTURE:
        return w["support"] * balance
    spare = min(balance - MAX_WORLD_POSTURE, 2)
    return w["support"] * MAX_WORLD_POSTURE + w["diplomacy"] + w["spare_support"] * spare


@final
class Strategy:
    """What sets a named strategy apart from `heuristic`, beyond a change of weights."""

    def __init__(self, aims: Mapping[str, Any], board: Board) -> None:
        self.focus: i64 = board.numbers[aims["focus"]] if "focus" in aims else NOWHERE
        """The country whose fate counts for more, until it is under Islamist Rule."""
        self.focus_factor = float(aims.get("factor", 1.0))
        self.invade: i64 = board.numbers[aims["invade"]] if "invade" in aims else NOWHERE
        self.by_turn: i64 = aims.get("by_turn", 0)
        self.never_invades: bool = aims.get("never_invades", False)
        self.goes_soft: bool = aims.get("goes_soft", False)

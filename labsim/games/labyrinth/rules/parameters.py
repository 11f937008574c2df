"""The parameters of the rules in one scenario: its map, numbers, difficulty and rulings."""

from __future__ import annotations

from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.games.labyrinth.data import DIFFICULTIES
from labsim.games.labyrinth.data.world import countries_of
from labsim.games.labyrinth.rules.board import Board
from labsim.games.labyrinth.rules.constants import SIDES, USES
from labsim.games.labyrinth.rules.markers import Markers

REMEMBERED_VARIANTS: Final = 1000


@final
class Rules:
    """The rules' parameters as attributes. data/rules.toml says what each number means.

    They never change. While lasting events alter them, the state points to a variant.
    """

    def __init__(
        self, scenario: dict[str, Any], origin: Rules | None = None, lasting: tuple[int, ...] = ()
    ) -> None:
        self.scenario: Final = scenario
        self.board: Final[Board] = origin.board if origin else Board(countries_of(scenario))
        self.markers: Final[Markers] = origin.markers if origin else Markers(scenario["cards"])
        self.lasting: Final = lasting
        """The markers that alter these rules, in the order of play. The later prevails (E4)."""
        self.variants: Final[dict[tuple[int, ...], Rules]] = origin.variants if origin else {}
        numbers: dict[str, int] = dict(scenario["rules"])
        for marker in lasting:
            numbers.update(self.markers.rules[marker])
        self.numbers: Final = numbers

        self.solitaire: bool = scenario["players"] == 1
        self.decks: i64 = scenario["decks"]
        self.mini_decks: bool = self.solitaire and scenario["mini_decks"]

        self.cells: i64 = numbers["cells"]
        self.troops: i64 = numbers["troops"]
        self.wmd_from_events: i64 = numbers["wmd_from_events"]
        self.wmd_in_arsenal: i64 = numbers["wmd_in_arsenal"]
        self.good_resources_to_win: i64 = numbers["good_resources_to_win"]
        self.fair_good_countries_to_win: i64 = numbers["fair_good_countries_to_win"]
        self.islamist_resources_to_win: i64 = numbers["islamist_resources_to_win"]
        self.poor_islamist_countries_to_win: i64 = numbers["poor_islamist_countries_to_win"]
        self.final_resource_ratio: i64 = numbers["final_resource_ratio"]
        self.hand_low_intensity: i64 = numbers["hand_low_intensity"]
        self.hand_war: i64 = numbers["hand_war"]
        self.hand_overstretch: i64 = numbers["hand_overstretch"]
        self.hand_ample: i64 = numbers["hand_ample"]
        self.hand_moderate: i64 = numbers["hand_moderate"]
        self.hand_tight: i64 = numbers["hand_tight"]
        self.troops_per_box: i64 = numbers["troops_per_box"]
        self.cells_per_box: i64 = numbers["cells_per_box"]
        self.funding_drop: i64 = numbers["funding_drop"]
        self.islamist_prestige_drop: i64 = numbers["islamist_prestige_drop"]
        self.diplomacy_prestige: i64 = numbers["diplomacy_prestige"]
        self.max_reserves: i64 = numbers["max_reserves"]
        self.fair_test_roll: i64 = numbers["fair_test_roll"]
        self.hard_posture_roll: i64 = numbers["hard_posture_roll"]
        self.us_posture_modifier: i64 = numbers["us_posture_modifier"]
        self.prestige_rise_roll: i64 = numbers["prestige_rise_roll"]
        self.war_of_ideas_roll: i64 = numbers["war_of_ideas_roll"]
        self.shift_to_good_modifier: i64 = numbers["shift_to_good_modifier"]
        self.aid_modifier: i64 = numbers["aid_modifier"]
        self.adjacent_good_ally_modifier: i64 = numbers["adjacent_good_ally_modifier"]
        self.regime_change_troops: i64 = numbers["regime_change_troops"]
        self.regime_change_margin: i64 = numbers["regime_change_margin"]
        self.disrupt_troops: i64 = numbers["disrupt_troops"]
        self.disrupt_prestige: i64 = numbers["disrupt_prestige"]
        self.revolution_successes: i64 = numbers["revolution_successes"]
        self.besieged_successes: i64 = numbers["besieged_successes"]
        self.plot_markers = vec[i64]([0] + [numbers[f"plot_markers_{n}"] for n in (1, 2, 3)])
        length = "1_deck" if self.decks == 1 else f"{self.decks}_decks"
        self.solitaire_good_resources: i64 = numbers[f"solitaire_good_resources_{length}"]

        # 9.7: each Ideology includes all those before it (S1).
        level = DIFFICULTIES.index(scenario["difficulty"]) if self.solitaire else 0
        ideologies = DIFFICULTIES[: level + 1]
        self.plots_per_success: i64 = numbers["coherent_plots"] if "coherent" in ideologies else 1
        self.cells_per_recruit: i64 = (
            numbers["attractive_cells"] if "attractive" in ideologies else 1
        )
        margin = numbers["major_jihad_margin"]
        self.major_jihad_margin: i64 = (
            min(margin, numbers["potent_jihad_margin"]) if "potent" in ideologies else margin
        )
        self.us_plays_every_card: bool = "infectious" in ideologies
        self.jihad_loses_cells: bool = "virulent" not in ideologies

        # Scenarios stored by 0.1.0 have neither `barred` nor `opening`.
        barred: dict[str, list[str]] = scenario.get("barred", {})
        self.open_uses: Final = vec[i64](
            [~sum([1 << USES.index(use) for use in barred.get(side, [])]) for side in SIDES[:2]]
        )
        """By side, the set of uses that it is not barred from."""
        opening: dict[str, Any] = scenario.get("opening") or {"use": "pass", "countries": []}
        self.opening_use: i64 = USES.index(opening["use"])
        self.opening_countries: i64 = self.board.named(opening["countries"]) or i64(-1)

        rulings = scenario["rulings"]
        self.global_table_is_uniform: bool = rulings["M7"] == "uniform"
        self.later_event_prevails: bool = rulings["R10"] == "later-event"
        self.madrassas_triggers: bool = rulings["C12"] == "triggers"
        self.opium_ignores_funding: bool = rulings["C14"] == "whole-track"
        self.recruit_chooses_each_die: bool = rulings["S12"] == "each-die"
        # Scenarios stored by 0.1.0 have no S19.
        self.origins_count_every_cell: bool = rulings.get("S19") != "uncommitted"
        self.biometrics_stops_card: bool = rulings["S20"] == "whole-card"

        # This comes last: mypyc checks at each use an attribute that is set after `self` is shared.
        self.variants[lasting] = self

    def under(self, lasting: tuple[int, ...]) -> Rules:
        """The scenario's rules as these markers alter them."""
        if lasting in self.variants:
            return self.variants[lasting]
        if len(self.variants) >= REMEMBERED_VARIANTS:
            self.variants.clear()
        return Rules(self.scenario, self, lasting)

    def after(self, begun: i64, ended: i64) -> Rules:
        """The rules once some markers have gone, and one, or with 0 none, has come."""
        kept = [marker for marker in self.lasting if not marker & (begun | ended)]
        return self.under(tuple([*kept, begun] if begun & self.markers.with_rules else kept))

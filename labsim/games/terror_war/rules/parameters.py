"""The parameters of the rules in one scenario: its components, options and rulings."""

from __future__ import annotations

from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import bit, least, most
from labsim.games.terror_war.rules.board import (
    COUNTRY_COUNT,
    IDS,
    REGION_COUNT,
    Countries,
    Place,
    place_named,
    places_named,
)
from labsim.games.terror_war.rules.questions import GLOBAL_POSTURE
from labsim.games.terror_war.rules.roster import Roster, Units
from labsim.games.terror_war.rules.tables import Tables

KEYS: Final = tuple([name.replace("-", "_") for name in IDS])
"""The places as the components spell them."""
CHANCE_SCALE: Final = 1_000_000


@final
class Strategy:
    """The terms of one grand strategy (5.3): its income, caps, duties and deadlines."""

    def __init__(self, number: i64, values: dict[str, Any], all_values: dict[str, Any]) -> None:
        events = list(all_values["events"])
        self.number = number
        self.name: str = values["name"]
        self.later: bool = values["later"]
        self.barred_after: i64 = sum([1 << int(n) for n in set(values.get("barred_after", []))])
        self.income: i64 = values["income"] + all_values["options"]["income_delta"]
        self.dos = vec[i64](values["dip"])
        self.fewest_declared: i64 = values["declare"][0]
        self.most_declared: i64 = values["declare"][1]
        self.invasion_cap: i64 = values["invasion_cap"]
        self.must_conquer: i64 = values["must_conquer"]
        self.deadline: i64 = values.get("deadline", 0)
        self.inherits_reserve_cap: bool = values.get("inherits_reserve_cap", False)
        self.reserve_cap: i64 = values.get("reserve_cap", 0)
        self.free_reserves_year: i64 = values.get("free_reserves_year", 0)
        self.upgrades_from: i64 = values.get(
            "upgrades_from", all_values["calendar"]["upgrades_from"]
        )
        self.energy: bool = values["energy"]
        self.last_year: i64 = values["last_year"]
        self.ignores: i64 = sum([1 << events.index(e) for e in set(values.get("ignores", []))])


def entry(values: vec[i64], index: i64) -> i64:
    """An entry of a list whose last entry serves all higher indexes."""
    return values[most(0, least(index, len(values) - 1))]


@final
class Rules:
    """The rules' parameters as attributes, from what `data.components.components` gives."""

    def __init__(self, values: dict[str, Any]) -> None:
        self.values = values
        self.tables = Tables(values)
        numbered = values["strategies"]
        self.strategies = vec[Strategy](
            [Strategy(n, numbered[str(n)], values) for n in range(1, GLOBAL_POSTURE + 1)]
        )

        regions, bases = values["regions"], values["airbases"]
        countries = KEYS[:COUNTRY_COUNT]
        self.adjacent = vec[i64](
            [places_named(regions[k]["adjacent"]) for k in KEYS[:REGION_COUNT]]
        )
        self.declarable: Countries = places_named(
            [k for k in countries if regions[k]["declarable"]]
        )
        self.oil: Countries = places_named([k for k in countries if regions[k]["oil"]])
        self.inland = places_named([k for k, s in values["sites"].items() if not s.get("coastal")])
        self.base_air = vec[i64]([bases.get(key, {}).get("air", 0) for key in countries])
        self.base_ground = vec[i64]([bases.get(key, {}).get("ground", 0) for key in countries])
        self.base_lost_on = vec[i64]([bases.get(key, {}).get("lost_on", 0) for key in countries])
        self.far_east_box: Place = place_named(values["tables"]["far_east"]["box"])
        self.european_box: Place = place_named(values["tables"]["european_war"]["box"])

        western = self.western = Roster(values["units"], True)
        local = self.local = Roster(values["units"], False)
        self.us: Units = western.of_nation("us")
        self.british: Units = western.of_nation("uk")
        self.canadian: Units = western.of_nation("canada")
        self.australian: Units = western.of_nation("australia")
        self.afghan_allies: Units = western.of_nation("afghan_allies")
        self.turks: Units = western.of_nation("turkey")
        self.rangers: Units = western.of_type("us_ranger")
        self.al_qaeda: Units = local.of_nation("al_qaeda")
        self.taliban: Units = local.of_nation("taliban")
        self.armies = vec[i64](
            [local.of_nation("hezbollah" if key == "lebanon" else key) for key in countries]
        )
        """All the local counters of each country."""

        self.bomb_chance: i64 = round(values["setup"]["iran_stockpile_chance"] * CHANCE_SCALE)
        """The chance that Iran has the bomb, out of CHANCE_SCALE."""

        calendar = values["calendar"]
        self.first_year: i64 = calendar["first_year"]
        self.strategy_years = vec[i64](calendar["strategy_years"])
        self.leadership_strikes_from: i64 = calendar["uav_leader_strikes_from"]
        self.broken_force_from: i64 = calendar["broken_force_from"]

        economy, options = values["economy"], values["options"]
        self.ep_cap: i64 = most(0, economy["ep_cap"] + options["ep_cap_delta"])
        self.oil_loss_cap: i64 = economy["oil_loss_cap"]
        self.oil_gain_cap: i64 = economy["oil_gain_cap"]
        self.oil_strike_turns: i64 = economy["oil_strike_turns"]
        self.boom_ep: i64 = economy["boom_ep"]
        self.terror_loss_cap: i64 = economy["terror_loss_cap"]
        self.gulf_war_loss_now: i64 = economy["gulf_war_loss"][0]
        self.gulf_war_loss_later: i64 = economy["gulf_war_loss"][1]
        self.energy_payments: i64 = economy["energy_payments"]
        self.energy_bonus: i64 = economy["energy_bonus"]
        self.upgrade_ep: i64 = economy["upgrade_ep"]
        self.coin_ep: i64 = economy["coin_ep"]
        self.bribe_ep: i64 = economy["bribe_ep"]
        self.regime_change_ep: i64 = economy["regime_change_ep"]
        self.friendly_insurgency_ep: i64 = economy["friendly_insurgency_ep"]
        self.demobilized_per_ep: i64 = economy["demobilize_units_per_ep"]

        street = values["street"]
        self.street_min: i64 = street["min"]
        self.street_max: i64 = most(street["min"], street["max"] + options["street_cap_delta"])
        self.al_qaeda_income = vec[i64](street["aq_ep_by_street"])
        self.al_qaeda_recruits = vec[i64](street["aq_units_by_street"])
        self.al_qaeda_ep_cap: i64 = street["aq_ep_cap"]
        self.taliban_recruits: i64 = street["taliban_per_turn"]
        self.street_on_invasion: i64 = street["on_invasion"]
        self.street_on_pacification: i64 = street["on_pacification"]
        self.street_on_propaganda: i64 = street["on_propaganda"]
        self.street_on_terror: i64 = street["on_terror_success"]
        self.street_on_backfire: i64 = street["on_terror_backfire"]
        self.street_on_missile_hit: i64 = street["on_missile_hit_israel"]
        self.street_on_bin_laden_death: i64 = street["on_bin_laden_death"]
        self.turkey_joins_max: i64 = street["turkey_joins_max"]
        self.ally_insurgency_min: i64 = street["ally_insurgency_min"]
        self.al_qaeda_round = vec[i64]([place_named(key) for key in street["aq_placement"]])
        self.taliban_round = vec[i64]([place_named(key) for key in street["taliban_placement"]])

        limits = values["limits"]
        self.garrison: i64 = limits["garrison"]
        self.most_civil_wars: i64 = limits["civil_wars"]
        self.event_rolls: i64 = limits["event_rolls"]
        self.most_terror_strikes: i64 = limits["terror_strikes"]
        self.insurgents_in_pacified: i64 = limits["insurgents_in_pacified"]
        self.basing_wait: i64 = limits["basing_wait_turns"]
        self.alliance_dos: i64 = limits["iran_alliance_do"]
        self.us_strike_markers: i64 = limits["us_strike_markers"]
        self.shared_strike_markers: i64 = limits["shared_strike_markers"]
        self.iran_strike_markers: i64 = limits["iran_strike_markers"]
        self.israel_strike_markers: i64 = limits["israel_strike_markers"]

        rulings = values["rulings"]
        self.propaganda_per_turn: i64 = rulings["propaganda_per_turn"]
        self.coin_per_country: i64 = rulings["coin_per_country"]
        self.tora_bora_capture: bool = rulings["tora_bora_capture"]
        self.bin_laden_stays_found: bool = rulings["bin_laden_stays_found"]
        self.wmd_check_each_turn: bool = rulings["wmd_check_each_turn"]
        self.event_hostiles_block_victory: bool = rulings["event_hostiles_block_victory"]
        self.insurgency_ameliorates: bool = rulings["amelioration"] != "off"
        self.strategy_ameliorates: bool = rulings["amelioration"] == "strategy_only"
        self.unmet_requirement_loses: bool = rulings["unmet_requirement"] == "loss"
        self.shortfall_loses: bool = rulings["garrison_shortfall"] == "loss"
        self.invasion_cap_restarts: bool = rulings["invasion_cap_restarts"]
        self.israeli_conquests_block_victory: bool = rulings["israeli_conquests_block_victory"]
        self.withdrawal_after_one_roll: bool = rulings["withdrawal_after_one_roll"]

        self.demobilization: bool = options["demobilization"]
        self.terror_nukes: bool = options["terror_nukes"]
        self.us_nuclear_strike: bool = options.get("us_nuclear_strike", False)
        """Whether the US is offered one (R7)."""

    def strategy(self, number: i64) -> Strategy:
        return self.strategies[number - 1]

    def is_strategy_year(self, year: i64) -> bool:
        for i in range(i64(len(self.strategy_years))):  # noqa: SIM110 (any() would box)
            if self.strategy_years[i] == year:
                return True
        return False

    def are_adjacent(self, region: Place, other: Place) -> bool:
        return self.adjacent[region] & bit(other) != 0

"""The components, and a scenario's changes to them."""

import json
import tomllib

import pytest

from labsim.games.scenarios import to_toml
from labsim.games.terror_war.data import FILE, STRATEGIES
from labsim.games.terror_war.data.components import CASES, components
from tests.terror_war.files.loading import BUILT_IN, in_force, load, refusal


def placed(c, unit):
    return {p["at"]: p["count"] for p in c["setup"]["placements"] if p.get("unit") == unit}


def test_the_values_in_force_are_plain_and_the_callers_own():
    c = components({})
    assert (c["economy"]["ep_cap"], c["strategies"]["2"]["income"]) == (8, 5)
    assert not any(f'"{key}"' in json.dumps(c) for key in ("source", "source_of", "note", "value"))
    c["units"]["iraq_army"]["cf"] = 9
    c["setup"]["placements"][0]["count"] = 9
    assert components({})["units"]["iraq_army"]["cf"] == 1
    assert placed(components({}), "us_5th_fleet") == {"indian_ocean": 1}


def test_the_four_scenarios_open_with_the_strategies_of_section_14():
    numbers = [STRATEGIES.index(load(source=name)["strategy"]) + 1 for name in BUILT_IN]
    assert numbers == [1, 2, 3, 6]
    assert set(numbers) == {scenario["strategy"] for scenario in FILE["scenarios"].values()}


@pytest.mark.parametrize("typed", [3, "3", "Small Axis of Evil", "SMALL_AXIS", "Strategy 3"])
def test_a_strategy_is_its_id_number_or_name(typed):
    assert load({"strategy": typed})["strategy"] == "small-axis"


@pytest.mark.parametrize(
    "changes",
    [
        {"economy.ep_cap": 6},
        {"economy.ep_cap.value": "6"},
        {"Economy": {"EP cap": {"value": 6, "source": "rules 15.1"}}},
    ],
)
def test_a_change_is_plain_or_spelt_as_in_the_file(changes):
    assert load(changes)["economy"] == {"ep_cap": 6}


def test_the_street_marker_and_the_street_section_can_be_set_together():
    for changes in ({"street": 6, "street.max": 8}, {"street.max.value": 8, "street": 6}):
        scenario = load(changes)
        assert (scenario["street"], components(scenario)["street"]["max"]) == (6, 8)


def test_layers_lie_in_order():
    printed = {"printed.options.income_delta": 3, "printed.units.iraq_army.cf": 4}
    c = in_force({**printed, "difficulty": "rung-7", "sensitivity": "enemy-armies-low"})
    assert c["options"]["income_delta"] == -1
    assert (c["units"]["iraq_army"]["cf"], c["units"]["pakistan_army"]["cf"]) == (4, 3)
    own = {"options.income_delta": 2, "units.pakistan_army.cf": 5}
    c = in_force({**own, "difficulty": "rung-7", "sensitivity": "enemy-armies-low"})
    assert (c["options"]["income_delta"], c["units"]["pakistan_army"]["cf"]) == (2, 5)


def test_a_completed_scenario_loads_as_itself_and_still_follows_its_difficulty():
    changes = {"difficulty": "rung-1", "rolls.propaganda.min": 2, "printed.street.max": 9}
    scenario = load(changes)
    assert load(source=scenario) == scenario == load(source=tomllib.loads(to_toml(scenario)))
    options = in_force({"difficulty": "rung-6"}, scenario)["options"]
    assert (options["diplomacy"], options["full_intel"]) == ("minus", False)


def test_every_sensitivity_case_is_a_sound_change():
    assert len(CASES) == 2 * 15 - 2
    for case, changes in CASES.items():
        assert in_force({"sensitivity": case}) == in_force(changes) != components({})


@pytest.mark.parametrize(
    ("unit", "count", "expected"),
    [
        ("syria_army", 5, {"damascus": 5}),
        ("pakistan_army", 5, {"karachi": 3, "islamabad": 2}),
        ("pakistan_army", 2, {"karachi": 1, "islamabad": 1}),
        ("iran_army", 6, {"tehran": 2, "isfahan": 2, "khorramshar": 1, "hormuz": 1}),
        ("egypt_army", 5, {"cairo": 2}),
        ("us_air", 1, {"us_box": 1}),
        ("us_bomber", 2, {"us_box": 1}),
    ],
)
def test_the_set_up_follows_a_count(unit, count, expected):
    assert placed(in_force({f"units.{unit}.count": count}), unit) == expected


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"players": 2}, "players"),
        ({"units.iraq_armi.cf": 2}, "did you mean iraq_army"),
        ({"units.iraq_army.cf": -1}, "units.iraq_army.cf: must be a whole number from 0 to 9"),
        ({"units.iraq_army.kind": "air"}, "cannot be changed"),
        ({"events.gulf_war.effect": "Nothing."}, "only a description"),
        ({"units.us_regular.count": 30, "units.us_guard.count": 9}, "the limit is 62"),
        ({"tables.terror.results": ["none"] * 6}, "must have 7 to 20 entries, not 6"),
        ({"tables.terror.results": ["hit"] * 8}, "choose from backfire, none, success"),
        ({"tables.combat.attacker_losses": [[0] * 10] * 8}, "8 rows of 11 entries"),
        ({"event_tables.late.grid": [["gulf_wars"] * 6] * 6}, "did you mean gulf_war"),
        ({"event_tables.late.years": [2016, 2020]}, "2015 must be in the years of one table"),
        ({"event_tables.late.years": [2014, 2020]}, "not middle and late"),
        (
            {"event_tables.late.grid": [["gulf_war"] * 6] * 6, "event_draw.crisis_weight": 0},
            "only events that event_draw rules out",
        ),
        ({"regions.jordan.declarable": True}, "no way to invade"),
        ({"rolls.turkey_transit.max": 3}, "no difference to play"),
        ({"units.us_guard.batch": 3}, "bought together"),
        ({"tables.combat.columns": [-2, 0, 2]}, "steps of 1"),
        ({"regions.egypt.adjacent": ["israel"]}, "regions.egypt.adjacent must list mediterranean"),
        ({"strategies.1.declare": [4, 3]}, "more than its most"),
        ({"strategies.3.must_conquer": 1}, "deadline"),
        ({"rolls.reveal.min": 8}, "is above max"),
        ({"options.street_cap_delta": -11}, "below its foot"),
        ({"setup.placements": [{"unit": "us_air", "count": 4, "at": "us_box"}]}, "only 3"),
        ({"setup.placements": [{"unit": "us_air"}]}, "setup.placements.1: needs `at`"),
        ({"ep_cap": 6}, "write economy.ep_cap"),
    ],
)
def test_a_bad_change_is_refused_with_its_cause(changes, words):
    assert words in refusal(changes)

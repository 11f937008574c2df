"""Levers, settings and the schematic."""

from itertools import combinations

import pytest

from labsim.games import GAMES
from tests.terror_war.files.loading import load

GAME = GAMES["terror-war"]


def steps(scenario):
    return {step.words: step.changes for lever in GAME.levers(scenario) for step in lever.steps}


def test_levers_start_from_the_values_in_force():
    found = steps(load({"difficulty": "rung-7"}))
    assert found["yearly EP 2 to 4"] == {"options.income_delta": 1}
    assert found["starting Street 6 to 5"] == {"options.street_start_delta": 1}
    assert found["2 DO more a turn"] == {"options.diplomacy": "plus"}
    assert found["EP cap 8 to 5"] == {"options.ep_cap_delta": -3}
    assert "1 DO fewer a turn" not in found


def test_every_step_loads_and_changes_its_setting():
    scenario = load({"difficulty": "rung-1"}, "tw-total-war")
    for changes in steps(scenario).values():
        ((key, value),) = changes.items()
        assert GAME.setting(load(changes, scenario), key) == value != GAME.setting(scenario, key)


@pytest.mark.parametrize(
    ("key", "value", "name"),
    [
        ("units.iraq_army.cf", 1, "CF of Iraq Army"),
        ("street_track.max", 10, "street track max"),
        ("strategies.2.income", 5, "income of Total War"),
        ("rolls.propaganda.max", 3, "max of the propaganda roll"),
        ("economy.ep_cap", 8, "EP cap"),
    ],
)
def test_a_setting_has_a_value_and_a_name(key, value, name):
    assert (GAME.setting(load(), key), GAME.setting_name(load(), key)) == (value, name)


def test_the_schematic_has_room_for_the_14_countries():
    spaces = GAME.layout.spaces
    assert len(spaces) == 14
    assert all(max(abs(a.x - b.x), abs(a.y - b.y)) >= 1 for a, b in combinations(spaces, 2))
    assert ("iraq", "saudi-arabia") in GAME.layout.links
    assert GAME.tiles(load()).keys() == {space.id for space in spaces}

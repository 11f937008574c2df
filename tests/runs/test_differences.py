"""What differs between two scenarios, and which keys go together."""

import pytest

from labsim.games.differences import changed_keys, differences
from labsim.games.scenarios import load_scenario

LONDON = {"cards.london.like": "martyrdom-operation", "cards.london.ops": 2}
BID = {"handicap.side": "us", "handicap.marker": "aid", "handicap.count": 2}


def between(function, old, new, scenario="lets-roll"):
    game, before = load_scenario(scenario, old)
    return function(game, before, load_scenario(scenario, new)[1])


@pytest.mark.parametrize(
    "keys",
    [{}, {"us_posture": "soft"}, {"events": ["patriot-act"]}, {**LONDON, "prestige": 5}, BID],
)
def test_the_keys_are_those_that_were_changed_and_none_that_follow(keys):
    assert between(changed_keys, {}, {**keys, "name": "Second"}) == keys


def test_what_goes_is_none():
    assert between(changed_keys, LONDON | BID, {}) == {"cards.london": None, "handicap": None}


def test_a_difficulty_differs_by_its_definition_and_not_by_its_values():
    old = {"difficulty": "grim", "difficulties.grim.prestige": 3}
    new = {"difficulties.grim.prestige": 2}
    assert between(changed_keys, old, old | new) == new


def test_keys_go_together_if_they_are_of_one_thing_or_need_each_other():
    more_cells = {"rules.cells": 20, "countries.iraq.sleepers": 14}
    new = {**LONDON, "discard": ["london"], **BID, **more_cells, "funding": 5, "rules.hand_war": 7}
    for old, new in (({}, new), (new, {})):  # noqa: B020
        found = between(differences, old, new)
        assert sorted(sorted(each.name.split(", ")) for each in found) == [
            ["cards.london", "discard"],
            ["countries.iraq.sleepers", "rules.cells"],
            ["funding"],
            ["handicap"],
            ["rules.hand_war"],
        ]
        (alone,) = (each.scenario for each in found if each.name == "funding")
        assert alone == load_scenario("lets-roll", old | {"funding": new.get("funding", 9)})[1]


def test_terror_war():
    new = {"options.income_delta": 1, "street": 6, "units.iraq_army.cf": 1}
    found = between(differences, {}, new, "tw-historical")
    assert {each.name: each.changes for each in found} == {k: {k: v} for k, v in new.items()}

"""Supply (10.7), seen in whether a battle is on offer."""

import pytest

from tests.terror_war.rules.fronts import FOUR, occupied_iraq
from tests.terror_war.rules.support import Game


def may_attack(game, place):
    return place in game.play("battles").offered("battle")[0]


def afghan_front():
    return Game().invade("afghanistan").put("afghanistan", "us-82nd")


@pytest.mark.parametrize(
    ("bases", "fleet", "supplied"),
    [
        (["turkey"], "us-box", True),
        ([], "indian-ocean", True),
        ([], "mediterranean", False),
        ([], "us-box", False),
    ],
)
def test_supply_needs_a_base_or_a_fleet_off_the_coast(bases, fleet, supplied):
    game = Game().invade("iraq").put("iraq", "us-82nd").set(bases=bases).put(fleet, "us-5th-fleet")
    assert may_attack(game, "basra") == supplied


def test_r80_afghan_supply_through_pakistan_needs_no_base():
    assert may_attack(afghan_front().set(bases=[]), "kabul")


@pytest.mark.parametrize(
    "closed", [{"hostile": ["afghanistan", "pakistan"]}, {"pakistan_collapsed": True}]
)
def test_r36_without_pakistan_afghan_supply_needs_the_stans_or_iran(closed):
    assert not may_attack(afghan_front().set(**closed), "kabul")
    assert may_attack(afghan_front().set(**closed, bases="stans"), "kabul")
    assert may_attack(afghan_front().set(**closed, iran_allied=True), "kabul")


def test_r36_conquest_reopens_a_hostile_pakistan_but_not_a_collapsed_one():
    assert may_attack(afghan_front().conquer("pakistan"), "kabul")
    assert not may_attack(afghan_front().conquer("pakistan").set(pakistan_collapsed=True), "kabul")


def test_in_a_civil_war_only_units_on_objectives_may_attack():
    game = occupied_iraq().set(civil_war="iraq").put("iraq", "aq-weak-1", "us-82nd")
    game.set(face_up="aq-weak-1").answer(battle=["iraq"], join="yes").roll(3).play("battles")
    assert game.offered("join", FOUR[0])
    assert not game.offered("join", "us-82nd")

"""Counterinsurgency (10.11, R38, R39). The table: 4 or 5 destroys, 6 or more pacifies."""

from fractions import Fraction

import pytest

from tests.terror_war.rules.fronts import FOUR, GUARD, occupied_iraq, quiet
from tests.terror_war.rules.support import odds

STEP = "counterinsurgency"


def on_offer(game):
    return bool(game.play(STEP).offered(STEP))


def counter(game, *faces):
    return (game.roll(*faces) if faces else game).answer(counterinsurgency="yes").play(STEP)


def test_a_bare_garrison_finds_the_three_results_equally_likely():
    def result(game):
        counter(game.without_insurgents().conquer("iraq", *FOUR).put("iraq", "aq-weak-1"))
        return game.where("aq-weak-1"), bool(game.state.insurgency), game.state.ep

    third = Fraction(1, 3)
    assert odds(result) == {
        ("iraq", True, 4): third,
        ("pool", True, 4): third,
        ("iraq", False, 4): third,
    }


def modifier(game):
    return counter(game, 1).tally("coin_modifiers")


def test_ground_units_add_one_for_each_four_up_to_three():
    assert modifier(occupied_iraq().put("iraq", *GUARD[:3])) == 1
    assert modifier(occupied_iraq().put("iraq", *GUARD)) == 2
    crowd = occupied_iraq({"tables.insurgency.ground_units_per_drm": 1})
    assert modifier(crowd) == 3


def test_sof_count_once_and_elite_units_not_at_all():
    assert modifier(occupied_iraq().put("iraq", "us-sof-1", "us-sof-2")) == 2
    assert modifier(occupied_iraq().put("iraq", "us-ranger")) == 1


def test_intelligence_adds_two_in_its_own_country():
    assert modifier(occupied_iraq().set(coin_aided="iraq")) == 3
    assert modifier(occupied_iraq().set(coin_aided="afghanistan")) == 1


def test_the_uav_helps_one_roll():
    game = occupied_iraq().conquer("pakistan", *GUARD).put("us-box", "us-uav")
    game.answer(uav_mission="support-coin", uav_helps="yes").play("uav")
    assert counter(game, 1, 1).tally("coin_modifiers") == 1 + 1 + 1


@pytest.mark.parametrize(("limit", "rolls"), [(0, 0), (1, 1), (2, 2), (-1, 5)])
def test_r38_operations_a_turn_in_one_country(limit, rolls):
    game = counter(occupied_iraq({"rulings.coin_per_country": limit}), *[1] * rolls)
    assert (game.tally("coin_rolls"), game.state.ep) == (rolls, 5 - rolls)


def test_r38_it_may_begin_in_the_turn_of_conquest_and_not_before():
    assert on_offer(quiet().conquer("pakistan", *FOUR[:2]).set(garrisoned=[]))
    assert not on_offer(quiet().invade("iraq").put("iraq", *FOUR, "aq-weak-1"))


def test_r38_insurgents_on_an_objective_bar_it():
    game = quiet().conquer("afghanistan", *FOUR[:2]).set(garrisoned=[])
    assert not on_offer(game.put("tora-bora", "taliban-weak-1"))
    assert on_offer(game.put("afghanistan", "taliban-weak-1"))


@pytest.mark.parametrize(
    "bar",
    [{"ep": 0}, {"broken_force": True}, {"civil_war": "afghanistan"}, {"pakistan_collapsed": True}],
)
def test_what_else_bars_it(bar):
    assert on_offer(quiet().conquer("afghanistan", *FOUR))
    assert not on_offer(quiet().conquer("afghanistan", *FOUR).set(**bar))


def test_r40_a_short_garrison_bars_it():
    assert not on_offer(quiet().conquer("pakistan", *FOUR[:3]).put("pakistan", "us-sof-1"))
    assert not on_offer(occupied_iraq().put("iraq", FOUR[3]))


@pytest.mark.parametrize(
    ("agent", "allowed"), [("us-sof-1", True), ("cia-1", True), ("us-82nd", False)]
)
def test_r38_an_ally_needs_sof_or_cia(agent, allowed):
    game = quiet().set(insurgency="gulf-states", restive="gulf-states")
    assert on_offer(game.put("gulf-states", agent)) == allowed


def test_r38_a_conquest_needs_a_ground_unit():
    assert not on_offer(quiet().conquer("iraq").set(garrisoned=[]).put("iraq", "us-sof-1", "cia-1"))


@pytest.mark.parametrize(("country", "street"), [("iraq", 3), ("iran", 4)])
def test_pacification_calms_the_street_except_in_iran(country, street):
    game = counter(quiet().conquer(country, *FOUR), 5)
    assert (game.countries("pacified"), game.state.street) == ({country}, street)
    assert not game.play(STEP).offered(STEP)[1:]


def test_r39_pacify_takes_the_marker_then_acts_as_destroy():
    game = counter(occupied_iraq().put("iraq", "aq-weak-1"), 6)
    assert (game.state.insurgency, game.state.pacified, game.where("aq-weak-1")) == (0, 0, "iraq")
    counter(game, 6)
    assert (game.countries("pacified"), game.where("aq-weak-1")) == ({"iraq"}, "pool")


def test_r39_destroy_leaves_the_marker():
    game = counter(occupied_iraq().put("iraq", "aq-weak-1"), 4)
    assert (game.countries("insurgency"), game.state.pacified) == ({"iraq"}, 0)


def test_r39_destroy_picks_at_random():
    def survivor(game):
        game.without_insurgents().conquer("afghanistan", *FOUR)
        counter(game.put("afghanistan", "aq-weak-1", "taliban-weak-1"))
        return game.where("aq-weak-1"), game.where("taliban-weak-1")

    found = odds(survivor)
    assert found["pool", "afghanistan"] == found["afghanistan", "pool"] == Fraction(1, 6)


def test_r39_it_stays_legal_against_an_insurgent_in_a_pacified_country():
    game = counter(quiet().pacify("afghanistan", *FOUR).put("afghanistan", "aq-weak-1"), 3)
    assert (game.where("aq-weak-1"), game.state.street) == ("pool", 4)


def test_r39_any_death_of_the_last_insurgent_completes_the_pacification():
    game = occupied_iraq().put("iraq", "aq-weak-1").set(insurgency=[], face_up="aq-weak-1")
    assert game.answer(target=["aq-weak-1"]).roll(1).play("strikes").countries("pacified") == {
        "iraq"
    }

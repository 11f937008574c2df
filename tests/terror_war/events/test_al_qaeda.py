"""The insurgents' offensives, and the other events of Afghanistan and Iraq."""

from fractions import Fraction

import pytest

from tests.terror_war.rules.fronts import FOUR, GUARD, PHASE_D, occupied_iraq, only, quiet
from tests.terror_war.rules.support import Game, odds

TALIBAN = ("taliban-weak-1", "taliban-weak-2")
OBJECTIVES = ("kabul", "kandahar", "tora-bora")
END = "end-of-turn"


def test_civilian_casualties_stir_the_street_in_iraq_and_recruit_in_afghanistan():
    def result(game):
        game.without_insurgents().conquer("iraq", *FOUR).conquer("afghanistan", *GUARD)
        return game.event("civilian-casualties").state.street, game.tally("taliban_recruits")

    assert odds(result) == {(5, 0): Fraction(2, 3), (4, 1): Fraction(1, 3)}


@pytest.mark.parametrize(
    ("unit", "fate"), [("us-sof-1", "applied"), ("italy", "void"), ("cia-1", "void")]
)
def test_r95_civilian_casualties_need_us_units_there(unit, fate):
    assert (
        quiet().invade("iraq").put("iraq", unit).roll(1).event("civilian-casualties").fate == fate
    )


def test_the_extra_taliban_unit_overflows_a_pacified_afghanistan():
    game = quiet().pacify("afghanistan", *FOUR)
    game.roll(5).event("civilian-casualties").roll(5).event("civilian-casualties")
    assert [game.where(unit) for unit in TALIBAN] == ["afghanistan", "pakistan"]


def test_there_may_be_no_taliban_unit_to_add():
    game = quiet({"units.taliban_weak.count": 0, "units.taliban_strong.count": 0})
    game.conquer("afghanistan", *FOUR).roll(5).event("civilian-casualties")
    assert game.tally("taliban_recruits") == 0


def offensive(game, *faces):
    return game.put("pakistan", *TALIBAN).roll(*faces).event("taliban-offensive", PHASE_D)


def held_afghanistan(*stronger):
    """One unit on each objective, and another on these."""
    game = quiet().conquer("afghanistan", *FOUR[:3])
    for objective, unit in zip(stronger, GUARD, strict=False):
        game.put(objective, unit)
    return game


def test_an_offensive_needs_two_insurgents_in_afghanistan_and_pakistan():
    game = quiet().put("pakistan", TALIBAN[0]).put("iraq", "aq-weak-2")
    assert game.event("taliban-offensive").fate == "void"
    assert game.put("afghanistan", "aq-weak-1").event("taliban-offensive").fate == "applied"


@pytest.mark.parametrize(
    ("stronger", "target"),
    [((), "kandahar"), (("kandahar",), "tora-bora"), (("kandahar", "tora-bora"), "kabul")],
)
def test_r54_the_offensive_takes_the_weakest_objective_with_one_unit(stronger, target):
    game = offensive(held_afghanistan(*stronger), 4)
    assert sorted(game.where(unit) for unit in TALIBAN) == ["afghanistan", target]
    assert game.state.face_up == game.units(*TALIBAN)


def test_r54_weakest_means_strength_before_reinforcement():
    game = held_afghanistan().set(upgraded=FOUR[1]).put("afghanistan", "us-82nd")
    assert offensive(game.answer(reinforce=only("us-82nd")), 3).where("us-82nd") == "tora-bora"


def test_r54_in_an_uninvaded_afghanistan_an_empty_objective_is_simply_taken():
    game = Game().put("pakistan", TALIBAN[1]).event("taliban-offensive", PHASE_D, END)
    assert [game.at(place) for place in OBJECTIVES] == [{TALIBAN[0]}, {TALIBAN[1]}, {"aq-weak-1"}]
    assert (game.tally("battles"), game.state.offensive, game.state.invaded) == (0, False, 0)


def test_r93_insurgents_on_objectives_add_their_strength_and_keep_them():
    game = held_afghanistan("tora-bora").put("tora-bora", FOUR[0]).put("kabul", "taliban-strong")
    assert offensive(game, 6).tally("battle_columns") == -3
    assert game.where("taliban-strong") == "kabul"


def test_the_offensive_goes_on_face_up_and_new_arrivals_join_it():
    game = offensive(held_afghanistan(), 3).play(END).set(street=0).play("recruiting")
    assert game.state.face_up == game.units(*TALIBAN)
    assert game.where("taliban-strong") == "pakistan"
    assert game.roll(1).play(PHASE_D).tally("battle_columns") == -1 - 3


def test_the_offensive_ends_with_a_turn_that_leaves_no_insurgent_in_afghanistan():
    game = offensive(held_afghanistan(), 3).put("pool", TALIBAN[0]).put("pakistan", TALIBAN[1])
    assert game.play(END, PHASE_D).where(TALIBAN[1]) == "pakistan"


def test_r19_the_taliban_surge_into_a_pacified_afghanistan_and_it_stays_so():
    game = offensive(quiet().pacify("afghanistan", *FOUR), 3)
    assert (game.countries("pacified"), game.state.insurgency) == ({"afghanistan"}, 0)
    assert game.within("afghanistan") >= set(TALIBAN)


def test_an_abandoned_afghanistan_relapses_without_a_fight():
    game = quiet().pacify("afghanistan").set(abandoned="afghanistan", garrisoned=[])
    offensive(game.put("pakistan", "aq-weak-1"))
    assert (game.countries("insurgency"), game.state.pacified) == ({"afghanistan"}, 0)


def test_the_operation_in_iraq_needs_the_marker_and_a_unit():
    assert occupied_iraq().event("aq-iraq-operation").fate == "void"
    unmarked = occupied_iraq().put("iraq", "aq-weak-1").set(insurgency=[])
    assert unmarked.event("aq-iraq-operation").fate == "void"


def test_r54_iraqi_ties_fall_at_random_among_cities_that_are_not_al_qaedas():
    def city(game):
        game.without_insurgents().conquer("iraq", FOUR[0]).put("basra", "aq-weak-2")
        return game.put("iraq", "aq-weak-1").event("aq-iraq-operation", PHASE_D).where("aq-weak-1")

    assert odds(city) == {"fallujah": Fraction(1, 2), "mosul": Fraction(1, 2)}


def test_r94_the_operation_in_iraq_rolled_twice_is_one_attack_and_is_not_repeated():
    game = occupied_iraq().put("iraq", "aq-weak-1").event("aq-iraq-operation")
    assert game.roll(2).event("aq-iraq-operation", PHASE_D, END, PHASE_D).tally("battles") == 1


@pytest.mark.parametrize(
    ("country", "year", "modifier"),
    [
        ("afghanistan", 2002, -1),
        ("afghanistan", 2003, -1),
        ("afghanistan", 2004, 1),
        ("iraq", 2002, 1),
    ],
)
def test_r46_corruption_hinders_afghan_counterinsurgency_for_the_next_two_turns(
    country, year, modifier
):
    game = quiet().conquer(country, *FOUR).event("afghan-corruption").set(year=year)
    game.answer(counterinsurgency="yes").roll(1).play("counterinsurgency")
    assert game.tally("coin_modifiers") == modifier


@pytest.mark.parametrize("bar", [{"bin_laden": "gone"}, {"civil_war": "pakistan"}])
def test_bin_laden_is_not_found_when_dead_or_during_pakistans_civil_war(bar):
    assert quiet().set(**bar).event("bin-laden-found").fate == "void"


def test_bin_laden_found_faces_one_attempt_if_a_marker_is_with_him():
    assert quiet().roll(2).event("bin-laden-found").where("bin-laden") == "pakistan"
    assert quiet().roll(1, 2).event("bin-laden-found").where("bin-laden") == "gone"
    twice_watched = quiet().put("europe-box", "cia-1").roll(1, 3).event("bin-laden-found")
    assert twice_watched.where("bin-laden") == "europe-box"

"""Israel's pre-emption, the Gulf War and Iran's bomb (11.10, 11.11, 11.26)."""

from fractions import Fraction

import pytest

from tests.terror_war.rules.fronts import FOUR, IRAN_ARMY, PHASE_D, occupied_iraq, only, quiet
from tests.terror_war.rules.support import board, chance, odds

PREEMPT = "israel-preempts-iran"
FLEETS = ("us-5th-fleet", "us-6th-fleet")
MISS = 6
DIVISIONS = ("us-82nd", "us-4th-mech", "us-3rd-mech")


def with_chit_unseen(game):
    """3.2: one counter of two."""
    return game.set(bomb=game.match.dice.below(2) == 0)


def without_hezbollah(game):
    return game.put("gone", "hezbollah-1", "hezbollah-2", "hezbollah-missile")


@pytest.mark.parametrize(
    ("fleets", "expected"), [(0, Fraction(1, 4)), (1, Fraction(1, 6)), (2, Fraction(1, 12))]
)
def test_check_20_a_gulf_war_ends_the_game(fleets, expected):
    def lost(game):
        with_chit_unseen(game).put("mediterranean", *FLEETS[:fleets])
        return game.event("gulf-war", PHASE_D).ending == "iranian-nuclear"

    assert chance(lost) == expected


def test_check_21_iran_replies_with_a_missile_or_tries_a_nuclear_one():
    def reply(game):
        without_hezbollah(with_chit_unseen(game)).event(PREEMPT)
        return "nuclear" if game.tally("perils") else game.where("iran-missile")

    found = odds(reply)
    assert (found["fired"], found["nuclear"]) == (Fraction(2, 3), Fraction(1, 12))


@pytest.mark.parametrize("striker", ["israel-air", "israel-missile"])
def test_israel_strikes_the_facility_at_plus_one(striker):
    def destroyed(game):
        without_hezbollah(game).answer(israeli_striker=striker).event(PREEMPT)
        return not game.state.facility

    assert chance(destroyed) == Fraction(1, 3)


def test_r51_hezbollah_attacks_once_and_fires_and_a_five_from_iran_does_nothing():
    """Two 1s against two 2s and the air unit."""
    game = quiet().roll(MISS, 4, 1, 5).event(PREEMPT, PHASE_D)
    assert (game.tally("battles"), game.tally("battle_columns")) == (1, 4)
    assert (game.at("lost"), game.where("israel-sof")) == ({"hezbollah-1"}, "tel-aviv")
    assert (game.state.street, game.state.bomb_known, game.countries("hostile")) == (
        6,
        False,
        {"iran"},
    )


@pytest.mark.parametrize(
    ("sea", "face", "street"), [("indian-ocean", 3, 6), ("mediterranean", 3, 5)]
)
def test_r44_irans_missile_raises_the_street_unless_a_fleet_stops_it(sea, face, street):
    game = without_hezbollah(quiet()).put(sea, "us-5th-fleet").roll(MISS, 1, face)
    assert game.event(PREEMPT).state.street == street


@pytest.mark.parametrize(("face", "ending"), [(3, "iranian-nuclear"), (4, None)])
def test_r51_the_bomb_uses_the_gulf_wars_roll_even_once_the_facility_is_hit(face, ending):
    game = without_hezbollah(quiet()).set(bomb=True).roll(1, 6, face)
    assert game.event(PREEMPT).ending == ending


def test_r90_with_no_facility_and_no_iranian_missile_the_rest_of_the_event_goes_on():
    game = quiet().set(facility=False).put("gone", "iran-missile").roll(4, MISS, 1).event(PREEMPT)
    assert (game.tally("battles"), game.offered("israeli-striker")) == (1, [])


def test_an_iran_shown_empty_handed_by_israel_never_gets_the_bomb():
    game = without_hezbollah(quiet()).roll(MISS, 6).event(PREEMPT)
    assert game.event("iranian-nukes").fate == "void"


def test_an_iran_shown_empty_handed_by_the_gulf_war_still_may():
    state = quiet().roll(MISS).event("gulf-war", PHASE_D).event("iranian-nukes").state
    assert (state.bomb, state.bomb_known) == (True, True)


def test_iran_needs_its_facility_to_get_the_bomb():
    assert quiet().set(facility=False).event("iranian-nukes").fate == "void"


def gulf_war(game, *faces):
    return game.roll(*faces).event("gulf-war", PHASE_D)


def test_a_bomb_that_fails_is_gone():
    game = gulf_war(quiet().set(bomb=True), MISS, 4)
    assert (game.ending, game.state.bomb, game.state.bomb_known) == (None, False, True)


@pytest.mark.parametrize(("face", "next_turn"), [(MISS, 5), (1, 4)])
def test_the_gulf_war_costs_two_ep_then_one_and_a_struck_field_one_more(face, next_turn):
    game = gulf_war(quiet(), face)
    assert (game.state.ep, game.countries("hostile")) == (3, {"iran"})
    assert game.state.oil_down[board.KUWAIT] == 0
    assert game.set(year=2002).play("income").state.ep == next_turn
    assert game.set(year=2003, ep=0).play("income").state.ep == 3


def test_iran_leaves_an_unconquered_or_abandoned_iraq_alone():
    invaded = quiet().invade("iraq").put("mosul", FOUR[0])
    abandoned = quiet().conquer("iraq").set(abandoned="iraq")
    for game in (invaded, abandoned):
        assert not gulf_war(game, MISS).within("iraq") & set(IRAN_ARMY)


def test_r91_half_the_army_attacks_each_city_and_the_air_unit_takes_the_better_odds():
    """Two 2s against 3 in Basra, then two 2s and the air 1 against 1 in Baghdad."""
    game = gulf_war(occupied_iraq().put("basra", "us-82nd", "us-4th-mech"), MISS, 3, 1)
    assert game.tally("battle_columns") == -1 - 4
    assert len(game.at("baghdad")) == len(game.at("baghdad") & set(IRAN_ARMY[2:])) == 1
    assert game.play(PHASE_D).tally("battles") == 2


def test_iran_passes_over_a_city_that_al_qaeda_holds():
    game = gulf_war(occupied_iraq().put("mosul", FOUR[0]).put("baghdad", "aq-weak-1"), MISS, 6)
    assert (game.tally("battles"), game.at("baghdad")) == (1, {"aq-weak-1"})


def iran_in_basra():
    game = occupied_iraq().put("baghdad", *DIVISIONS)
    gulf_war(game, MISS, 6, 4)
    assert game.at("basra") == {"iran-army-1"}
    return game


def test_r41_an_iranian_unit_in_basra_must_be_attacked_and_is_replaced_at_home():
    game = iran_in_basra().answer(join=only(*DIVISIONS, "us-bomber"), enemy_loss="iran-army-1")
    game.roll(5).play("battles")
    assert (game.offered("battle")[0], game.where("iran-army-1")) == ({"basra"}, "tehran")
    assert game.countries("invaded") == {"iraq"}


def test_an_iranian_unit_abroad_goes_home_when_iran_stops_being_hostile():
    game = iran_in_basra().set(dos=1).answer(diplomacy="regime-change", regime_change_in="iran")
    assert game.roll(6).play("diplomacy").where("iran-army-1") == "tehran"


def test_an_invaded_iran_strikes_twice_in_all_and_its_army_attacks_once():
    game = gulf_war(occupied_iraq().invade("iran").put("iran", "us-82nd"), 6, 6, MISS, MISS)
    assert (game.tally("battles"), game.where("us-82nd")) == (2, "iran")


def test_r53_the_turn_after_a_gulf_war_small_axis_may_be_adopted_afresh_with_no_roll():
    game = quiet(strategy="small-axis").conquer("afghanistan", *FOUR).set(invasions=1)
    gulf_war(game, MISS).play("movement")
    game.set(year=2002).answer(change_strategy="yes", strategy="small-axis")
    game.play("strategy", "movement")
    assert ["iran" in places for places in game.offered("move", "us-82nd")] == [False, True]


@pytest.mark.parametrize(("count", "columns"), [(0, 0), (1, -2), (3, -4 - 1), (8, -5 - 5)])
def test_an_army_of_any_size_is_halved_with_the_odd_unit_against_basra(count, columns):
    game = occupied_iraq({"units.iran_army.count": count}).luck().event("gulf-war", PHASE_D)
    assert game.tally("battle_columns") == columns

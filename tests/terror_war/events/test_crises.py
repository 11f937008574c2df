"""The wars abroad, the units that events take, and the economy."""

from fractions import Fraction

import pytest

from tests.terror_war.rules.fronts import FOUR, GUARD, asked_of
from tests.terror_war.rules.support import Game, chance, odds

IGNORE = {"rulings.unmet_requirement": "ignore"}
AIR = ("us-air-1", "us-air-2", "us-bomber")


def test_korea_takes_a_fleet_and_an_air_unit_of_the_players_choice():
    game = Game().put("indian-ocean", "us-air-1").answer(event_takes="us-air-2")
    game.roll(6).event("korean-conflict")
    assert game.offered("event-takes") == [{"us-5th-fleet"}, set(AIR)]
    assert game.at("asia-box") == {"us-5th-fleet", "us-air-2"}
    assert game.where("us-air-1") == "us-box"


def test_r46_units_lent_to_korea_miss_a_turn_and_return_with_its_arrivals():
    game = Game().invade("iraq").answer(event_takes="us-bomber").roll(6).event("korean-conflict")
    game.set(year=2002).play("air-and-sea", "strikes", "arrivals")
    assert asked_of(game, "station") == {"us-air-1", "us-air-2"}
    assert asked_of(game, "target") == set()
    assert asked_of(game, "entry") == {"us-5th-fleet", "us-bomber"}


@pytest.mark.parametrize("missing", [("us-5th-fleet",), AIR])
def test_r45_korea_without_a_fleet_or_an_air_unit(missing):
    assert Game().put("pool", *missing).event("korean-conflict").ending == "unmet-requirement"
    game = Game(changes=IGNORE).put("pool", *missing).roll(6).event("korean-conflict")
    assert (game.ending, len(game.at("asia-box"))) == (None, 1)


@pytest.mark.parametrize(
    ("first", "second"), [("somali-pirates", "korean-conflict"), ("far-east-cells",) * 2]
)
def test_r45_an_event_is_void_if_the_turns_first_has_just_taken_its_unit(first, second):
    game = Game().event(first).event(second)
    assert (game.ending, game.fate) == (None, "void")


def test_korea_escalates_on_a_third_of_its_rolls_and_is_never_fatal():
    def result(game):
        return game.event("korean-conflict").ending, game.state.korea_escalated

    assert odds(result) == {(None, True): Fraction(1, 3), (None, False): Fraction(2, 3)}


@pytest.mark.parametrize(
    ("units", "escalated", "faces"),
    [
        ((), False, 1),
        ((), True, 2),
        (("us-82nd", "us-sof-1", "cia-1"), False, 1),
        (("us-82nd", "us-air-1"), False, 0),
        (("us-82nd", "us-5th-fleet"), True, 1),
        (FOUR, True, 0),
    ],
)
def test_the_far_east_war(units, escalated, faces):
    def lost(game):
        game.put("asia-box", *units).put("europe-box", *GUARD).set(korea_escalated=escalated)
        return game.event("far-east-war").ending == "far-east-war"

    assert chance(lost) == Fraction(faces, 6)


@pytest.mark.parametrize(("box", "faces"), [("asia-box", 1), ("europe-box", 0)])
def test_the_war_in_europe(box, faces):
    def lost(game):
        game.set(crisis_survived=True).put(box, *FOUR[:2])
        return game.event("european-war").ending == "european-war"

    assert chance(lost) == Fraction(faces, 6)


def test_war_in_europe_needs_a_crisis_with_no_boom_since():
    assert Game().event("european-war").fate == "void"
    game = Game().roll(2).event("economic-collapse")
    assert game.roll(6).event("european-war").fate == "applied"
    assert game.event("economic-boom").event("european-war").fate == "void"


def test_pirates_need_a_fleet_at_sea():
    assert Game().put("us-box", "us-5th-fleet").event("somali-pirates").fate == "void"


def test_r46_pirates_keep_a_chosen_fleet_away_until_the_next_arrivals():
    game = (
        Game().put("mediterranean", "us-6th-fleet", "us-air-1").answer(event_takes="us-6th-fleet")
    )
    game.event("somali-pirates")
    assert (game.at("mediterranean"), game.where("us-5th-fleet")) == (set(), "indian-ocean")
    assert game.set(year=2002).play("air-and-sea").where("us-6th-fleet") == "transit"
    assert game.play("arrivals").where("us-6th-fleet") == "us-box"


def test_cells_keep_a_us_sof_unit_away_for_three_turns():
    game = Game().event("far-east-cells").answer(entry="us-box")
    assert game.set(year=2003).play("arrivals").where("us-sof-1") == "transit"
    assert game.set(year=2004).play("arrivals").where("us-sof-1") == "us-box"


def test_cells_may_take_the_australians_who_can_be_bought_again_in_three_turns():
    game = Game().put("asia-box", "australia-sof", "uk-sof").answer(event_takes="australia-sof")
    assert game.event("far-east-cells").offered("event-takes") == [{"us-sof-1", "australia-sof"}]
    game.set(year=2003).play("purchases").set(year=2004).play("purchases")
    assert ["australian" in options for options in game.offered("purchase")] == [False, True]


@pytest.mark.parametrize(("changes", "ending"), [(None, "unmet-requirement"), (IGNORE, None)])
def test_r45_cells_with_no_sof_to_send(changes, ending):
    game = Game(changes=changes).event("far-east-cells", "enemy-operations")
    assert game.set(year=2002).event("far-east-cells").ending == ending


@pytest.mark.parametrize(("ep", "collapse", "crisis"), [(2, 1, 3), (3, 0, 3), (6, 0, 2), (8, 0, 2)])
def test_ep_in_hand_steady_the_economy(ep, collapse, crisis):
    def result(game):
        game.set(ep=ep).event("economic-collapse")
        return game.ending or game.state.crisis_pending

    found = odds(result)
    assert found.get("economic-collapse", 0) == Fraction(collapse, 6)
    assert found[True] == Fraction(crisis, 6)


@pytest.mark.parametrize("face", [2, 6])
def test_economic_collapse_is_void_during_a_crisis_and_after_a_sound_result(face):
    assert Game().roll(face).event("economic-collapse").event("economic-collapse").fate == "void"


@pytest.mark.parametrize(("before", "after"), [(2, 5), (7, 8)])
def test_a_boom_pays_at_once_up_to_the_cap(before, after):
    assert Game().set(ep=before).event("economic-boom").state.ep == after

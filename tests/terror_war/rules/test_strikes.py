"""Air, fleet and UAV strikes (10.9, 10.10, 13.3), and the US nuclear strike."""

from fractions import Fraction

import pytest

from tests.terror_war.rules.fronts import FOUR, asked_of, occupied_iraq, only, quiet
from tests.terror_war.rules.support import Game, chance, odds


def targets(game, striker="us-bomber"):
    return set().union(*game.play("strikes").offered("target", striker)) - {"done"}


def with_uav(game):
    return game.put("us-box", "us-uav").set(year=2003)


def test_r35_air_units_and_fleets_strike_only_once_a_country_is_invaded():
    assert targets(Game().declare("afghanistan", "iraq", "iran")) == set()
    assert targets(Game().invade("afghanistan")) == {"aq-weak-1", "taliban-weak-1"}
    assert targets(Game().invade("iran"), "us-5th-fleet") == {
        "iran-air",
        "iran-missile",
        "facility",
    }


def test_r37_air_cannot_strike_a_face_down_unit():
    assert targets(occupied_iraq().put("iraq", "aq-weak-1")) == set()


def test_air_keeps_out_of_an_egypt_that_israel_conquered():
    game = quiet().set(israeli_conquests=["egypt", "syria"])
    game.put("egypt", "aq-weak-1").put("syria", "aq-weak-2").set(face_up=["aq-weak-1", "aq-weak-2"])
    assert targets(game) == {"aq-weak-2"}


def test_only_the_bomber_strikes_from_a_box():
    game = Game().invade("iraq").put("turkey", "us-air-1").put("us-box", "us-6th-fleet")
    assert asked_of(game.play("strikes"), "target") == {"us-air-1", "us-bomber", "us-5th-fleet"}


@pytest.mark.parametrize("markers", [0, 1, 3])
def test_strikes_stop_when_the_markers_run_out(markers):
    game = Game(changes={"limits.us_strike_markers": markers}).invade("iraq")
    game.put("turkey", "us-air-1").put("gulf-states", "us-air-2").answer(target="iraq-missile")
    assert game.roll(*[6] * markers).play("strikes").tally("strikes") == markers


def test_r44_low_hits_and_a_facility_is_harder():
    def struck(game, target):
        return game.invade("iran").answer(target=[target]).play("strikes")

    assert chance(lambda game: struck(game, "iran-air").where("iran-air") == "gone") == Fraction(
        1, 2
    )
    assert chance(lambda game: not struck(game, "facility").state.facility) == Fraction(1, 3)
    assert not struck(Game().roll(2), "facility").state.facility


def test_a_struck_insurgent_goes_back_to_the_pool():
    game = Game().invade("afghanistan").answer(target=["aq-weak-1"]).roll(3).play("strikes")
    assert (game.where("aq-weak-1"), game.tally("killed_by_air")) == ("pool", 1)


def test_the_uav_strikes_insurgents_anywhere_and_the_facility_of_a_hostile_iran():
    game = with_uav(Game()).put("pakistan", "aq-weak-2").answer(uav_mission="strike")
    game.roll(6).play("uav").declare("iran").set(struck=[]).roll(6).play("uav")
    insurgents = {"aq-weak-1", "taliban-weak-1", "pakistan"}
    assert game.offered("target") == [insurgents, insurgents | {"facility"}]


@pytest.mark.parametrize(("face_up", "expected"), [(["aq-weak-1"], 4), ([], 2)])
def test_r37_the_uav_kills_a_face_down_unit_at_plus_two(face_up, expected):
    def killed(game):
        with_uav(game.without_insurgents()).put("pakistan", "aq-weak-1").set(face_up=face_up)
        return game.answer(uav_mission="strike").play("uav").where("aq-weak-1") == "pool"

    assert chance(killed) == Fraction(expected, 6)


def test_r86_the_uav_takes_the_facilitys_modifier():
    def destroyed(game):
        with_uav(game).declare("iran").answer(uav_mission="strike", target="facility")
        return not game.play("uav").state.facility

    assert chance(destroyed) == Fraction(1, 2)


def test_the_uav_needs_no_strike_marker():
    game = with_uav(Game(changes={"limits.us_strike_markers": 1})).invade("afghanistan")
    game.answer(uav_mission="strike", target="aq-weak-1").roll(6, 6).play("uav", "strikes")
    assert game.tally("strikes") == 2


@pytest.mark.parametrize(
    ("year", "bin_laden", "offered"),
    [(2007, "pool", False), (2008, "pool", True), (2008, "gone", False)],
)
def test_leadership_strikes_begin_in_2008(year, bin_laden, offered):
    game = with_uav(Game()).set(year=year, bin_laden=bin_laden).play("uav")
    assert ("leadership-strike" in game.offered("uav-mission")[0]) == offered


@pytest.mark.parametrize(
    ("mission", "column"), [("support-battle", 1), ("support-coin", 0), ("done", 0)]
)
def test_the_uav_joins_a_battle_only_if_that_is_its_mission(mission, column):
    game = with_uav(quiet()).invade("iraq").put("iraq", FOUR[0])
    game.answer(uav_mission=mission, battle=["basra"], join=only("us-uav")).roll(3)
    assert game.play("uav", "battles").tally("battle_columns") == column


def test_of_two_uavs_each_flies_and_one_gives_support():
    game = quiet({"units.us_uav.count": 2}).invade("iraq").put("us-box", "us-uav-1", "us-uav-2")
    game.put("iraq", FOUR[0], "aq-weak-1").answer(uav_mission=["support-battle", "strike"])
    game.answer(battle=["basra"], join=only("us-uav-1", "us-uav-2")).roll(1, 3)
    game.play("uav", "battles")
    assert game.offered("uav-mission")[1] == {"done", "strike"}
    assert (game.where("aq-weak-1"), game.tally("battle_columns")) == ("pool", 1)


def test_check_19_a_us_nuclear_strike_draws_half_the_time():
    def ending(game):
        return game.declare("iraq").answer(nuclear_strike="yes").play("strikes").ending

    assert odds(ending, changes={"options.us_nuclear_strike": True}) == {
        "draw-us-nuclear": Fraction(1, 2),
        "us-nuclear": Fraction(1, 2),
    }
    assert odds(ending) == {None: 1}

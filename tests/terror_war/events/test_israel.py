"""Israel's wars and its peace (11.6, 11.7, 11.12, 11.14)."""

from fractions import Fraction

import pytest

from tests.terror_war.rules.fronts import FOUR, PHASE_D, SYRIA_ARMY, asked_of, only, quiet
from tests.terror_war.rules.support import chance, odds

ISRAEL_ARMY = ("israel-army-1", "israel-army-2")


def syrian_war(game, *faces):
    """Three 2s against two 2s and the air unit: column 0, at -1 for the SOF."""
    return game.roll(*faces).event("israeli-syrian-war", PHASE_D)


def test_syria_turns_hostile_and_attacks_with_everything():
    game = syrian_war(quiet(), 3)
    assert (game.countries("hostile"), game.state.street) == ({"syria"}, 5)
    assert (game.tally("battle_columns"), game.at("lost")) == (0, {"syria-army-1"})


def test_r49_syria_attacks_every_turn_and_israels_sof_helps_once():
    game = syrian_war(quiet(), 5)
    assert (game.at("lost"), game.where("israel-sof")) == (set(), "gone")
    game.roll(5).play(PHASE_D)
    assert game.offered("own-loss") == [{*ISRAEL_ARMY, "israel-air"}]


def test_r49_the_war_ends_with_syrias_army_but_syria_stays_hostile():
    game = syrian_war(quiet().put("lost", *SYRIA_ARMY[1:]), 6)
    assert (game.state.syrian_war, game.countries("hostile")) == (False, {"syria"})
    assert game.state.israeli_conquests == 0
    assert game.set(year=2002).play("income", PHASE_D).at("damascus") == set(SYRIA_ARMY)


def test_r49_the_war_ends_when_syria_stops_being_hostile():
    game = syrian_war(quiet(), 5).set(dos=1)
    game.answer(diplomacy="regime-change", regime_change_in="syria").roll(6)
    assert game.play("diplomacy", PHASE_D).tally("battles") == 1


def test_r49_the_us_may_invade_syria_under_any_strategy_and_so_end_the_war():
    game = syrian_war(quiet().adopt("freedom-fighters"), 5).put("lost", *SYRIA_ARMY)
    game.answer(move={"us-82nd": "damascus"}).play("movement", PHASE_D)
    assert (game.countries("conquered"), game.state.syrian_war) == ({"syria"}, False)


def test_r49_the_us_reinforces_from_the_second_turn_through_troops_in_israel():
    game = syrian_war(quiet().put("mediterranean", "us-5th-fleet"), 5)
    assert not game.offered("reinforce")
    game.answer(move={"us-82nd": "tel-aviv"}, reinforce=only("us-5th-fleet")).roll(5)
    assert game.play("movement", PHASE_D).tally("battle_columns") == 2
    assert asked_of(game, "reinforce") == {"us-5th-fleet", "us-bomber", "us-1st-marine"}


def overrun_israel(game):
    """One 2 is left against three: column +4, which any die wins."""
    return game.put("lost", ISRAEL_ARMY[0], "israel-air").put("gone", "israel-sof")


def test_check_19_israels_last_resort_succeeds():
    def ending(game):
        overrun_israel(game).event("israeli-syrian-war", PHASE_D)
        return game.ending, game.state.israel_occupied

    assert odds(ending) == {
        ("draw-israeli-nuclear", False): Fraction(5, 6),
        (None, True): Fraction(1, 6),
    }


def test_the_last_resort_needs_the_air_unit_or_the_missile():
    game = syrian_war(overrun_israel(quiet()).put("fired", "israel-missile"), 1)
    assert (game.ending, game.state.israel_occupied, game.state.syrian_war) == (None, True, False)
    assert game.set(year=2002).play("new-year", "income").at("tel-aviv") == set()


def test_r88_us_troops_keep_israel_from_falling():
    game = overrun_israel(quiet()).put("tel-aviv", *FOUR).answer(own_loss=ISRAEL_ARMY[1])
    syrian_war(game, 5)
    assert game.where(ISRAEL_ARMY[1]) == "lost"
    assert (game.state.israel_occupied, game.state.syrian_war) == (False, True)


def after_the_syrian_war(changes=None):
    return (
        quiet(changes).event("israeli-syrian-war").set(syrian_war=False).put("gone", "israel-sof")
    )


def arab_war(game, *faces):
    return game.roll(*faces).event("arab-israeli-war", PHASE_D)


def test_r89_the_arab_war_needs_a_syrian_war_that_is_over_and_an_arab_army_that_may_fight():
    assert quiet().event("arab-israeli-war").fate == "void"
    assert quiet().event("israeli-syrian-war").event("arab-israeli-war").fate == "void"
    game = after_the_syrian_war().conquer("syria").set(insurgency=["syria", "egypt"])
    assert game.event("arab-israeli-war").fate == "void"


def test_israel_mobilises_and_attacks_syria_and_then_all_of_it_defends():
    """Two 2s and the air unit against 6; then Syria's 6 against three 2s and the air unit."""
    game = arab_war(after_the_syrian_war().put("lost", "israel-air"), 3, 5)
    assert (game.tally("battles"), game.tally("battle_columns"), game.at("lost")) == (
        2,
        0 + 2,
        set(),
    )
    assert game.play(PHASE_D).tally("battles") == 2


def test_r50_a_syria_that_israel_wipes_out_is_in_insurgency_and_egypt_attacks():
    game = arab_war(after_the_syrian_war().put("lost", *SYRIA_ARMY[1:]), 1, 6)
    assert game.countries("israeli_conquests") == game.countries("insurgency") == {"syria"}
    assert (game.tally("battle_columns"), game.state.hostile) == (4 + 5, 0)
    assert (game.tally("enemy_losses"), game.state.egypt_defeated) == (2, False)


def test_r50_israels_conquest_needs_no_garrison_but_blocks_victory_until_pacified():
    game = arab_war(after_the_syrian_war().put("lost", *SYRIA_ARMY[1:]), 1, 1)
    assert game.state.egypt_defeated
    game.adopt("small-axis").play("end-of-turn")
    assert game.state.garrisoned == 0
    assert game.set(bin_laden="gone").play("end-of-turn").ending is None
    assert game.set(insurgency=0, pacified="syria").play("end-of-turn").ending == "victory"


def test_r87_the_us_may_pacify_israels_conquest_without_invading_it():
    game = arab_war(after_the_syrian_war().put("lost", *SYRIA_ARMY[1:]), 1, 1)
    game.answer(move={"us-82nd": "damascus"}, counterinsurgency="yes").roll(6)
    game.play("movement", "counterinsurgency")
    assert (game.countries("pacified"), game.state.invaded) == ({"syria"}, 0)


def test_with_syria_in_insurgency_israel_attacks_egypt():
    game = arab_war(after_the_syrian_war().conquer("syria", *FOUR), 4)
    assert (game.countries("israeli_conquests"), game.state.egypt_defeated) == ({"egypt"}, True)


def test_only_us_units_already_in_israel_take_part_in_the_arab_war():
    game = after_the_syrian_war().put("tel-aviv", FOUR[0]).put("mediterranean", "us-5th-fleet")
    assert arab_war(game, 3, 6).tally("battle_columns") == 0 + 3
    assert not game.offered("reinforce") + game.offered("defensive-striker")


def test_israel_overrun_in_the_arab_war_tries_its_last_resort():
    changes = {"units.israel_army.count": 1, "units.israel_air.count": 0}
    assert arab_war(after_the_syrian_war(changes), 1, 2).ending == "draw-israeli-nuclear"


@pytest.mark.parametrize(("helped", "expected"), [("no", Fraction(1, 3)), ("yes", Fraction(1, 2))])
def test_check_23_the_peace_accord(helped, expected):
    def result(game):
        state = game.set(dos=2).answer(help_accord=helped).event("peace-accord").state
        return state.peace_accord, state.street, state.dos

    dos = 1 if helped == "yes" else 2
    assert odds(result) == {(True, 2, dos): expected, (False, 4, dos): 1 - expected}


def test_r50_a_failed_accord_is_used_up():
    assert quiet().roll(3).event("peace-accord").event("peace-accord").fate == "void"


def test_there_is_no_accord_during_iraqs_civil_war():
    assert quiet().set(civil_war="iraq").event("peace-accord").fate == "void"


def test_one_israeli_unit_and_the_air_unit_attack_hezbollah():
    """4 against 2, with no SOF."""

    def result(game):
        game.event("hezbollah-conflict", PHASE_D)
        return game.tally("enemy_losses"), "lebanon" in game.countries("israeli_conquests")

    assert odds(result) == {
        (0, False): Fraction(1, 3),
        (1, False): Fraction(1, 2),
        (2, True): Fraction(1, 6),
    }


@pytest.mark.parametrize(("sea", "faces"), [("indian-ocean", 1), ("mediterranean", 0)])
def test_hezbollahs_missile_flies_whatever_the_battle_brings(sea, faces):
    def hit(game):
        return game.put(sea, "us-5th-fleet").event("hezbollah-conflict", PHASE_D).state.street == 6

    assert chance(hit) == Fraction(faces, 6)


def test_hezbollah_is_not_replaced_in_an_occupied_lebanon():
    game = quiet().roll(6, 6).event("hezbollah-conflict", PHASE_D)
    assert game.set(year=2002).play("income").within("lebanon") == set()


def test_of_two_equal_arab_armies_syrias_attacks():
    game = after_the_syrian_war({"units.egypt_army.cf": 3})
    assert arab_war(game, 3, 3).offered("enemy-loss") == [set(SYRIA_ARMY)]


def test_sof_leave_an_occupied_israel():
    game = overrun_israel(quiet()).put("tel-aviv", "us-sof-1").answer(own_loss=ISRAEL_ARMY[1])
    syrian_war(game, 3, 1)
    assert (game.state.israel_occupied, game.where("us-sof-1")) == (True, "us-box")

"""The US reaction to an attack (6.0 D, 10.5, 13.2), and an invaded Iran's attacks (12.6)."""

from fractions import Fraction

from tests.terror_war.rules.fronts import (
    FOUR,
    GUARD,
    IRAN_ARMY,
    PHASE_D,
    asked_of,
    occupied_iraq,
    only,
    quiet,
)
from tests.terror_war.rules.support import board, odds


def attack_on_mosul(game, *faces):
    """One al Qaeda 1 against the garrison's only single unit: column 0, at +1."""
    for city, unit in zip(("baghdad", "basra", "fallujah"), GUARD, strict=False):
        game.put(city, unit)
    return game.put("iraq", "aq-weak-1").roll(*faces).event("aq-iraq-operation", PHASE_D)


def test_r85_what_may_reinforce():
    game = occupied_iraq().put("iraq", "us-82nd", "us-sof-1").put("turkey", "us-air-1")
    game.put("mediterranean", "us-marine", "us-6th-fleet")
    assert asked_of(attack_on_mosul(game, 2), "reinforce") == {
        *FOUR[:3],
        *GUARD[:3],
        *("us-82nd", "us-sof-1", "us-air-1", "us-bomber", "us-5th-fleet"),
        *("us-marine", "us-1st-marine"),
    }


def test_reinforcements_add_their_strength_and_only_land_units_move():
    game = occupied_iraq().answer(reinforce=only("us-1st-marine", "us-bomber"))
    assert attack_on_mosul(game, 6).tally("battle_columns") == 3
    assert (game.where("us-1st-marine"), game.where("us-bomber")) == ("mosul", "us-box")


def test_r84_the_last_unit_on_a_garrisons_objective_stays_there():
    game = attack_on_mosul(occupied_iraq().answer(reinforce=only(*FOUR, *GUARD)), 6)
    assert [len(game.at(city)) for city in ("baghdad", "basra", "fallujah", "mosul")] == [
        1,
        1,
        1,
        4,
    ]


def test_sof_left_alone_lose_the_objective():
    game = occupied_iraq().put("mosul", "us-sof-1").answer(own_loss=FOUR[3])
    attack_on_mosul(game, 5)
    assert (game.at("mosul"), game.where("us-sof-1")) == ({"aq-weak-1"}, "iraq")


def test_a_defensive_strike_that_kills_the_attacker_saves_the_battle():
    game = attack_on_mosul(occupied_iraq().answer(defensive_striker="us-bomber"), 3)
    assert (game.where("aq-weak-1"), game.tally("battles")) == ("pool", 0)


def test_r83_a_defensive_strike_needs_a_unit_that_has_not_struck():
    game = attack_on_mosul(occupied_iraq().put("us-box", "us-uav").set(struck="us-bomber"), 2)
    assert game.offered("defensive-striker") == [{"done", "us-5th-fleet", "us-uav"}]


def test_a_defensive_strike_needs_a_marker():
    game = occupied_iraq({"limits.us_strike_markers": 1}).set(struck="us-bomber")
    assert not attack_on_mosul(game, 2).offered("defensive-striker")


def test_two_attacks_share_one_defensive_strike_and_each_supporting_unit():
    game = occupied_iraq().conquer("afghanistan", *("us-82nd", "us-4th-mech", "us-3rd-mech"))
    game.put("pakistan", "taliban-weak-1").set(offensive=True).answer(reinforce=only("us-bomber"))
    attack_on_mosul(game, 4, 3)
    assert game.tally("battles") == 2
    assert (
        len(game.offered("defensive-striker")) == len(game.offered("reinforce", "us-bomber")) == 1
    )


def oil_down(game):
    return {
        name for name in ("saudi-arabia", "kuwait") if game.state.oil_down[board.place_named(name)]
    }


def test_r44_iran_attacks_only_while_invaded_and_unconquered():
    for game in (quiet().declare("iran"), quiet().conquer("iran", *FOUR)):
        assert (game.play(PHASE_D).tally("battles"), oil_down(game)) == (0, set())


def test_r44_iran_strikes_both_fields_and_a_fleet_shields_them():
    def struck(fleet):
        def trial(game):
            return frozenset(oil_down(game.invade("iran").put(fleet, "us-5th-fleet").play(PHASE_D)))

        return odds(trial)[frozenset({"saudi-arabia", "kuwait"})]

    assert struck("mediterranean") == Fraction(1, 3) ** 2
    assert struck("indian-ocean") == Fraction(1, 6) ** 2


def test_irans_one_weapon_or_one_marker_goes_to_the_saudi_field():
    by_air = quiet().invade("iran").put("gone", "iran-missile")
    by_missile = quiet({"limits.iran_strike_markers": 1}).invade("iran")
    for game in (by_air, by_missile):
        assert oil_down(game.roll(1).play(PHASE_D)) == {"saudi-arabia"}
    assert (by_air.where("iran-air"), by_missile.where("iran-missile")) == ("tehran", "fired")


def test_irans_whole_army_attacks_the_weakest_stack_and_one_unit_retakes_it():
    """Three 2s and the air 1 against a 1, in the last column."""
    game = quiet().invade("iran").put("lost", "iran-army-4").put("iran", *FOUR[:3])
    game.put("hormuz", FOUR[3]).roll(6, 6, 1).play(PHASE_D)
    assert (game.tally("battle_columns"), game.where(FOUR[3])) == (-5, "pool")
    assert len(game.at("hormuz") & set(IRAN_ARMY)) == len(game.at("hormuz")) == 1


def test_a_unit_that_attacked_in_phase_b_may_defend_in_phase_d():
    game = occupied_iraq().put("iraq", "us-82nd", "aq-weak-2").set(face_up="aq-weak-2")
    game.answer(battle=["iraq"], join=only("us-82nd", "us-bomber")).roll(6).play("battles")
    assert {"us-82nd", "us-bomber"} <= asked_of(attack_on_mosul(game, 2), "reinforce")

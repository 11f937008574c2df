"""The attacks that the US makes (10.4)."""

from fractions import Fraction

import pytest

from tests.terror_war.rules.fronts import FOUR, asked_of, only, quiet
from tests.terror_war.rules.support import Game, chance, odds

ELITE = ("us-ranger", "canada", "uk-marine")


def iraqi_front(*units, game=None):
    """Basra has one Iraqi 1. Baghdad has another, and the missile."""
    return (game or quiet()).invade("iraq").put("iraq", *units)


def attack(game, place, *units):
    return game.answer(battle=[place], join=only(*units))


def basra_example(game):
    """Three 1s, a 2, an air unit and SOF against two Iranian 2s."""
    game.without_insurgents().conquer("iraq").set(garrisoned=[], upgraded="us-82nd")
    game.put("basra", "iran-army-1", "iran-army-2").put("gone", "iran-air")
    game.put("iraq", *FOUR[:3], "us-82nd", "us-sof-1").put("gulf-states", "us-air-1")
    attack(game, "basra", *FOUR[:3], "us-82nd", "us-sof-1", "us-air-1")
    return game.answer(advance="yes")


def fallujah_example(game):
    game.without_insurgents().conquer("iraq").set(garrisoned=[]).put("fallujah", "aq-weak-1")
    return attack(game.set(face_up="aq-weak-1").put("iraq", *FOUR[:2]), "fallujah", *FOUR[:2])


def losses(game):
    return game.tally("enemy_losses"), game.tally("western_losses")


def test_check_30_seven_against_four_with_sof_kills_both_on_a_four():
    game = basra_example(Game()).roll(4).play("battles")
    assert (game.tally("battle_columns"), losses(game)) == (3, (2, 0))
    assert game.at("basra") == {*FOUR[:3], "us-82nd", "us-sof-1"}
    assert losses(basra_example(Game()).roll(3).play("battles")) == (1, 0)


def test_check_30_two_against_one_al_qaeda_kills_none_on_a_four():
    game = fallujah_example(Game()).roll(4).play("battles")
    assert (game.tally("battle_columns"), losses(game)) == (1, (0, 0))
    assert game.at("fallujah") == {"aq-weak-1"}


def test_check_30_both_battles_over_every_die():
    half, third = Fraction(1, 2), Fraction(1, 3)
    assert odds(lambda game: losses(basra_example(game).play("battles"))) == {
        (1, 0): half,
        (2, 0): half,
    }
    assert odds(lambda game: losses(fallujah_example(game).play("battles"))) == {
        (0, 1): third,
        (0, 0): third,
        (1, 0): third,
    }


def takes_basra(*units):
    def trial(game):
        attack(iraqi_front(*units, game=game), "basra", *units).play("battles")
        return game.where("iraq-army-1") == "lost"

    return trial


@pytest.mark.parametrize(
    ("units", "faces"),
    [
        (["us-82nd"], 2),
        (["us-82nd", "us-4th-mech"], 3),
        (["us-ranger"], 3),
        (["us-82nd", "us-sof-1"], 3),
        (["us-82nd", "us-sof-1", "us-sof-2", "us-sof-3"], 4),
    ],
)
def test_r33_strength_moves_the_column_and_capped_modifiers_the_die(units, faces):
    assert chance(takes_basra(*units)) == Fraction(faces, 6)


def test_r33_the_defenders_modifier_is_capped_too():
    """Four against three al Qaeda 1s is column +1, and 6 - 2 kills one."""
    hosts = ("aq-weak-1", "aq-weak-2", "aq-weak-3")
    game = iraqi_front(*FOUR).put("mosul", *hosts).set(face_up=hosts)
    assert losses(attack(game, "mosul", *FOUR).roll(6).play("battles")) == (1, 0)


def test_the_differential_stops_at_the_tables_last_column():
    game = attack(iraqi_front(*FOUR, *ELITE, "us-82nd"), "basra", *FOUR, *ELITE, "us-82nd")
    assert game.roll(1).play("battles").tally("battle_columns") == 5


def test_what_may_join_an_attack():
    game = iraqi_front("us-82nd", "us-sof-1").put("gulf-states", "us-air-1", "us-4th-mech")
    game.put("mediterranean", "us-6th-fleet").put("indian-ocean", "us-1st-marine")
    attack(game, "basra").roll(3).play("battles")
    assert asked_of(game, "join") == {"us-sof-1", "us-air-1", "us-bomber", "us-5th-fleet"}


def test_an_attack_needs_a_ground_unit_in_the_country():
    assert iraqi_front("us-sof-1").play("battles").offered("battle") == [{"done"}]


def test_r35_there_is_no_combat_in_a_country_at_peace():
    assert Game().play("battles").offered("battle") == [{"done"}]


def test_the_afghan_allies_do_not_attack_tora_bora():
    assert Game().declare("afghanistan").play("battles").offered("battle") == [{"done", "kabul"}]


def test_r81_a_unit_and_a_stack_each_fight_once_a_turn():
    game = iraqi_front("us-82nd", "us-4th-mech")
    game.answer(battle=["basra", "baghdad"], join=only("us-82nd", "us-bomber"))
    game.roll(1, 3).play("battles")
    assert game.offered("battle")[1] == {"done", "baghdad"}
    assert len(game.offered("join", "us-bomber")) == len(game.offered("join", "us-82nd")) == 1


def test_r34_the_player_picks_its_loss_and_never_among_air_or_fleets():
    """Two 1s, a bomber, a fleet and SOF against three 2s and an air 1: column -2, roll 2."""
    game = quiet().invade("pakistan").put("karachi", "pakistan-army-3")
    units = ("us-82nd", "us-4th-mech", "us-sof-1")
    attack(game.put("pakistan", *units), "karachi", *units, "us-bomber", "us-5th-fleet")
    game.answer(own_loss="us-4th-mech").roll(1).play("battles")
    assert game.offered("own-loss") == [set(units)]
    assert game.where("us-4th-mech") == "pool"


def test_r34_enemy_air_may_be_a_loss_and_never_returns():
    game = attack(quiet().invade("iran").put("iran", *FOUR), "tehran", *FOUR)
    game.answer(enemy_loss="iran-air").roll(4).play("battles")
    assert game.offered("enemy-loss") == [{"iran-army-1", "iran-air"}]
    assert (game.where("iran-air"), game.at("tehran")) == ("gone", {"iran-army-1"})


def test_r34_an_objective_falls_with_its_last_ground_unit_and_takes_air_and_missile_along():
    game = quiet().invade("iran").put("iran", *FOUR).put("tehran", "iran-missile")
    attack(game, "tehran", *FOUR).answer(enemy_loss="iran-army-1", advance=only(FOUR[0]))
    game.roll(4).play("battles")
    assert game.at("tehran") == {FOUR[0]}
    assert game.where("iran-air") == game.where("iran-missile") == "gone"


def test_r34_a_unit_may_strike_and_then_support_a_battle():
    game = attack(iraqi_front("us-82nd"), "basra", "us-bomber").answer(target=["iraq-missile"])
    game.roll(6, 1).play("strikes", "battles")
    assert (game.tally("strikes"), game.tally("battle_columns")) == (1, 2)


def test_a_missile_alone_is_overrun_without_a_die():
    game = attack(iraqi_front("us-82nd").put("lost", "iraq-army-2"), "baghdad")
    assert game.answer(advance="yes").play("battles").at("baghdad") == {"us-82nd"}


@pytest.mark.parametrize(("unit", "fate"), [("canada", "pool"), ("italy", "gone")])
def test_only_a_unit_that_ep_bought_can_be_replaced(unit, fate):
    game = attack(quiet().invade("iran").put("iran", unit), "hormuz")
    assert game.roll(1).play("battles").where(unit) == fate


def test_a_lost_unit_loses_its_upgrade():
    game = attack(iraqi_front("us-82nd").set(upgraded="us-82nd"), "basra").roll(1).play("battles")
    assert (game.where("us-82nd"), game.state.upgraded) == ("pool", 0)


def test_r82_irans_air_unit_joins_its_armys_first_battle_and_no_other():
    """2 against 2 and the air unit at Hormuz, then 2 against 2 in the air unit's own city."""
    game = quiet().invade("iran").put("iran", *FOUR)
    game.answer(
        battle=["hormuz", "tehran"], join=["yes", "yes", "no", "no", "no", "no", "yes", "yes"]
    )
    assert game.roll(4, 4).play("battles").tally("battle_columns") == -1 + 0


def hidden_in_mosul(game):
    game = iraqi_front(*FOUR, game=game.without_insurgents()).put("mosul", "aq-weak-1", "aq-weak-2")
    return attack(game, "mosul", *FOUR).answer(advance="yes")


def test_check_26_hidden_defenders_are_brought_to_battle():
    assert chance(lambda game: hidden_in_mosul(game).play("battles").tally("battles")) == Fraction(
        1, 3
    )


def test_r37_one_roll_lets_the_whole_stack_slip_away():
    game = hidden_in_mosul(Game()).roll(4).play("battles")
    assert (game.at("mosul"), game.at("iraq")) == (set(FOUR), {"aq-weak-1", "aq-weak-2"})
    assert game.state.face_up == 0


def test_r37_one_roll_turns_the_whole_stack_over():
    game = hidden_in_mosul(Game()).roll(5, 4).play("battles")
    assert game.state.face_up == game.units("aq-weak-1", "aq-weak-2")
    assert game.tally("battle_columns") == 2


def test_r37_face_down_units_in_the_open_cannot_be_attacked():
    game = iraqi_front("us-82nd", "aq-weak-1", "aq-weak-2")
    assert "iraq" not in game.play("battles").offered("battle")[0]
    attack(game.set(face_up="aq-weak-1"), "iraq").roll(6).play("battles")
    assert (game.where("aq-weak-1"), game.where("aq-weak-2")) == ("pool", "iraq")


def test_the_last_objective_taken_is_a_conquest_and_sends_the_turks_home():
    game = iraqi_front("turkey-army-1").set(turkish_front="iraq").put("lost", "iraq-army-2")
    game.put("gone", "iraq-missile").put("baghdad", FOUR[0]).put("fallujah", FOUR[1])
    attack(game.put("mosul", FOUR[2]), "basra", "turkey-army-1").answer(advance="yes")
    game.roll(6).play("battles")
    assert game.countries("conquered") == {"iraq"}
    assert (game.where("turkey-army-1"), game.state.turks_withdrawn) == ("turkey", True)

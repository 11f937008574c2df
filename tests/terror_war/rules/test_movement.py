"""Stationing, moving, arriving and invading (10.1, 10.6, 7.3.1, 15.5)."""

from fractions import Fraction

import pytest

from tests.terror_war.rules.fronts import BOXES, FOUR, asked_of, occupied_iraq, quiet
from tests.terror_war.rules.support import Game, chance

AT_PEACE = BOXES | {"kuwait", "turkey", "gulf-states"}
SEAS = {"indian-ocean", "mediterranean"}
NUKES = {"options.terror_nukes": True}


def moves(game, unit):
    return game.play("movement").offered("move", unit)[0]


def test_a_fleet_goes_to_a_sea_or_a_box():
    game = Game().answer(station={"us-5th-fleet": "mediterranean"}).play("air-and-sea")
    assert game.offered("station", "us-5th-fleet") == [BOXES | SEAS]
    assert game.where("us-5th-fleet") == "mediterranean"


def test_each_base_and_fleet_takes_one_air_unit():
    game = Game().answer(station={"us-air-1": "indian-ocean", "us-air-2": "turkey"})
    game.play("air-and-sea")
    assert game.offered("station", "us-air-1") == [
        BOXES | {"indian-ocean", "turkey", "gulf-states"}
    ]
    assert game.offered("station", "us-bomber") == [BOXES | {"gulf-states"}]


def test_an_air_unit_cannot_stay_at_sea_without_its_fleet():
    game = Game().put("indian-ocean", "us-air-1").answer(station={"us-5th-fleet": "asia-box"})
    assert not game.play("air-and-sea").offered("station", "us-air-1")[0] & SEAS


def test_no_fleet_enters_the_indian_ocean_after_egypts_defeat_but_one_may_remain():
    game = Game().set(egypt_defeated=True).put("us-box", "us-6th-fleet").play("air-and-sea")
    assert game.offered("station", "us-5th-fleet") == [BOXES | SEAS]
    assert game.offered("station", "us-6th-fleet") == [BOXES | {"mediterranean"}]


def test_in_peace_ground_units_keep_to_boxes_bases_and_kuwait():
    assert moves(Game(), "us-82nd") == AT_PEACE


def test_only_marines_wait_at_sea():
    assert moves(Game(), "us-1st-marine") == AT_PEACE | SEAS


def test_r79_a_base_takes_one_ground_or_sof_unit_beside_the_turks():
    game = Game().answer(move={"us-82nd": "turkey"})
    assert moves(game, "us-sof-1") == AT_PEACE - {"turkey"}
    assert game.at("turkey") == {"us-82nd", "turkey-army-1", "turkey-army-2"}


def test_the_stans_take_air_or_ground():
    assert "stans" in moves(Game().set(bases="stans"), "us-82nd")
    assert "stans" not in moves(Game().set(bases="stans").put("stans", "us-air-1"), "us-82nd")


def test_a_hostile_country_offers_its_open_area_and_its_empty_objectives():
    assert moves(Game().declare("iraq"), "us-82nd") == AT_PEACE | {"iraq", "fallujah", "mosul"}


@pytest.mark.parametrize(("country", "street"), [("iraq", 5), ("pakistan", 5), ("iran", 4)])
def test_r35_the_first_ground_entry_is_the_invasion(country, street):
    game = Game().declare(country).answer(move={"us-82nd": country, "us-4th-mech": country})
    game.play("movement")
    assert (game.countries("invaded"), game.state.street) == ({country}, street)


def test_r78_sof_enter_a_hostile_country_without_invading_it():
    game = Game().declare("iraq").answer(move={"us-sof-1": "mosul"}).play("movement")
    assert (game.where("us-sof-1"), game.countries("invaded")) == ("mosul", set())


def test_the_afghan_allies_sit_still_until_afghanistan_is_hostile():
    assert "warlords" not in asked_of(Game().play("movement"), "move")


def test_the_afghan_allies_keep_to_kabul_and_kandahar():
    game = quiet().declare("afghanistan")
    assert moves(game, "warlords") == {"afghanistan", "kabul", "kandahar"}
    assert game.countries("invaded") == set()


def test_r35_the_first_use_of_the_afghan_allies_is_an_invasion():
    moved = Game().declare("afghanistan").answer(move={"warlords": "kandahar"}).play("movement")
    fought = Game().declare("afghanistan").answer(battle=["kabul"]).roll(3).play("battles")
    for game in (moved, fought):
        assert (game.countries("invaded"), game.state.street) == ({"afghanistan"}, 5)


def test_r35_conquest_removes_the_army_and_no_insurgents():
    game = quiet().invade("iraq").put("lost", "iraq-army-1", "iraq-army-2")
    game.put("iraq", "iraq-missile", "aq-weak-1").put("kuwait", *FOUR)
    game.answer(move=dict(zip(FOUR, ("baghdad", "basra", "fallujah", "mosul"), strict=True)))
    game.play("movement")
    assert game.countries("conquered") == game.countries("insurgency") == {"iraq"}
    assert game.countries("hostile") == set()
    assert game.within("iraq") == {*FOUR, "aq-weak-1"}


def test_sof_on_the_last_objective_make_no_conquest():
    game = quiet().invade("afghanistan").put("kabul", "us-82nd").put("kandahar", "warlords")
    assert game.put("tora-bora", "us-sof-1").play("movement").countries("conquered") == set()


def test_a_broken_force_invades_nothing_new_but_fights_on():
    game = Game().declare("iran", "afghanistan").invade("iraq").set(broken_force=True)
    assert moves(game, "us-82nd") == AT_PEACE | {"iraq", "fallujah", "mosul"}
    assert "warlords" not in asked_of(game, "move")


def test_an_abandoned_country_is_emptied():
    game = occupied_iraq().set(abandoned="iraq", garrisoned=[])
    assert moves(game, FOUR[0]) == AT_PEACE
    assert game.within("iraq") == set()


def test_only_sof_enter_an_arab_ally_in_insurgency():
    game = Game().set(insurgency="saudi-arabia", restive="saudi-arabia")
    assert moves(game, "us-sof-1") == AT_PEACE | {"saudi-arabia"}
    assert game.offered("move", "us-82nd") == [AT_PEACE]


def test_the_turks_move_only_once_they_have_joined_and_use_no_foreign_base():
    assert "turkey-army-1" not in asked_of(Game().invade("iraq").play("movement"), "move")
    places = moves(Game().invade("iraq").set(turkish_front="iraq"), "turkey-army-1")
    assert {"iraq", "mosul", "turkey"} <= places
    assert "gulf-states" not in places


def test_r49_troops_enter_israel_only_during_its_war_and_may_then_stay():
    assert "tel-aviv" in moves(Game().set(syrian_war=True), "us-82nd")
    game = Game().put("tel-aviv", "us-82nd")
    assert "tel-aviv" in moves(game, "us-82nd")
    assert game.offered("move", "us-4th-mech") == [AT_PEACE]


def arriving(unit, game=None):
    game = (game or Game()).put("transit", unit).set(awaited=unit)
    return game.play("arrivals").offered("entry", unit)


@pytest.mark.parametrize(
    ("unit", "places"),
    [
        ("us-regular-1", AT_PEACE),
        ("italy", AT_PEACE | {"iraq"}),
        ("us-air-3", BOXES | {"turkey", "gulf-states"}),
        ("us-6th-fleet", BOXES),
        ("uk-sof", {"europe-box"}),
        ("australia-sof", {"asia-box"}),
    ],
)
def test_entry_points(unit, places):
    assert arriving(unit, Game().invade("iraq").declare("iran")) == [places]


def test_nothing_arrives_at_a_full_base():
    game = Game().put("turkey", "us-82nd")
    assert arriving("us-regular-1", game) == [AT_PEACE - {"turkey"}]


def test_r46_a_broken_force_holds_ground_arrivals_until_it_recovers():
    game = Game().put("transit", "us-regular-1", "us-air-3")
    game.set(awaited=["us-regular-1", "us-air-3"], broken_force=True)
    game.answer(entry="us-box").play("arrivals")
    assert (game.where("us-regular-1"), game.where("us-air-3")) == ("transit", "us-box")
    game.set(year=2002, broken_force=False).play("arrivals")
    assert game.where("us-regular-1") == "us-box"


def nuclear_reply(country, ending, fleet="us-box", **fields):
    def trial(game):
        game.declare(country).set(**fields).put(fleet, "us-5th-fleet")
        game.answer(move={"us-82nd": country, "us-4th-mech": country})
        return game.play("movement").ending == ending

    return trial


def test_check_28_a_nuclear_hit_on_invading_pakistan_or_iran():
    assert chance(nuclear_reply("pakistan", "pakistani-nuclear"), changes=NUKES) == Fraction(1, 4)
    iran = nuclear_reply("iran", "iranian-nuclear", bomb=True)
    assert chance(iran, changes=NUKES) == Fraction(1, 9)


@pytest.mark.parametrize(
    ("fleet", "bases", "expected"),
    [
        ("indian-ocean", ["gulf-states"], Fraction(1, 6)),
        ("indian-ocean", ["gulf-states", "stans"], Fraction(1, 4)),
        ("us-box", ["turkey"], 0),
    ],
)
def test_pakistan_aims_at_the_stans_first_and_a_fleet_shields_the_gulf(fleet, bases, expected):
    trial = nuclear_reply("pakistan", "pakistani-nuclear", fleet, bases=bases)
    assert chance(trial, changes=NUKES) == expected


def test_iran_needs_the_bomb_and_a_fleet_shields_the_oil():
    assert chance(nuclear_reply("iran", "iranian-nuclear"), changes=NUKES) == 0
    shielded = nuclear_reply("iran", "iranian-nuclear", "indian-ocean", bomb=True)
    assert chance(shielded, changes=NUKES) == Fraction(1, 18)


def test_r96_a_failed_strike_on_invasion_shows_irans_bomb():
    game = Game(changes=NUKES).declare("iran").set(bomb=True).answer(move={"us-82nd": "iran"})
    game.roll(5, 6).play("movement")
    assert (game.ending, game.state.bomb, game.state.bomb_known) == (None, True, True)


def test_without_the_optional_rule_an_invasion_is_safe():
    assert chance(nuclear_reply("pakistan", "pakistani-nuclear")) == 0
    assert chance(nuclear_reply("iran", "iranian-nuclear", bomb=True)) == 0

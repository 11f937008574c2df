"""The local armies' replacements (7.7, 7.10, 12.6, 12.7, R42, R43)."""

import pytest

from tests.terror_war.rules.fronts import FOUR, IRAN_ARMY, SYRIA_ARMY, quiet

PAKISTAN_ARMY = ("pakistan-army-1", "pakistan-army-2", "pakistan-army-3")


def phase_a(game):
    return game.set(year=2002).play("new-year", "income")


def army_at(game, city):
    return sum("army" in name for name in game.at(city))


def test_r42_irans_army_returns_after_the_us_operations_spread_over_its_free_cities():
    game = quiet().invade("iran").put("lost", *IRAN_ARMY).put("hormuz", FOUR[0])
    assert phase_a(game.put("khorramshar", FOUR[1])).at("lost") == set(IRAN_ARMY)
    game.play("battles")
    assert (army_at(game, "tehran"), army_at(game, "isfahan")) == (2, 2)


def test_r42_pakistans_and_syrias_armies_return_in_phase_a_with_karachi_first():
    game = quiet().put("lost", *PAKISTAN_ARMY, *SYRIA_ARMY).play("battles")
    assert len(game.at("lost")) == 6
    phase_a(game)
    assert [army_at(game, city) for city in ("karachi", "islamabad", "damascus")] == [2, 1, 3]


def test_r42_iraqs_army_never_returns():
    assert (
        phase_a(quiet().put("lost", "iraq-army-1")).play("battles").where("iraq-army-1") == "lost"
    )


def test_r42_nothing_returns_to_a_conquered_country_even_once_it_is_empty():
    game = phase_a(quiet().put("lost", *PAKISTAN_ARMY).conquer("pakistan"))
    assert game.within("pakistan") == set()


def test_sof_do_not_keep_an_army_out_and_fall_back():
    game = quiet().invade("iran").put("lost", "iran-army-4").put("hormuz", "us-sof-1")
    game.play("battles")
    assert (game.at("hormuz"), game.where("us-sof-1")) == ({"iran-army-4"}, "iran")


def test_pakistans_last_unit_holds_karachi():
    game = quiet().invade("pakistan").put("lost", *PAKISTAN_ARMY[:2]).play("battles")
    assert game.where("pakistan-army-3") == "karachi"


def test_pakistan_covers_an_empty_city_if_it_can():
    game = quiet().invade("pakistan").put("lost", "pakistan-army-3").play("battles")
    assert (army_at(game, "karachi"), army_at(game, "islamabad")) == (1, 1)


def test_israel_and_hezbollah_get_one_unit_a_turn_beside_any_us_troops():
    game = quiet().put("lost", "israel-army-1", "israel-air", "hezbollah-1", "hezbollah-2")
    phase_a(game.put("tel-aviv", "us-82nd"))
    assert game.at("lost") == {"israel-air", "hezbollah-2"}
    assert game.where("us-82nd") == "tel-aviv"
    assert (phase_a(game).at("lost"), game.where("israel-army-3")) == (set(), "pool")


def test_r49_both_sides_are_replaced_during_the_syrian_war():
    game = quiet().set(syrian_war=True).put("lost", "israel-army-1", "israel-army-2")
    assert phase_a(game.put("lost", "syria-army-1", "syria-army-2")).at("lost") == {"israel-army-2"}


@pytest.mark.parametrize(("returns", "place"), [(False, "gone"), (True, "beirut")])
def test_r43_hezbollahs_missile_is_spent_for_good(returns, place):
    game = quiet({"units.hezbollah_missile.returns": returns})
    game.roll(6, 1).event("hezbollah-conflict", "enemy-operations")
    assert phase_a(game).where("hezbollah-missile") == place


def test_r43_fired_israeli_and_iranian_missiles_return_next_turn():
    game = quiet().answer(israeli_striker="israel-missile").roll(6, 6, 6, 1, 6)
    game.event("israel-preempts-iran")
    assert game.at("fired") == {"israel-missile", "iran-missile"}
    phase_a(game)
    assert game.where("israel-missile") == "tel-aviv"
    assert "iran-missile" in game.within("iran")


def test_r43_a_destroyed_missile_never_returns():
    game = quiet().invade("iran").answer(target=["iran-missile"]).roll(1).play("strikes", "battles")
    assert phase_a(game).where("iran-missile") == "gone"
